// A network between its controls and a card.

import { pushPlace, replacePlace } from "./address.js";
import { card } from "./card.js";
import { groupButtons, layerSwitches, yearSlider } from "./controls.js";
import { button, make, soft } from "./dom.js";
import { keyText, sampleText, statusText } from "./key.js";
import { FEW_EDGES, MOST_EDGES } from "./paint.js";
import { savePicture } from "./picture.js";
import { Search } from "./search.js";
import { Stage } from "./stage.js";
/** @import { Graph } from "./graph.js" */

export class Explorer {
  #card = make("aside", { class: "card", hidden: "", tabindex: -1, "aria-label": "Card" });
  #status = make("p", { class: "status soft", role: "status" });
  #allGroups = button({ class: "button" }, () => this.#showGroup(null), "All communities");
  #empty = make(
    "div",
    { class: "empty", hidden: "" },
    make("p", {}, "There is nothing to draw here."),
    button({ class: "button" }, () => this.#showAll(), "Show everything"),
  );
  /** @type {number | null} The node whose card is open. */
  #chosen = null;

  /** @param {string} view Its name in the address. @param {Graph} graph */
  constructor(view, graph) {
    this.view = view;
    this.graph = graph;
    this.stage = new Stage(graph, {
      picked: (node) => this.#choose(node, false),
      painted: (isEmpty) => (this.#empty.hidden = !isEmpty),
    });
    this.search = new Search(
      graph,
      (node) => this.#choose(node, true),
      () => this.#showAll(),
    );
    const record = () => replacePlace(view, this.#settings());
    this.controls = [
      yearSlider(graph, () => this.#filtered(), record),
      layerSwitches(graph, () => {
        this.#filtered();
        record();
      }),
      groupButtons(graph, (group) => this.#showGroup(group)),
    ];
    const controls = make(
      "div",
      { class: "controls" },
      this.search.element,
      ...this.controls.map((control) => control.element),
      make("h3", {}, "Key"),
      soft(`${keyText(graph)} Drag to pan, scroll to zoom, and click for a card.`),
    );
    const stage = make("div", { class: "stage" }, this.stage.canvas, this.#tools(), this.#empty, this.#status);
    this.element = make("div", { class: "explorer" }, controls, stage, this.#card);
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#card.offsetParent) this.#close(this.search.box);
    });
  }

  /**
   * Shows what the address names. What it names in vain is passed over.
   * @param {URLSearchParams} settings
   */
  restore(settings) {
    const { graph, stage } = this;
    const [year, group] = ["year", "community"].map((name) => parseInt(settings.get(name) ?? ""));
    const [lastGroup, lastChosen] = [graph.group, this.#chosen];
    graph.year = year < graph.lastYear ? Math.max(year, graph.firstYear) : Infinity;
    graph.group = graph.network.groups[group - 1] ? group - 1 : null;
    graph.network.layers.forEach((layer, place) => {
      layer.shown =
        graph.shownAtFirst[place] !== settings.getAll(graph.shownAtFirst[place] ? "hide" : "show").includes(layer.name);
    });
    this.#chosen = graph.withId(settings.get(graph.network.noun));
    this.#filtered();
    if (this.#chosen === null && graph.group !== lastGroup) stage.fit(graph.group === null ? 0 : 0.01);
    if (this.#chosen === null) return;
    if (this.#chosen !== lastChosen) this.#moveTo(this.#chosen);
    this.#enterCard();
  }

  #settings() {
    const { network, nodes, year, group, shownAtFirst } = this.graph;
    const switched = network.layers.filter((layer, place) => layer.shown !== shownAtFirst[place]);
    return {
      [network.noun]: this.#chosen === null ? null : nodes[this.#chosen].id,
      year: year < Infinity ? String(year) : null,
      community: group === null ? null : String(group + 1),
      hide: switched.filter((layer) => !layer.shown).map((layer) => layer.name),
      show: switched.filter((layer) => layer.shown).map((layer) => layer.name),
    };
  }

  /**
   * Opens a node's card, or none. A filter that would hide the node is lifted.
   * @param {number | null} node
   * @param {boolean} isMovedTo
   */
  #choose(node, isMovedTo) {
    const { graph } = this;
    const isLater = node !== null && !graph.hasBegun(node);
    const isElsewhere = node !== null && graph.group !== null && graph.nodes[node].group !== graph.group;
    if (isLater) graph.year = Infinity;
    if (isElsewhere) graph.group = null;
    this.#chosen = node;
    if (isLater || isElsewhere) this.#filtered();
    else this.#showChosen();
    pushPlace(this.view, this.#settings());
    if (node === null) return;
    if (isMovedTo) this.#moveTo(node);
    this.#enterCard();
  }

  /** @param {HTMLElement} next Gets the focus that the card had. */
  #close(next) {
    this.#choose(null, false);
    next.focus();
  }

  #enterCard() {
    this.#card.scrollTop = 0;
    this.#card.focus({ preventScroll: true });
    // On a narrow screen it is below the network.
    this.#card.scrollIntoView({ block: "start" });
  }

  /** @param {number} node */
  #moveTo(node) {
    const { stage, graph } = this;
    stage.measure();
    // Its neighbours and their mirror images keep it in the middle.
    const { circles } = graph.network;
    const [x, y] = circles[node];
    const around = graph.shownLinks(node).map((link) => circles[link.other]);
    const mirrored = around.map((own) => /** @type {typeof own} */ ([2 * x - own[0], 2 * y - own[1], own[2]]));
    stage.camera.fit([circles[node], ...around, ...mirrored], graph.nodes.length > 1000 ? 0.25 : 0.05);
    stage.camera.zoom(1);
    stage.changed();
  }

  /**
   * Shows one community alone, or all.
   * @param {number | null} group
   */
  #showGroup(group) {
    [this.graph.group, this.#chosen] = [group, null];
    this.#filtered();
    this.stage.fit(group === null ? 0 : 0.01);
    pushPlace(this.view, this.#settings());
  }

  #showAll() {
    const { graph } = this;
    graph.year = Infinity;
    graph.network.layers.forEach((layer, place) => (layer.shown ||= graph.shownAtFirst[place]));
    this.#showGroup(null);
  }

  /** After a change to the year, the community or a layer. */
  #filtered() {
    const { graph, stage } = this;
    graph.refresh();
    if (this.#chosen !== null && !graph.hasBegun(this.#chosen)) this.#chosen = null;
    for (const control of [this.search, ...this.controls]) control.refresh();
    this.#allGroups.hidden = graph.group === null;
    this.#showChosen();
    stage.measure();
    stage.changed();
    if (stage.isEmpty) stage.fit();
  }

  #showChosen() {
    const [{ graph }, node] = [this, this.#chosen];
    this.stage.focus(node);
    this.#status.textContent = statusText(graph) + sampleText(graph, node, { inLayer: MOST_EDGES, atNode: FEW_EDGES });
    this.#card.hidden = node === null;
    if (node === null) return;
    const close = button({ class: "button close", "aria-label": "Close" }, () => this.#close(this.stage.canvas), "×");
    this.#card.replaceChildren(make("div", {}, close, ...card(graph, node, (other) => this.#choose(other, true))));
  }

  #tools() {
    const { stage } = this;
    const zoom = (/** @type {number} */ factor) => () => {
      stage.camera.zoom(factor);
      stage.moved();
    };
    return make(
      "div",
      { class: "tools" },
      this.#allGroups,
      button({ class: "button", "aria-label": "Zoom in" }, zoom(1.6), "+"),
      button({ class: "button", "aria-label": "Zoom out" }, zoom(1 / 1.6), "−"),
      button({ class: "button" }, () => stage.fit(), "Fit"),
      button({ class: "button" }, () => savePicture(stage), "Save picture"),
    );
  }
}
