// What was read, the leading nodes and the communities.

import { nodeLink } from "./card.js";
import { yearChart } from "./charts.js";
import { button, counted, dot, formatted, inSteps, make, soft } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Choose, Overview } from "./types.js" */

const LEADERS = 12;

/** @param {Overview} read @param {Graph} graph @param {Choose} choose @param {Choose} chooseGroup */
export function overview(read, graph, choose, chooseGroup) {
  const { firstYear, lastYear, nodes, network } = graph;
  const figures = read.figures.map(([count, noun]) => make("div", {}, make("b", {}, formatted(count)), noun));
  if (firstYear < lastYear) figures.push(make("div", {}, make("b", {}, `${firstYear}–${lastYear}`), "years"));
  const years = nodes.flatMap((node) => (node.hollow || node.year === null ? [] : [node.year]));
  const facts = read.facts.map(([item, value]) =>
    entry([item], /^\d+$/.test(value) && item !== "as of" ? formatted(Number(value)) : value),
  );
  const columns = [
    leaders(graph, choose),
    firstYear < lastYear && block(`The ${network.noun}s by year`, yearChart("By year", years, [firstYear, lastYear])),
    communities(graph, choose, chooseGroup),
    facts.length + read.passed_over.length > 0 &&
      block(
        "What was read",
        make("ul", { class: "entries" }, ...facts),
        files("Files that hold no document", read.passed_over),
      ),
  ];
  const unreadable = files("Some files could not be read, and count for nothing here", read.unreadable);
  const remarks = [...(graph.lacksCitations ? ["No citations of cases were found."] : []), ...network.notes];
  const notes = remarks.length > 0 && make("p", { style: "margin: -12px 0 24px" }, remarks.join(" "));
  const warning = unreadable && make("div", { class: "warning", style: "margin-bottom: 24px" }, unreadable);
  unreadable?.toggleAttribute("open", read.unreadable.length <= 5);
  return make(
    "div",
    { class: "sheet" },
    make("div", { class: "figures" }, ...figures),
    notes,
    warning,
    make("div", { class: "columns" }, ...columns),
  );
}

/** @param {string} heading @param {Child[]} children */
function block(heading, ...children) {
  return make("div", {}, make("h2", {}, heading), ...children);
}

/** @param {Child[]} name @param {Child[]} amount */
function entry(name, ...amount) {
  return make("li", {}, make("div", {}, ...name), make("span", { class: "amount" }, ...amount));
}

/** @param {string} heading @param {string[]} lines */
function files(heading, lines) {
  const list = make("ul", { class: "files" }, ...lines.map((line) => make("li", {}, line)));
  return lines.length ? make("details", {}, make("summary", {}, heading), list) : null;
}

/** @param {Graph} graph @param {Choose} choose */
function leaders(graph, choose) {
  const first = graph.order.slice(0, LEADERS).filter((node) => graph.nodes[node].count > 0);
  const row = (/** @type {number} */ node) => {
    const { count, warning } = graph.nodes[node];
    const bar = make("span", {
      class: "bar",
      style: `width: ${(90 * count) / graph.nodes[first[0]].count}px; background: #7f9fc0`,
    });
    const badge =
      warning && make("span", { class: "badge alarm" }, warning.reported ? "reported as overruled" : "overruled");
    return entry([nodeLink(graph, node, choose), badge], bar, formatted(count));
  };
  const heading = graph.network.layers.some((layer) => layer.directed) ? "Most cited" : "Most linked";
  return first.length > 0 && block(heading, make("ol", { class: "entries" }, ...first.map(row)));
}

/** @param {Graph} graph @param {Choose} choose @param {Choose} chooseGroup */
function communities(graph, choose, chooseGroup) {
  const { groups, colours, noun } = graph.network;
  const row = (/** @type {number} */ group) => {
    const { name, size, leaders: first } = groups[group];
    const title = button(
      { class: "link" },
      () => chooseGroup(group),
      dot(colours[group]),
      make("b", {}, name.join(", ")),
    );
    const members = first.filter((node) => graph.nodes[node].label !== name[0]);
    const links = members.map((node, place) =>
      button({}, () => choose(node), graph.title(node), place + 1 < members.length && ";\u00a0"),
    );
    return entry([title, soft(...links)], counted(size, noun));
  };
  const list = make("ol", { class: "entries" });
  return (
    groups.length > 0 &&
    block(
      "Communities",
      soft("Estimated from the links between them."),
      list,
      inSteps(list, [...groups.keys()], 6, row),
    )
  );
}
