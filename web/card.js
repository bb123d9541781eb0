// What the sources say of one node.

import { rankChart } from "./charts.js";
import { button, counted, dot, formatted, inSteps, make, prose, soft } from "./dom.js";
/** @import { Graph } from "./graph.js" */
/** @import { Child } from "./dom.js" */
/** @import { Choose, Layer, Link, Node } from "./types.js" */

const FIRST_ROWS = 6;

/** @param {Graph} graph @param {number} node @param {Choose} choose */
export function nodeLink(graph, node, choose) {
  return button({ class: "link" }, () => choose(node), dot(graph.colour(node)), graph.title(node));
}

/** @param {Graph} graph @param {number} node @param {Choose} choose @returns {Child[]} */
export function card(graph, node, choose) {
  const { facts, hollow, warning, text, ranks, similar, count, group } = graph.nodes[node];
  const { groups, years, noun } = graph.network;
  const first = ranks.findIndex(Boolean);
  const similarRow = (/** @type {Node["similar"][number]} */ [other, score, quote]) => {
    const why = quote !== null && soft(graph.network.quotes[quote][0].replaceAll(" | ", ". "));
    return make("li", {}, nodeLink(graph, other, choose), make("span", { class: "badge" }, formatted(score)), why);
  };
  return [
    make("h2", {}, graph.title(node)),
    soft(noun === "term" ? `In ${counted(count, "sentence")}` : facts.join(" · ")),
    groups[group] && soft(dot(graph.colour(node)), `Community ${group + 1}: ${groups[group].name.join(", ")}`),
    warning && make("p", { class: "warning" }, warning),
    hollow && soft("It is not among the documents, so what it cites is unknown."),
    text && make("details", {}, make("summary", {}, "Its text"), prose(text)),
    ...(first >= 0
      ? [make("h3", {}, "Place by authority, over time"), rankChart(years.slice(first), ranks.slice(first))]
      : []),
    ...(graph.isOfCitations ? citations(graph, node, choose) : byLayer(graph, node, choose)),
    ...section(`Similar ${noun}s`, similar, similarRow),
    graph.isOfCitations && soft("This is only what the sources show. Other decisions may have changed the law."),
  ];
}

/**
 * @template T
 * @param {string} heading
 * @param {T[]} items
 * @param {(item: T) => Element} row
 * @param {number} total How many there are, if the page may lack some.
 */
function section(heading, items, row, total = 0) {
  const list = make("ul");
  const count = formatted(items.length) + (total > items.length ? ` of ${formatted(total)}` : "");
  return items.length ? [make("h3", {}, `${heading} (${count})`), list, inSteps(list, items, FIRST_ROWS, row)] : [];
}

/**
 * Each case once, under the treatment that says most.
 * @param {Graph} graph
 * @param {number} node
 * @param {Choose} choose
 */
function citations(graph, node, choose) {
  const [links, layers] = [graph.links(node), graph.network.layers];
  return [true, false].flatMap((isIncoming) => {
    const strongest = new Map(links.filter((link) => link.isIncoming === isIncoming).map((link) => [link.other, link]));
    const rows = [...strongest.values()].sort(
      (a, b) => layers.indexOf(b.layer) - layers.indexOf(a.layer) || a.other - b.other,
    );
    const row = (/** @type {Link} */ link) => {
      const { name, colour } = link.layer;
      const badge =
        !graph.isPlain(link.layer) && make("span", { class: "badge", style: `border-color: ${colour}` }, name);
      return make(
        "li",
        {},
        nodeLink(graph, link.other, choose),
        badge,
        quoted(graph, link, [isIncoming ? node : link.other]),
      );
    };
    return isIncoming ? section("Cited by", rows, row, graph.nodes[node].count) : section("Cites", rows, row);
  });
}

/** @param {Graph} graph @param {number} node @param {Choose} choose */
function byLayer(graph, node, choose) {
  const links = graph.links(node).sort((a, b) => weight(b) - weight(a));
  const row = (/** @type {Link} */ link) => {
    const badge =
      link.layer.weights.length > 0 && make("span", { class: "badge" }, formatted(Number(weight(link).toPrecision(3))));
    return make("li", {}, nodeLink(graph, link.other, choose), badge, quoted(graph, link, [node, link.other]));
  };
  return graph.network.layers.flatMap((layer) =>
    [true, false].flatMap((isIncoming) => {
      return section(
        layerHeading(layer, isIncoming),
        links.filter((link) => link.layer === layer && link.isIncoming === isIncoming),
        row,
      );
    }),
  );
}

/** @param {Layer} layer @param {boolean} isIncoming */
function layerHeading({ name, directed }, isIncoming) {
  if (!directed) return `${name}, either way`;
  if (name === "cites") return isIncoming ? "Cited by" : "Cites";
  return `${name}, ${isIncoming ? "from" : "to"}`;
}

/** @param {Link} link */
export function weight({ layer, edge }) {
  return layer.weights[edge] ?? 1;
}

/**
 * The sentence behind an edge, with the names of some nodes marked.
 * @param {Graph} graph
 * @param {Link} link
 * @param {number[]} named
 */
function quoted(graph, { layer, edge }, named) {
  const quote = layer.quotes[edge];
  if (quote === null) return null;
  const [text, opinion] = graph.network.quotes[quote];
  const names = named
    .flatMap((node) => [graph.nodes[node].label, ...graph.nodes[node].facts])
    .filter((name) => name.length > 2);
  const pattern = names.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, "[\\s\\p{P}]{0,4}")).join("|");
  const pieces = pattern ? text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${pattern})`, "iu")) : [text];
  const marked = pieces.map((piece, place) => (place % 2 ? make("mark", {}, piece) : piece));
  return make("blockquote", {}, ...marked, opinion && make("span", { class: "badge" }, opinion));
}
