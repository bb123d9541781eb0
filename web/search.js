// The search box of a network, and its list of matches.

import { button, counted, formatted, make, soft } from "./dom.js";
import { matches } from "./matching.js";
/** @import { Graph } from "./graph.js" */
/** @import { Choose } from "./types.js" */

const MATCHES = 8;

/** What an English word may have after its stem. */
const ENDING = /^(.?(ed|ing|ings)|e|s|es|e?ly|al|ers?|ments?|(at)?ions?|at(e|es|ed|ing)|e?ness|it(i|ies)|[ae]nces?)?$/;

export class Search {
  #list = make("div", { class: "matches", "aria-live": "polite" });

  /** @param {Graph} graph @param {Choose} choose @param {() => void} showAll Lifts every filter. */
  constructor(graph, choose, showAll) {
    this.graph = graph;
    this.choose = choose;
    this.showAll = showAll;
    this.candidates = graph.order.map((node) => {
      const { id, label, year, citations, facts } = graph.nodes[node];
      return { name: label, year, citations, others: [id, ...facts] };
    });
    const placeholder = `Find a ${graph.network.noun}`;
    this.box = make("input", { type: "search", placeholder, "aria-label": placeholder });
    this.box.addEventListener("input", () => this.#fill());
    this.element = make("div", {}, this.box, this.#list);
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** After a change to the filters. */
  refresh() {
    if (this.#list.hasChildNodes()) this.#fill();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && !(event.key === "Enter" && event.target === this.box)) return;
    event.preventDefault();
    if (!this.#list.hasChildNodes()) this.#fill();
    /** @type {HTMLElement[]} */
    const stops = [this.box, ...this.#list.querySelectorAll("button")];
    if (step) stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    else stops.find((stop) => stop.matches(".link"))?.click();
  }

  #fill() {
    const [{ graph }, query] = [this, this.box.value.trim()];
    if (!query) return this.#list.replaceChildren();
    const matching = matches(query, this.candidates, graph.shortForms).map((at) => graph.order[at]);
    const found = [...new Set([...this.#inflected(query), ...matching])];
    const present = found.filter((node) => graph.isPresent[node]);
    const hidden = found.length - present.length;
    const lines = [
      ...present.slice(0, MATCHES).map((node) => this.#row(node)),
      present.length > MATCHES && soft(`The first ${MATCHES} of ${formatted(present.length)} matches.`),
      hidden > 0 && soft(`The year or the layers hide ${counted(hidden, `matching ${graph.network.noun}`)}.`),
      hidden > 0 && button({ class: "button" }, this.showAll, "Show everything"),
      found.length === 0 && this.#nothing(query),
    ];
    this.#list.replaceChildren(make("div", {}, ...lines));
  }

  /**
   * The terms of which `query` is a form, as "taxes" is of "tax". A term's id is its stem.
   * @param {string} query
   */
  #inflected(query) {
    const { network, nodes, order } = this.graph;
    if (network.noun !== "term") return [];
    const forms = [query.toLowerCase(), query.toLowerCase().replace(/y$/, "i")];
    const hasStem = (/** @type {string} */ stem) =>
      forms.some((form) => form.startsWith(stem) && ENDING.test(form.slice(stem.length)));
    return order.filter((node) => hasStem(nodes[node].id)).sort((a, b) => nodes[b].id.length - nodes[a].id.length);
  }

  /** @param {number} node */
  #row(node) {
    const { graph } = this;
    const pick = () => {
      this.#list.replaceChildren();
      this.choose(node);
    };
    const facts = [graph.nodes[node].citations[0], graph.countInWords(node)].filter(Boolean).join(" · ");
    return button({ class: "link" }, pick, graph.title(node), " ", make("span", { class: "soft" }, facts));
  }

  /** @param {string} query */
  #nothing(query) {
    const { network, nodes } = this.graph;
    if (network.noun !== "term") return soft(`No ${network.noun} on this page fits.`);
    const command = `lexgraph search SOURCE --for '${query.replaceAll("'", "'\\''")}'`;
    return soft(
      `It is not among the ${counted(nodes.length, "term")} on this page. To find it in your documents, run `,
      make("code", {}, command),
    );
  }
}
