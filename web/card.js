// What the sources say of one node.

import { rankChart } from "./charts.js";
import { button, counted, dot, formatted, inSteps, make, prose, soft } from "./dom.js";
/** @import { Graph } from "./graph.js" */
/** @import { Child } from "./dom.js" */
/** @import { Choose, Layer, Link, Node } from "./types.js" */

const FIRST_ROWS = 6;

const CAVEAT =
  "This is only what the sources show. Other decisions may have changed the law. " +
  "Where a sentence is quoted, its treatment of the case is predicted from the words, so read it.";

/** @param {Graph} graph @param {number} node @param {Choose} choose */
export function nodeLink(graph, node, choose) {
  return button({ class: "link" }, () => choose(node), dot(graph.colour(node)), graph.title(node));
}

/** @param {Graph} graph @param {number} node @param {Choose} choose @returns {Child[]} */
export function card(graph, node, choose) {
  const { citations: cited, facts, hollow, text, ranks, similar, count, group } = graph.nodes[node];
  const { groups, years, noun, notes } = graph.network;
  const [first, end] = [ranks.findIndex(Boolean), years.findLastIndex((year) => year <= graph.year) + 1];
  const similarRow = (/** @type {Node["similar"][number]} */ [other, score, quote]) => {
    const why = quote !== null && soft(graph.network.quotes[quote][0].replaceAll(" | ", ". "));
    return make("li", {}, nodeLink(graph, other, choose), make("span", { class: "badge" }, formatted(score)), why);
  };
  return [
    make("h2", {}, graph.title(node)),
    soft(noun === "term" ? `In ${counted(count, "sentence")}` : [...cited, ...facts].join(" · ")),
    groups[group] && soft(dot(graph.colour(node)), `Community ${group + 1}: ${groups[group].name.join(", ")}`),
    warningBox(graph, node, choose),
    hollow && soft("It is not among the documents, so what it cites is unknown."),
    graph.isFiltered && soft(filterNote(graph)),
    text && make("details", {}, make("summary", {}, "Its text"), prose(text)),
    ...(first >= 0 && first < end
      ? [make("h3", {}, "Place by authority, over time"), rankChart(years.slice(first, end), ranks.slice(first, end))]
      : []),
    ...(graph.isOfCitations ? citations(graph, node, choose) : byLayer(graph, node, choose)),
    ...section(
      `Most similar ${noun}s, as estimated`,
      similar.filter(([other]) => graph.hasBegun(other)),
      similarRow,
    ),
    notes.length > 0 && soft(notes.join(" ")),
    graph.isOfCitations && !graph.lacksCitations && soft(CAVEAT),
  ];
}

/** @param {Graph} graph */
function filterNote({ year, network }) {
  const hidden = network.layers.filter((layer) => !layer.shown).map((layer) => layer.name);
  const parts = [
    year < Infinity && `whatever is later than ${year}`,
    hidden.length > 0 && `these layers: ${hidden.join(", ")}`,
  ];
  return `This card leaves out ${parts.filter(Boolean).join(", and ")}.`;
}

/**
 * That a case was overruled, by what and in which words. No filter hides it, lest the case pass for good law.
 * @param {Graph} graph @param {number} node @param {Choose} choose
 */
function warningBox(graph, node, choose) {
  const { warning } = graph.nodes[node];
  if (!warning) return null;
  const { reported, source, name, year, quote } = warning;
  const link = source === null ? name : button({ class: "link" }, () => choose(source), name);
  const lead = reported ? `Reported as OVERRULED${name && " in "}` : "OVERRULED by ";
  const later = year !== null && year > graph.year && `, after ${graph.year}`;
  return make("div", { class: "warning" }, lead, link, later, quoted(graph, quote, [node]));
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
 * Each case once, in order of date, with the treatment that says most.
 * @param {Graph} graph
 * @param {number} node
 * @param {Choose} choose
 */
function citations(graph, node, choose) {
  const links = graph.shownLinks(node);
  const byDate = (/** @type {Link} */ a, /** @type {Link} */ b) => {
    const [first, second] = [graph.nodes[a.other], graph.nodes[b.other]];
    if (first.year === null || second.year === null) return Number(first.year === null) - Number(second.year === null);
    // The last fact is the date, with the year first.
    return first.year - second.year || String(first.facts.at(-1)).localeCompare(String(second.facts.at(-1)));
  };
  return [true, false].flatMap((isIncoming) => {
    const strongest = new Map(links.filter((link) => link.isIncoming === isIncoming).map((link) => [link.other, link]));
    const rows = [...strongest.values()].sort(byDate);
    const row = (/** @type {Link} */ { other, layer, edge }) => {
      // A bare "overruled" beside a name would say that the named case fell. "History" is no verb, and stays bare.
      const treatment = layer.name.endsWith("ed") ? `${layer.name} ${isIncoming ? "" : "by "}this case` : layer.name;
      const badge =
        !graph.isPlain(layer) && make("span", { class: "badge", style: `border-color: ${layer.colour}` }, treatment);
      return make(
        "li",
        {},
        nodeLink(graph, other, choose),
        badge,
        quoted(graph, layer.quotes[edge], [isIncoming ? node : other]),
      );
    };
    const total = graph.isFiltered ? 0 : graph.nodes[node].count;
    return isIncoming ? section("Cited by", rows, row, total) : section("Cites", rows, row);
  });
}

/** @param {Graph} graph @param {number} node @param {Choose} choose */
function byLayer(graph, node, choose) {
  const links = graph.shownLinks(node).sort((a, b) => weight(b) - weight(a));
  const row = (/** @type {Link} */ link) => {
    const amount = weight(link);
    const isCount = link.layer.name === "cooccurrence" && Number.isInteger(amount);
    const badge =
      link.layer.weights.length > 0 &&
      make("span", { class: "badge" }, isCount ? counted(amount, "sentence") : formatted(amount));
    return make(
      "li",
      {},
      nodeLink(graph, link.other, choose),
      badge,
      quoted(graph, link.layer.quotes[link.edge], [node, link.other]),
    );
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
  if (name === "cooccurrence") return "Used together with";
  if (!directed) return `${name}, either way`;
  if (name === "cites") return isIncoming ? "Cited by" : "Cites";
  return `${name}, ${isIncoming ? "from" : "to"}`;
}

/** @param {Link} link */
export function weight({ layer, edge }) {
  return layer.weights[edge] ?? 1;
}

/**
 * A sentence, with the names of some nodes marked.
 * @param {Graph} graph
 * @param {number | null} quote
 * @param {number[]} named
 */
function quoted(graph, quote, named) {
  if (quote === null) return null;
  const [text, opinion] = graph.network.quotes[quote];
  const names = named
    .flatMap((node) => [graph.nodes[node].label, ...graph.nodes[node].citations])
    .filter((name) => name.length > 2);
  const pattern = names.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, "[\\s\\p{P}]{0,4}")).join("|");
  const pieces = pattern ? text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${pattern})`, "iu")) : [text];
  const marked = pieces.map((piece, place) => (place % 2 ? make("mark", {}, piece) : piece));
  return make("blockquote", {}, ...marked, opinion && make("span", { class: "badge" }, opinion));
}
