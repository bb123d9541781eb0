// The canvas. A large network is painted onto sheets, which are only shifted and scaled until the camera rests.

import { Camera } from "./camera.js";
import { make } from "./dom.js";
import { listen } from "./gestures.js";
import { Labels } from "./labels.js";
import { paintEdges, paintFocus, paintNodes } from "./paint.js";
/** @import { Graph } from "./graph.js" */
/** @import { Link } from "./types.js" */

/** With fewer nodes and edges than this, every frame is painted anew. */
const SMALL = 2500;

/** The camera rests once it has been still for so many milliseconds. */
const REST = 120;

/** A click this many pixels from a node still picks it. */
const REACH = 6;

/** So many of the largest nodes in view are named before anything else. */
const LEADING = 8;

export class Stage {
  camera = new Camera();
  canvas = make("canvas", { tabindex: 0, role: "img", "aria-label": "The network. Arrow keys pan, + and - zoom." });
  #edges = make("canvas");
  #nodes = make("canvas");
  /** The camera that the sheets were painted for. */
  #painted = new Camera();
  /** @type {Iterator<undefined> | null} The edges that are yet to be painted. */
  #pending = null;
  /** @type {{node: number, links: Link[]} | null} */
  #focus = null;
  /** @type {number | null} */
  #hovered = null;
  /** @type {number[]} The visible nodes, the largest first. */
  #visible = [];
  /** @type {([number, number] | null)[]} */
  #centres = [];
  #isStale = true;
  #frame = 0;
  #timer = 0;

