// A network, and the part of it that the switches and the slider leave.

import { counted, formatted } from "./dom.js";
/** @import { Layer, Link, Network } from "./types.js" */

const UNGROUPED = "#b4bac2";

export class Graph {
  /** @param {Network} network @param {Record<string, string>} shortForms For finding a node by name. */
  constructor(network, shortForms) {
    this.shortForms = shortForms;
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
    const read = this.nodes.flatMap((node) => (node.year === null || node.hollow ? [] : [node.year]));
    this.firstYear = read.reduce((a, b) => Math.min(a, b), Infinity);
    this.lastYear = read.reduce((a, b) => Math.max(a, b), -Infinity);
    /** The last year that is shown. */
    this.year = Infinity;
    /** @type {number | null} The one community that is shown. */
    this.group = null;
    /** The nodes, the largest first. */
    this.order = [...this.nodes.keys()].sort((a, b) => this.nodes[b].count - this.nodes[a].count);
    this.shownAtFirst = network.layers.map((layer) => layer.shown);
    /** Whether the year and the layers leave a node. It is visible if the chosen community does too. */
    this.isPresent = new Uint8Array(this.nodes.length);
    /** For each node, the others that have an edge to it which the year and the layers leave. */
    this.inDegrees = new Uint32Array(this.nodes.length);
    /** @type {number[]} The edges that each layer would show. */
    this.layerCounts = [];
    /** @type {number[]} The nodes that each community would show. */
    this.groupCounts = [];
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
    const { nodes, network, isPresent, isVisible, inDegrees } = this;
    const isInGroup = nodes.map((node) => (this.group ?? node.group) === node.group);
    // With the first layer off, a node that has no other edge would only be in the way, unless nothing else is left.
    const isWhole = network.layers[0]?.shown || !network.layers.some((layer) => layer.shown);
    nodes.forEach((node, place) => (isPresent[place] = Number(isWhole && this.hasBegun(place) && !node.hollow)));
    inDegrees.fill(0);
    this.edgeCount = 0;
    // A pair that several layers join counts once.
    const pairs = network.layers.length > 1 ? new Set() : null;
    this.layerCounts = network.layers.map(({ sources, targets, shown }) => {
      let count = 0;
      for (let edge = 0; edge < sources.length; edge++) {
        const source = sources[edge];
        const target = targets[edge];
        if (!this.hasBegun(source) || !this.hasBegun(target)) continue;
        const isInside = Number(isInGroup[source] && isInGroup[target]);
        count += isInside;
        if (!shown || pairs?.has(source * nodes.length + target)) continue;
        pairs?.add(source * nodes.length + target);
        isPresent[source] = isPresent[target] = 1;
        inDegrees[target]++;
        this.edgeCount += isInside;
      }
      return count;
    });
    this.groupCounts = network.groups.map(() => 0);
    nodes.forEach(({ group }, place) => {
      isVisible[place] = Number(isPresent[place] && isInGroup[place]);
      if (group < network.groups.length) this.groupCounts[group] += isPresent[place];
    });
    this.nodeCount = isVisible.reduce((sum, own) => sum + own, 0);
  }

  /**
   * Whether a node is there by the last year that is shown.
   * @param {number} node
   */
  hasBegun(node) {
    return this.since[node] <= this.year;
  }

  /** Whether the slider or a switch hides anything that was shown at first. */
  get isFiltered() {
    return this.year < Infinity || this.network.layers.some((layer, place) => this.shownAtFirst[place] && !layer.shown);
  }

  /** @param {string | null} id */
  withId(id) {
    const node = this.nodes.findIndex((own) => own.id === id);
    return node < 0 ? null : node;
  }

  /**
   * How often a node is cited or used, under the filters.
   * @param {number} node
   */
  countInWords(node) {
    if (this.network.noun === "term") return `in ${counted(this.nodes[node].count, "sentence")}`;
    if (!this.network.layers.some((layer) => layer.directed)) return counted(this.shownLinks(node).length, "link");
    // The size of a part counts only its references, which no other layer can change.
    const isCounted = this.isFiltered && this.network.noun !== "part";
    const count = formatted(isCounted ? this.inDegrees[node] : this.nodes[node].count);
    return `${this.isCited ? "cited by" : "linked from"} ${count}`;
  }

  /**
   * The edges at a node that the year and the layers leave.
   * @param {number} node
   */
  shownLinks(node) {
    return this.links(node).filter((link) => link.layer.shown && this.hasBegun(link.other));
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

  /** Whether a node's size is how often it is cited. */
  get isCited() {
    return this.isOfCitations || this.network.noun === "part";
  }

  /** Whether its documents cite no case at all. */
  get lacksCitations() {
    return (
      ["case", "document"].includes(this.network.noun) &&
      this.network.layers.every((layer) => layer.sources.length === 0)
    );
  }

  /**
   * A community's first terms, or nothing if it is too small to have a name.
   * @param {number} group
   */
  groupName(group) {
    return this.network.groups[group]?.name.slice(0, 3).join(", ") ?? "";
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
