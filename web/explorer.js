// A network between its controls and a card.

import { card } from "./card.js";
import { groupButtons, layerSwitches, searchBox, yearSlider } from "./controls.js";
import { button, counted, make, soft } from "./dom.js";
import { Stage } from "./stage.js";
/** @import { Graph } from "./graph.js" */

export class Explorer {
  #card = make("aside", { class: "card", hidden: "" });
  #status = make("p", { class: "status soft", role: "status" });

  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.stage = new Stage(graph, (node) => this.#select(node));
    this.groups = groupButtons(graph, (group) => this.showGroup(group));
    const controls = make(
      "div",
      { class: "controls" },
      ...searchBox(graph, (node) => this.show(node)),
      ...yearSlider(graph, () => this.#changed()),
      ...layerSwitches(graph, () => this.#changed()),
      this.groups.length > 0 && make("h3", {}, "Communities"),
      ...this.groups,
      make("h3", {}, "Key"),
      soft(this.#key()),
    );
    const stage = make("div", { class: "stage" }, this.stage.canvas, this.#tools(), this.#status);
    this.element = make("div", { class: "explorer" }, controls, stage, this.#card);
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#select(null));
    this.#changed();
  }

  /**
   * Opens a node's card, and moves to it.
   * @param {number} node
   */
  show(node) {
    this.#select(node);
    const { stage, graph } = this;
    stage.measure();
    // Its neighbours and their mirror images keep it in the middle.
    const { circles } = graph.network;
    const [x, y] = circles[node];
    const around = graph.links(node).map((link) => circles[link.other]);
    const mirrored = around.map((own) => /** @type {typeof own} */ ([2 * x - own[0], 2 * y - own[1], own[2]]));
    stage.camera.fit([circles[node], ...around, ...mirrored], graph.nodes.length > 1000 ? 0.25 : 0.05);
    stage.camera.zoom(1);
    stage.changed();
  }

  /**
   * Shows one community alone, or all.
   * @param {number | null} group
   */
  showGroup(group) {
    this.graph.group = group;
    this.groups.forEach((own, place) => own.setAttribute("aria-pressed", String(place === group)));
    this.#select(null);
    this.#changed();
    this.stage.measure();
    this.stage.fit(group === null ? 0 : 0.01);
  }

  /** @param {number | null} node */
  #select(node) {
    this.stage.focus(node);
    this.#card.hidden = node === null;
    if (node === null) return;
    const close = button({ class: "button close", "aria-label": "Close" }, () => this.#select(null), "×");
    this.#card.replaceChildren(make("div", {}, close, ...card(this.graph, node, (other) => this.show(other))));
    this.#card.scrollTop = 0;
    // On a narrow screen it is below the network.
    this.#card.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }

  #changed() {
    const { graph } = this;
    graph.refresh();
    this.stage.changed();
    const counts = `${counted(graph.nodeCount, graph.network.noun)} and ${counted(graph.edgeCount, "edge")}.`;
    this.#status.textContent = [counts, ...graph.network.notes].join(" ");
  }

  #key() {
    const { nodes, network, isOfCitations } = this.graph;
    const isCited = isOfCitations || network.noun === "part";
    return [
      network.noun === "term"
        ? "Larger: in more sentences."
        : isCited
          ? "Larger: cited by more."
          : "Larger: more edges to it.",
      nodes.some((node) => node.kind === "recital") && "Square: a recital.",
      nodes.some((node) => node.hollow) && "Hollow: not among the documents.",
      "Drag to pan, scroll to zoom, and click for a card.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  #tools() {
    const { stage } = this;
    const zoom = (/** @type {number} */ factor) => () => {
      stage.camera.zoom(factor);
      stage.moved();
    };
    const save = () => make("a", { href: stage.canvas.toDataURL(), download: "network.png" }).click();
    return make(
      "div",
      { class: "tools" },
      button({ class: "button", "aria-label": "Zoom in" }, zoom(1.6), "+"),
      button({ class: "button", "aria-label": "Zoom out" }, zoom(1 / 1.6), "−"),
      button({ class: "button" }, () => stage.fit(), "Fit"),
      button({ class: "button" }, save, "Save picture"),
    );
  }
}
