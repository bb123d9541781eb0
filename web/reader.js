// A recital beside its articles, or an article beside its recitals.

import { weight } from "./card.js";
import { button, formatted, make, prose, soft } from "./dom.js";
/** @import { Graph } from "./graph.js" */
/** @import { Link } from "./types.js" */

/** These layers say only that two parts use the same words. */
const OF_WORDS = ["shared-terms", "defines"];

/** @param {Graph} graph */
export function reader(graph) {
  const { nodes, network } = graph;
  const isRecital = (/** @type {number} */ node) => nodes[node].kind === "recital";
  const [list, own, beside] = [make("div"), make("div"), make("div")];

  const reason = (/** @type {Link} */ link) => {
    const quote = link.layer.quotes[link.edge];
    const score = link.layer.name.includes("predicted") ? `, score ${formatted(Number(weight(link).toFixed(2)))}` : "";
    return soft(make("b", {}, link.layer.name + score), quote !== null && `: ${network.quotes[quote][0]}`);
  };
  const show = (/** @type {number} */ node) => {
    const isCounterpart = (/** @type {Link} */ { other, layer }) =>
      nodes[other].text !== "" && isRecital(other) !== isRecital(node) && !OF_WORDS.includes(layer.name);
    const links = graph
      .links(node)
      .filter(isCounterpart)
      .sort((a, b) => weight(b) - weight(a));
    const articles = [...new Set(links.map((link) => link.other))].map((other) => {
      const heading = make(
        "h2",
        {},
        button({ class: "link" }, () => show(other), nodes[other].label),
      );
      return make(
        "article",
        {},
        heading,
        ...links.filter((link) => link.other === other).map(reason),
        prose(nodes[other].text),
      );
    });
    own.replaceChildren(make("h2", {}, nodes[node].label), prose(nodes[node].text));
    beside.replaceChildren(
      ...(articles.length ? articles : [soft(`No ${isRecital(node) ? "article" : "recital"} is linked to it.`)]),
    );
    own.scrollTop = beside.scrollTop = 0;
    rows.forEach((row, place) => row.setAttribute("aria-pressed", String(parts[place] === node)));
    rows[parts.indexOf(node)].scrollIntoView({ block: "nearest" });
  };
  const parts = [...nodes.keys()].filter((node) => nodes[node].text !== "");
  const rows = parts.map((node) => {
    const opening = isRecital(node) && make("span", { class: "soft" }, ` ${nodes[node].text.slice(0, 60)}`);
    return button({ class: "row" }, () => show(node), make("span", { class: "name" }, nodes[node].label, opening));
  });
  for (const row of rows) list.append(row);
  const isLinked = (/** @type {number} */ node) =>
    network.layers.some((layer) => layer.name.includes("predicted") && layer.sources.includes(node));
  show(parts.find(isLinked) ?? parts[0]);
  return make("div", { class: "reader" }, list, own, beside);
}
