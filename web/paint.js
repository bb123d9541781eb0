// Paints nodes and edges.

/** @import { Camera, Circle } from "./camera.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Layer, Link } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** Of more edges in view than this, an even sample is painted; and only so many between two frames. */
export const MOST_EDGES = 40000;
const EDGES_A_FRAME = 2500;

/** Fewer edges in view than this have arrows and dashes. */
export const FEW_EDGES = 1500;

/** @param {Pen} pen @param {Graph} graph @param {Camera} camera @param {Iterable<number>} nodes */
export function paintNodes(pen, graph, camera, nodes) {
  for (const node of nodes) {
    const circle = camera.circle(graph.network.circles[node]);
    if (!camera.sees(circle)) continue;
    const [[x, y, radius], { hollow, kind }] = [circle, graph.nodes[node]];
    pen.fillStyle = graph.colour(node);
    if (radius < 1.6) {
      pen.globalAlpha = hollow ? 0.5 : 0.9;
      pen.fillRect(x - 0.85 * radius, y - 0.85 * radius, 1.7 * radius, 1.7 * radius);
      continue;
    }
    pen.globalAlpha = 1;
    pen.beginPath();
    if (kind === "recital") pen.rect(x - 0.85 * radius, y - 0.85 * radius, 1.7 * radius, 1.7 * radius);
    else pen.arc(x, y, radius, 0, 2 * Math.PI);
    [pen.strokeStyle, pen.fillStyle] = hollow ? [graph.colour(node), "white"] : ["white", graph.colour(node)];
    pen.lineWidth = Math.min(hollow ? 1.5 : 1, radius / (hollow ? 2.5 : 5));
    pen.fill();
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Circle} from @param {Circle} to @param {boolean} hasArrow */
function paintLine(pen, [fromX, fromY], [toX, toY, radius], hasArrow) {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const arrow = hasArrow && length > radius + 14 ? 5 + 1.5 * pen.lineWidth : 0;
  const [right, down] = [(toX - fromX) / length, (toY - fromY) / length];
  const [x, y] = arrow ? [toX - right * (radius + arrow), toY - down * (radius + arrow)] : [toX, toY];
  pen.beginPath();
  pen.moveTo(fromX, fromY);
  pen.lineTo(x, y);
  pen.stroke();
  if (!arrow) return;
  pen.fillStyle = pen.strokeStyle;
  pen.beginPath();
  pen.moveTo(x + right * arrow, y + down * arrow);
  pen.lineTo(x - down * 0.38 * arrow, y + right * 0.38 * arrow);
  pen.lineTo(x + down * 0.38 * arrow, y - right * 0.38 * arrow);
  pen.fill();
}

/**
 * Paints the edges that have an end in view, and yields whenever a frame's worth is done.
 * @param {Pen} pen @param {Graph} graph @param {Camera} camera
 */
export function* paintEdges(pen, graph, camera, most = MOST_EDGES) {
  const circles = graph.network.circles.map((circle) => camera.circle(circle));
  const isSeen = circles.map((circle) => camera.sees(circle));
  const { isVisible, nodes } = graph;
  const inView = (/** @type {Layer} */ { sources, targets }) => {
    const edges = [];
    for (let edge = 0; edge < sources.length; edge++) {
      const a = sources[edge];
      const b = targets[edge];
      if (isVisible[a] && isVisible[b] && (isSeen[a] || isSeen[b])) edges.push(edge);
    }
    return edges;
  };
  const layers = graph.network.layers.filter((layer) => layer.shown).map((layer) => ({ layer, edges: inView(layer) }));
  const total = layers.reduce((sum, own) => sum + own.edges.length, 0);
  const faintness = Math.min(0.55, 15 / Math.sqrt(Math.min(total, most)));
  let painted = 0;
  for (const { layer, edges } of layers) {
    const isPlain = graph.isPlain(layer);
    const step = Math.max(1, edges.length / most);
    for (let place = 0; place < edges.length; place += step) {
      const [a, b] = [layer.sources, layer.targets].map((ends) => ends[edges[Math.floor(place)]]);
      const isWithin = nodes[a].group === nodes[b].group;
      pen.strokeStyle = isPlain && isWithin ? graph.colour(a) : layer.colour;
      pen.globalAlpha = Math.min(1, faintness * (isPlain ? 1 : 1.5) * (isWithin || total < FEW_EDGES ? 1 : 0.4));
      pen.lineWidth = isPlain || total > FEW_EDGES / 4 ? 1 : 1.7;
      pen.setLineDash(total < FEW_EDGES ? layer.dashes : []);
      paintLine(pen, circles[a], circles[b], layer.directed && total < FEW_EDGES);
      if (++painted % EDGES_A_FRAME === 0) yield;
    }
  }
}

/**
 * Paints one node, with its edges and neighbours.
 * @param {Pen} pen
 * @param {Graph} graph
 * @param {Camera} camera
 * @param {number} node
 * @param {Link[]} links
 */
export function paintFocus(pen, graph, camera, node, links, most = FEW_EDGES) {
  const circle = (/** @type {number} */ own) => camera.circle(graph.network.circles[own]);
  for (const { other, layer, isIncoming } of links.slice(0, most)) {
    const isPlain = graph.isPlain(layer);
    [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [layer.colour, isPlain ? 1 : 2, isPlain ? 0.6 : 0.95];
    pen.setLineDash(layer.dashes);
    paintLine(pen, circle(isIncoming ? other : node), circle(isIncoming ? node : other), layer.directed);
  }
  pen.setLineDash([]);
  paintNodes(pen, graph, camera, [...links.map((link) => link.other), node]);
  const [x, y, radius] = circle(node);
  [pen.strokeStyle, pen.lineWidth] = ["#1d2530", 2];
  pen.beginPath();
  pen.arc(x, y, radius + 3, 0, 2 * Math.PI);
  pen.stroke();
}