  /** @param {Graph} graph @param {{picked: (node: number | null) => void, painted: (isEmpty: boolean) => void}} on */
  constructor(graph, on) {
    this.on = on;
    this.graph = graph;
    listen(this.canvas, this.camera, {
      moved: () => this.moved(),
      clicked: (x, y) => on.picked(this.#nodeAt(x, y)),
      hovered: (x, y) => this.#hover(this.#nodeAt(x, y)),
    });
    new ResizeObserver(() => this.measure()).observe(this.canvas);
    this.changed();
  }

  /** Takes the size that the page gives it. */
  measure() {
    const { camera, canvas } = this;
    if (canvas.clientWidth === 0 || (canvas.clientWidth === camera.width && canvas.clientHeight === camera.height))
      return;
    const isNew = camera.width === 0;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    for (const own of [canvas, this.#edges, this.#nodes]) {
      [own.width, own.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
    }
    if (isNew) {
      camera.fit(this.graph.network.circles);
      camera.home = camera.scale;
    }
    this.#isStale = true;
    this.#draw();
  }

  /** Shows all that is visible, but for a share of outliers. */
  fit(outliers = 0) {
    this.camera.fit(
      this.#visible.map((node) => this.graph.network.circles[node]),
      outliers,
    );
    this.#isStale = true;
    this.#request();
  }

  /**
   * Sets one node and its edges apart.
   * @param {number | null} node
   */
  focus(node) {
    this.#focus = node === null ? null : { node, links: this.graph.shownLinks(node) };
    this.#request();
  }

  /** After a change to what is visible. */
  changed() {
    const { order, isVisible, nodes, network } = this.graph;
    this.#visible = order.filter((node) => isVisible[node]);
    this.#centres = network.groups.map((_, group) => {
      const members = this.#visible.filter((node) => nodes[node].group === group);
      const median = (/** @type {number} */ axis) =>
        Float64Array.from(members, (node) => network.circles[node][axis]).sort()[members.length >> 1];
      return members.length >= 20 ? [median(0), median(1)] : null;
    });
    this.#isStale = true;
    this.focus(this.#focus?.node ?? null);
  }

  /** Whether no node is in view. */
  get isEmpty() {
    const focus = this.#focus;
    return ![...this.#visible, ...(focus ? [focus.node] : [])].some((node) => this.#sees(node));
  }

  /**
   * Paints what is in view at once, with every edge.
   * @param {CanvasRenderingContext2D} pen
   */
  paintInFull(pen) {
    const [{ graph, camera }, focus] = [this, this.#focus];
    const wash = (/** @type {number} */ opacity) => {
      Object.assign(pen, { fillStyle: "white", globalAlpha: opacity });
      pen.fillRect(0, 0, camera.width + 1, camera.height);
      pen.globalAlpha = 1;
    };
    wash(1);
    Array.from(paintEdges(pen, graph, camera, Infinity));
    pen.setLineDash([]);
    paintNodes(pen, graph, camera, this.#visible.toReversed());
    if (focus) {
      wash(0.8);
      paintFocus(pen, graph, camera, focus.node, focus.links, Infinity);
    }
    this.#label(new Labels(pen, graph, camera), null);
  }

  /** @param {number} node */
  #sees(node) {
    return this.camera.sees(this.camera.circle(this.graph.network.circles[node]));
  }

  /** After a move of the camera. */
  moved() {
    this.#pending = null;
    this.#isStale ||= this.graph.nodeCount + this.graph.edgeCount < SMALL;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isStale = true;
      this.#request();
    }, REST);
    this.#request();
  }

  /** @param {number} x @param {number} y */
  #nodeAt(x, y) {
    let [nearest, least] = [/** @type {number | null} */ (null), REACH];
    const links = this.#focus?.links ?? [];
    for (const node of [...this.#visible, ...links.map((link) => link.other)]) {
      const circle = this.camera.circle(this.graph.network.circles[node]);
      const gap = Math.hypot(circle[0] - x, circle[1] - y) - circle[2];
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** @param {number | null} node */
  #hover(node) {
    if (node === this.#hovered) return;
    this.#hovered = node;
    this.canvas.style.cursor = node === null ? "" : "pointer";
    this.#request();
  }

  #request() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  #cleared(canvas) {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.reset();
    pen.scale(canvas.width / this.camera.width, canvas.height / this.camera.height);
    return pen;
  }

  #draw() {
    const { graph, camera } = this;
    if (camera.width === 0) return;
    if (this.#isStale) {
      [this.#isStale, this.#painted] = [false, camera.copy()];
      paintNodes(this.#cleared(this.#nodes), graph, camera, this.#visible.toReversed());
      this.#pending = paintEdges(this.#cleared(this.#edges), graph, this.#painted);
      this.on.painted(this.isEmpty);
    }
    if (this.#pending?.next().done === false) this.#request();
    else this.#pending = null;
    this.canvas.setAttribute("aria-busy", String(this.#pending !== null));

    const [pen, then, focus] = [this.#cleared(this.canvas), this.#painted, this.#focus];
    pen.fillStyle = "white";
    pen.fillRect(0, 0, camera.width, camera.height);
    const [width, height] = [then.width, then.height].map((length) => (length * camera.scale) / then.scale);
    pen.globalAlpha = focus ? 0.2 : 1;
    for (const sheet of [this.#edges, this.#nodes]) {
      pen.drawImage(sheet, camera.left(then.x) - width / 2, camera.top(then.y) - height / 2, width, height);
    }
    pen.globalAlpha = 1;
    if (focus) paintFocus(pen, graph, camera, focus.node, focus.links);
    this.#label(new Labels(pen, graph, camera), this.#hovered);
  }

  /** @param {Labels} labels @param {number | null} hovered */
  #label(labels, hovered) {
    const [{ graph, camera }, focus] = [this, this.#focus];
    labels.nodes([...new Set([hovered ?? [], focus?.node ?? []].flat())], 2, true);
    const others = focus && [...new Set(focus.links.map((link) => link.other))];
    const nodes = others?.sort((a, b) => graph.nodes[b].count - graph.nodes[a].count) ?? this.#visible;
    const inView = nodes.filter((node) => node !== hovered && this.#sees(node));
    const isMap = !focus && graph.nodeCount > 1000 && graph.group === null && camera.scale < 1.8 * camera.home;
    labels.nodes(inView.slice(0, LEADING), LEADING);
    if (isMap) labels.groups(this.#centres);
    if (nodes.length < 1000) labels.spare(nodes);
    labels.nodes(inView.slice(LEADING), isMap ? LEADING : nodes.length < 1000 ? 300 : 45);
  }
}
