// Paints as many names as have room.

/** @import { Camera } from "./camera.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Pen } from "./paint.js" */

export const FAMILY = 'system-ui, "Segoe UI", Helvetica, Arial, "Liberation Sans", sans-serif';
const LONGEST = 34;

export class Labels {
  /** @type {[left: number, top: number, right: number, bottom: number][]} */
  #taken = [];

  /** @param {Pen} pen @param {Graph} graph @param {Camera} camera */
  constructor(pen, graph, camera) {
    this.pen = pen;
    this.graph = graph;
    this.camera = camera;
    pen.setLineDash([]);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", strokeStyle: "#ffffffe6" });
  }

  /**
   * Paints `text` at the first free place around a circle, or on it if it has no radius.
   * @param {string} text @param {[number, number, number]} circle @param {number} size @param {boolean} isBold
   */
  #put(text, [x, y, radius], size, isBold) {
    const { pen, camera } = this;
    pen.font = `${isBold ? 700 : 400} ${size}px ${FAMILY}`;
    const [wide, high] = [pen.measureText(text).width / 2 + 3, size / 2 + 2];
    const sides = radius
      ? [
          [0, -1],
          [0, 1],
          [1, 0],
          [-1, 0],
          [0.9, -0.9],
          [-0.9, 0.9],
          [0.9, 0.9],
          [-0.9, -0.9],
        ]
      : [
          [0, 0],
          [0, -2],
          [0, 2],
        ];
    for (const [right, down] of sides) {
      const [atX, atY] = [x + right * (radius + wide), y + down * (radius + high)];
      const [left, top, end, bottom] = [atX - wide, atY - high, atX + wide, atY + high];
      if (left < 0 || top < 0 || end > camera.width || bottom > camera.height) continue;
      if (this.#taken.some((own) => own[0] < end && left < own[2] && own[1] < bottom && top < own[3])) continue;
      this.#taken.push([left, top, end, bottom]);
      pen.lineWidth = size / 3.2;
      pen.strokeText(text, atX, atY);
      pen.fillText(text, atX, atY);
      return true;
    }
    return false;
  }

  /**
   * Keeps labels off these nodes.
   * @param {number[]} nodes
   */
  spare(nodes) {
    for (const node of nodes) {
      const [x, y, radius] = this.camera.circle(this.graph.network.circles[node]);
      if (radius > 4) this.#taken.push([x - 0.7 * radius, y - 0.7 * radius, x + 0.7 * radius, y + 0.7 * radius]);
    }
  }

  /**
   * Names the communities at these centres.
   * @param {([number, number] | null)[]} centres
   */
  groups(centres) {
    this.pen.fillStyle = "#10161e";
    centres.forEach((centre, group) => {
      const name = shortened(this.graph.network.groups[group].name.slice(0, 2).join(", "));
      if (centre) this.#put(name, [this.camera.left(centre[0]), this.camera.top(centre[1]), 0], 14, true);
    });
  }

  /**
   * Names up to `most` of these nodes, the first first.
   * @param {number[]} nodes
   * @param {number} most
   */
  nodes(nodes, most, isInFull = false) {
    this.pen.fillStyle = "#27303c";
    let [painted, tried] = [0, 0];
    for (const node of nodes) {
      if (painted >= most || tried >= 4 * most) break;
      const circle = this.camera.circle(this.graph.network.circles[node]);
      if (!this.camera.sees(circle)) continue;
      const { label, kind } = this.graph.nodes[node];
      // A part's number will do, until there is room for its heading.
      const brief = kind && this.camera.scale < 2.5 * this.camera.home ? label.split(": ")[0] : label;
      const text = isInFull ? shortened(this.graph.title(node), 3 * LONGEST) : shortened(brief);
      painted += Number(
        this.#put(text, circle, isInFull ? 13 : Math.round(Math.min(14, 10.5 + circle[2] / 6)), isInFull),
      );
      tried++;
    }
  }
}

/** @param {string} name */
function shortened(name, most = LONGEST) {
  const characters = [...name];
  return characters.length > most
    ? `${characters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : name;
}
