// The search box, the slider, the layer switches and the legend.

import { button, dot, formatted, make, shape, soft } from "./dom.js";
import { matches } from "./search.js";
/** @import { Graph } from "./graph.js" */
/** @import { Choose } from "./types.js" */

const MATCHES = 8;

/** @param {Graph} graph @param {Choose} choose */
export function searchBox(graph, choose) {
  const placeholder = `Find a ${graph.network.noun}`;
  const box = make("input", { type: "search", placeholder, "aria-label": placeholder });
  const list = make("div", { class: "matches", "aria-live": "polite" });
  box.addEventListener("input", () => {
    const row = (/** @type {number} */ node) => {
      const pick = () => {
        list.replaceChildren();
        choose(node);
      };
      return button(
        { class: "link" },
        pick,
        graph.title(node),
        " ",
        make("span", { class: "soft" }, graph.nodes[node].facts[0]),
      );
    };
    const found = box.value.trim() ? matches(graph, box.value) : null;
    list.replaceChildren(...(found?.length === 0 ? [soft("Nothing fits.")] : (found ?? []).slice(0, MATCHES).map(row)));
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") list.querySelector("button")?.click();
  });
  return [box, list];
}

/** @param {Graph} graph @param {() => void} changed */
export function yearSlider(graph, changed) {
  const { firstYear, lastYear } = graph;
  if (!(firstYear < lastYear)) return [];
  const shown = make("output", {}, String(lastYear));
  const slider = make("input", {
    type: "range",
    min: firstYear,
    max: lastYear,
    value: lastYear,
    "aria-label": "Last year",
  });
  slider.addEventListener("input", () => {
    shown.textContent = slider.value;
    graph.year = slider.valueAsNumber < lastYear ? slider.valueAsNumber : Infinity;
    changed();
  });
  return [make("h3", {}, "Up to ", shown), slider];
}

/** @param {Graph} graph @param {() => void} changed */
export function layerSwitches(graph, changed) {
  const rows = graph.network.layers.map((layer) => {
    const box = make("input", { type: "checkbox" });
    box.checked = layer.shown;
    box.addEventListener("change", () => {
      layer.shown = box.checked;
      changed();
    });
    const line = {
      d: "M0 4h24",
      stroke: layer.colour,
      "stroke-width": 2.5,
      "stroke-dasharray": layer.dashes.join(" "),
    };
    const sample = shape("svg", { width: 24, height: 8 }, shape("path", line));
    return make("label", { class: "row" }, box, sample, ...nameAndCount(layer.name, layer.sources.length));
  });
  return rows.length > 1 ? [make("h3", {}, "Layers"), ...rows] : [];
}

/**
 * A button for each community, in order.
 * @param {Graph} graph
 * @param {(group: number | null) => void} show
 */
export function groupButtons(graph, show) {
  return graph.network.groups.map(({ name, size }, group) => {
    const toggle = () => show(graph.group === group ? null : group);
    const attributes = { class: "row", "aria-pressed": "false", title: name.join(", ") };
    return button(
      attributes,
      toggle,
      dot(graph.network.colours[group]),
      ...nameAndCount(name.slice(0, 3).join(", "), size),
    );
  });
}

/** @param {string} name @param {number} count */
function nameAndCount(name, count) {
  return [make("span", { class: "name" }, name), make("span", { class: "soft" }, formatted(count))];
}
