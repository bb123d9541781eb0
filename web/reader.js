// A recital beside its articles, or an article beside its recitals.

import { pushPlace, replacePlace } from "./address.js";
import { weight } from "./card.js";
import { button, counted, formatted, make, prose, soft } from "./dom.js";
/** @import { Graph } from "./graph.js" */
/** @import { Choose, Link, View } from "./types.js" */

/** These layers say only that two parts use the same words. */
const OF_WORDS = ["shared-terms", "defines"];

/** @param {Link["layer"]} layer */
const isPredicted = (layer) => layer.name.includes("predicted");

/**
 * The parts on the other side that are linked to `node`, or to a paragraph or point of it, each with the reasons.
 * @param {Graph} graph @param {number} node @param {Choose} choose
 */
function counterparts(graph, node, choose) {
  const { nodes, network } = graph;
  const isRecital = (/** @type {number} */ part) => nodes[part].kind === "recital";
  const within = [...nodes.keys()].filter((part) => part === node || nodes[part].id.startsWith(`${nodes[node].id}.`));
  const links = within
    .flatMap((part) => graph.links(part).map((link) => ({ ...link, part })))
    .filter(({ other }) => nodes[other].text !== "" && isRecital(other) !== isRecital(node))
    .filter(({ layer }) => !OF_WORDS.includes(layer.name))
    .sort((a, b) => weight(b) - weight(a));
  const reason = (/** @type {Link & {part: number}} */ link) => {
    const quote = link.layer.quotes[link.edge];
    const score = isPredicted(link.layer) ? `, score ${formatted(Number(weight(link).toFixed(2)))}` : "";
    return soft(
      link.part !== node && `${nodes[link.part].label.split(": ")[0]} · `,
      make("b", {}, link.layer.name + score),
      quote !== null && `: ${network.quotes[quote][0]}`,
    );
  };
  const articles = [...new Set(links.map((link) => link.other))].map((other) =>
    make(
      "article",
      {},
      make(
        "h2",
        {},
        button({ class: "link" }, () => choose(other), nodes[other].label),
      ),
      ...links.filter((link) => link.other === other).map(reason),
      prose(nodes[other].text),
    ),
  );
  return articles.length ? articles : [soft(`No ${isRecital(node) ? "article" : "recital"} is linked to it.`)];
}

/** @param {Graph} graph @returns {View} */
export function reader(graph) {
  const { nodes, network } = graph;
  const parts = [...nodes.keys()].filter((node) => nodes[node].text !== "");
  const texts = parts.map((node) => `${nodes[node].label} ${nodes[node].text}`.toLowerCase().replace(/\s+/g, " "));
  const isLinked = (/** @type {number} */ node) =>
    network.layers.some((layer) => isPredicted(layer) && layer.sources.includes(node));
  const first = parts.find(isLinked) ?? parts[0];
  const [own, beside, found] = [make("div"), make("div"), make("p", { class: "soft", role: "status" })];
  const box = make("input", { type: "search", placeholder: "Find words or a number", "aria-label": "Find a part" });
  let chosen = first;

  const settings = () => ({ part: nodes[chosen].id, find: box.value });
  const filter = () => {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    // "Article 5" means that article, and not every part that has the word and the digit.
    const name = words.join(" ");
    const isNamed = parts.map((node) => nodes[node].label.toLowerCase().split(/[:(]/)[0] === name);
    const hasName = isNamed.includes(true);
    rows.forEach(
      (row, at) => (row.hidden = !(hasName ? isNamed[at] : words.every((word) => texts[at].includes(word)))),
    );
    found.textContent = name && `${counted(rows.filter((row) => !row.hidden).length, "part")} found.`;
  };
  const show = (/** @type {number} */ node) => {
    chosen = node;
    own.replaceChildren(make("h2", {}, nodes[node].label), prose(nodes[node].text));
    beside.replaceChildren(...counterparts(graph, node, choose));
    own.scrollTop = beside.scrollTop = 0;
    rows.forEach((row, place) => row.setAttribute("aria-pressed", String(parts[place] === node)));
    rows[parts.indexOf(node)].scrollIntoView({ block: "nearest" });
  };
  const choose = (/** @type {number} */ node) => {
    show(node);
    pushPlace("Recitals", settings());
  };
  const rows = parts.map((node) => {
    const opening =
      nodes[node].kind === "recital" && make("span", { class: "soft" }, ` ${nodes[node].text.slice(0, 60)}`);
    return button({ class: "row" }, () => choose(node), make("span", { class: "name" }, nodes[node].label, opening));
  });
  box.addEventListener("input", () => {
    filter();
    replacePlace("Recitals", settings());
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && rows.find((row) => !row.hidden)?.click());
  const list = make("div", { class: "parts" });
  for (const row of rows) list.append(row);
  return {
    element: make("div", { class: "reader" }, make("div", {}, box, found, list), own, beside),
    restore(place) {
      box.value = place.get("find") ?? "";
      filter();
      show(parts.find((node) => nodes[node].id === place.get("part")) ?? first);
    },
  };
}
