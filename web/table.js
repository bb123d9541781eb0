// Every node's measures, to sort and to filter.

import { replacePlace } from "./address.js";
import { nodeLink } from "./card.js";
import { button, counted, formatted, inSteps, make, soft } from "./dom.js";
import { matches } from "./matching.js";
import { OF_PATHS, meanings } from "./measures.js";
/** @import { Graph } from "./graph.js" */
/** @import { Choose, Page, View } from "./types.js" */
/** @typedef {{name: string, values: (string | number | null)[], isText?: boolean}} Column */

const ROWS = 100;

/**
 * The columns that have any value. The first is the name.
 * @param {Page} page @param {Graph} graph
 * @returns {Column[]}
 */
function tableColumns(page, graph) {
  const { nodes, network } = graph;
  /** @type {Column[]} */
  const columns = [
    { name: network.noun, values: nodes.map((node) => node.label), isText: true },
    { name: "citation", values: nodes.map((node) => node.citations.join("; ") || null), isText: true },
    { name: "year", values: nodes.map((node) => node.year) },
    { name: "community", values: nodes.map((node) => graph.groupName(node.group) || null), isText: true },
    ...page.measures.map(([name, values]) => ({ name, values })),
  ];
  return columns.filter(({ values }) => values.some((value) => value !== null));
}

/** @param {Page} page @param {Graph} graph @param {Choose} choose @returns {View} */
export function table(page, graph, choose) {
  const { nodes, network, order } = graph;
  const [columns, meaning] = [tableColumns(page, graph), meanings(graph.isOfCitations)];
  const candidates = order.map((node) => {
    const { label, year, citations, group } = nodes[node];
    return { name: label, year, citations, others: [graph.groupName(group)] };
  });
  const placeholder = "Filter by name, citation, year or community";
  const filter = make("input", { type: "search", placeholder, "aria-label": "Filter" });
  const [body, foot, collator] = [make("tbody"), make("div"), new Intl.Collator("en", { numeric: true })];
  const usual = columns[columns.length - page.measures.length];
  let [sorted, direction] = [usual, -1];

  const row = (/** @type {number} */ node) => {
    const cells = columns.slice(1).map(({ name, values: { [node]: value }, isText }) => {
      const text = typeof value === "number" && name !== "year" ? formatted(value) : String(value ?? "");
      return make("td", isText ? { class: "text" } : {}, text);
    });
    return make("tr", {}, make("td", {}, nodeLink(graph, node, choose)), ...cells);
  };
  const compare = (/** @type {number} */ a, /** @type {number} */ b) => {
    const [first, second] = [sorted.values[a], sorted.values[b]];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return (
      direction * (sorted.isText ? collator.compare(String(first), String(second)) : Number(first) - Number(second))
    );
  };
  const fill = () => {
    const rows = matches(filter.value, candidates, page.short_forms)
      .map((place) => order[place])
      .sort(compare);
    heads.forEach((head, place) =>
      head.setAttribute("aria-sort", columns[place] !== sorted ? "none" : direction > 0 ? "ascending" : "descending"),
    );
    foot.replaceChildren(
      inSteps(body, rows, ROWS, row),
      soft(`${counted(rows.length, network.noun)}. Measures are rounded; nodes.csv has every row and digit.`),
    );
  };
  const changed = () => {
    fill();
    const sort = sorted === usual ? null : sorted.name;
    replacePlace("Table", { find: filter.value, sort, order: direction > 0 ? "ascending" : null });
  };
  const heading = (/** @type {string} */ name) =>
    page.paths_are_sampled && OF_PATHS.includes(name) ? `${name} (estimated)` : name;
  const heads = columns.map((column) => {
    const sort = () => {
      [sorted, direction] = [column, column === sorted ? -direction : column.isText ? 1 : -1];
      changed();
    };
    const attributes = { scope: "col", class: column.isText ? "text" : "", title: meaning[column.name] ?? "" };
    return make("th", attributes, button({}, sort, heading(column.name)));
  });
  const explained = columns.flatMap(({ name }) =>
    meaning[name] ? [make("dt", {}, heading(name)), make("dd", {}, meaning[name])] : [],
  );
  const glossary = make(
    "details",
    {},
    make("summary", {}, "What the measures mean"),
    make("dl", {}, ...explained),
    page.paths_are_sampled && soft("The network is large, so the measures of chains are estimated from a sample."),
  );
  filter.addEventListener("input", changed);
  const grid = make("table", {}, make("thead", {}, make("tr", {}, ...heads)), body);
  return {
    element: make("div", { class: "wide" }, filter, glossary, grid, foot),
    restore(settings) {
      filter.value = settings.get("find") ?? "";
      sorted = columns.find((column) => column.name === settings.get("sort")) ?? usual;
      direction = settings.get("order") === "ascending" ? 1 : -1;
      fill();
    },
  };
}
