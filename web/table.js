// Every node's measures, to sort and to filter.

import { nodeLink } from "./card.js";
import { button, counted, formatted, inSteps, make, soft } from "./dom.js";
import { matches } from "./search.js";
/** @import { Graph } from "./graph.js" */
/** @import { Choose, Page } from "./types.js" */

const ROWS = 100;

/** @param {Page["measures"]} measures @param {Graph} graph @param {Choose} choose */
export function table(measures, graph, choose) {
  const { nodes, network } = graph;
  /** @type {[name: string, values: (number | null)[]][]} */
  const numbers = [
    ["year", nodes.map((node) => node.year)],
    ["community", nodes.map((node) => node.group + 1)],
    ...measures,
  ];
  const columns = numbers.filter(([, values]) => values.some((value) => value !== null));
  const filter = make("input", {
    type: "search",
    placeholder: "Filter by name, year or citation",
    "aria-label": "Filter",
  });
  const [body, foot, collator] = [make("tbody"), make("div"), new Intl.Collator("en", { numeric: true })];
  // Column 0 is the name.
  let [sorted, direction] = [1 + columns.length - measures.length, -1];

  const row = (/** @type {number} */ node) => {
    const cells = columns.map(([name, { [node]: value }]) =>
      value === null ? "" : name === "year" ? String(value) : formatted(value),
    );
    return make("tr", {}, make("td", {}, nodeLink(graph, node, choose)), ...cells.map((cell) => make("td", {}, cell)));
  };
  const fill = () => {
    const values = columns[sorted - 1]?.[1];
    const rows = matches(graph, filter.value).toSorted((a, b) => {
      if (!values) return direction * collator.compare(nodes[a].label, nodes[b].label);
      const [first, second] = [values[a], values[b]];
      return first === null || second === null
        ? Number(first === null) - Number(second === null)
        : direction * (first - second);
    });
    heads.forEach((head, place) =>
      head.setAttribute("aria-sort", place !== sorted ? "none" : direction > 0 ? "ascending" : "descending"),
    );
    foot.replaceChildren(
      inSteps(body, rows, ROWS, row),
      soft(`${counted(rows.length, network.noun)}. nodes.csv has every row and digit.`),
    );
  };
  const heads = [network.noun, ...columns.map((column) => column[0])].map((name, place) => {
    const sort = () => {
      [sorted, direction] = [place, place === sorted ? -direction : place === 0 ? 1 : -1];
      fill();
    };
    return make("th", { scope: "col" }, button({}, sort, name));
  });
  filter.addEventListener("input", fill);
  fill();
  return make(
    "div",
    { class: "wide" },
    filter,
    make("table", {}, make("thead", {}, make("tr", {}, ...heads)), body),
    foot,
  );
}
