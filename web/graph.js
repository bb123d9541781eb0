// A network, and the part of it that the switches and the slider leave.

/** @import { Layer, Link, Network } from "./types.js" */

const UNGROUPED = "#b4bac2";

export class Graph {
  /** @param {Network} network */
  constructor(network) {
    this.network = network;
    this.nodes = network.nodes;
    /** Each node's year or, for want of one, that of its first neighbour. */
    this.since = this.nodes.map((node) => node.year ?? Infinity);
    for (const { sources, targets } of network.layers) {
      sources.forEach((source, edge) => {
        this.#meet(source, targets[edge]);
        this.#meet(targets[edge], source);
      });
    }
    this.since = this.since.map((year) => (year === Infinity ? -Infinity : year));
    const held = this.nodes.flatMap((node) => (node.year === null || node.hollow ? [] : [node.year]));
    this.firstYear = held.reduce((a, b) => Math.min(a, b), Infinity);
    this.lastYear = held.reduce((a, b) => Math.max(a, b), -Infinity);
    /** The last year that is shown. */
    this.year = Infinity;
    /** @type {number | null} The one community that is shown. */
    this.group = null;
    /** The nodes, the largest first. */
    this.order = [...this.nodes.keys()].sort((a, b) => this.nodes[b].count - this.nodes[a].count);
    this.isVisible = new Uint8Array(this.nodes.length);
    this.nodeCount = 0;
    this.edgeCount = 0;
    this.refresh();
  }

  /** @param {number} node @param {number} other */
  #meet(node, other) {
    if (this.nodes[node].year === null)
      this.since[node] = Math.min(this.since[node], this.nodes[other].year ?? Infinity);
  }

  /** Works out what is visible, after a change to the year, the group or a layer. */
  refresh() {
    const { nodes, network, isVisible } = this;
    const isIn = nodes.map(
      (node, place) => this.since[place] <= this.year && (this.group ?? node.group) === node.group,
    );
    // With a layer off, a node that has no other edge would only be in the way.
    const isWhole = network.layers[0]?.shown ?? true;
    nodes.forEach((node, place) => (isVisible[place] = Number(isWhole && isIn[place] && !node.hollow)));
    const shown = network.layers.filter((layer) => layer.shown);
    // A pair that several layers join counts once.
    const pairs = new Set();
    let edges = 0;
    for (const { sources, targets } of shown) {
      for (let edge = 0; edge < sources.length; edge++) {
        if (!isIn[sources[edge]] || !isIn[targets[edge]]) continue;
        isVisible[sources[edge]] = isVisible[targets[edge]] = 1;
        if (shown.length > 1) pairs.add(sources[edge] * nodes.length + targets[edge]);
        edges++;
      }
    }
    this.edgeCount = shown.length > 1 ? pairs.size : edges;
    this.nodeCount = isVisible.reduce((sum, own) => sum + own, 0);
  }

  /**
   * Every edge at a node, in any layer and year.
   * @param {number} node
   * @returns {Link[]}
   */
  links(node) {
    const links = [];
    for (const layer of this.network.layers) {
      for (const [ends, others] of [
        [layer.sources, layer.targets],
        [layer.targets, layer.sources],
      ]) {
        for (let edge = ends.indexOf(node); edge >= 0; edge = ends.indexOf(node, edge + 1)) {
          links.push({ other: others[edge], layer, edge, isIncoming: layer.directed && ends === layer.targets });
        }
      }
    }
    return links;
  }

  /** Whether its edges are citations, and its layers ways of citing. */
  get isOfCitations() {
    return this.network.layers[0]?.name === "cited" && this.network.layers[0].directed;
  }

  /**
   * Whether a layer's edges take the colours of their communities.
   * @param {Layer} layer
   */
  isPlain(layer) {
    return this.network.layers.length === 1 || layer.name === "cited" || layer.name === "cites";
  }

  /** @param {number} node */
  colour(node) {
    return this.network.colours[this.nodes[node].group] ?? UNGROUPED;
  }

  /**
   * A node's name with its year.
   * @param {number} node
   */
  title(node) {
    const { label, year } = this.nodes[node];
    return year === null ? label : `${label} (${year})`;
  }
}
