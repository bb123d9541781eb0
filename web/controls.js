// The slider, the layer switches and the list of communities. Each shows the graph's state anew on `refresh`.

import { button, dot, formatted, make, shape } from "./dom.js";
/** @import { Graph } from "./graph.js" */
/** @typedef {{element: Element, refresh: () => void}} Control */

/**
 * @param {Graph} graph
 * @param {() => void} moved Called all through a drag.
 * @param {() => void} released
 * @returns {Control}
 */
export function yearSlider(graph, moved, released) {
  const { firstYear, lastYear } = graph;
  if (!(firstYear < lastYear)) return { element: make("div"), refresh() {} };
  const shown = make("output");
  const slider = make("input", { type: "range", min: firstYear, max: lastYear, "aria-label": "Last year" });
  slider.addEventListener("input", () => {
    graph.year = slider.valueAsNumber < lastYear ? slider.valueAsNumber : Infinity;
    moved();
  });
  slider.addEventListener("change", released);
  const refresh = () => (shown.textContent = slider.value = String(Math.min(graph.year, lastYear)));
  return { element: make("div", {}, make("h3", {}, "Up to ", shown), slider), refresh };
}

/** @param {Graph} graph @param {() => void} changed @returns {Control} */
export function layerSwitches(graph, changed) {
  const { layers } = graph.network;
  const boxes = layers.map(() => make("input", { type: "checkbox" }));
  const counts = layers.map(() => make("span", { class: "soft" }));
  const rows = layers.map((layer, place) => {
    boxes[place].addEventListener("change", () => {
      layer.shown = boxes[place].checked;
      changed();
    });
    const line = {
      d: "M0 4h24",
      stroke: layer.colour,
      "stroke-width": 2.5,
      "stroke-dasharray": layer.dashes.join(" "),
    };
    const sample = shape("svg", { width: 24, height: 8 }, shape("path", line));
    return make(
      "label",
      { class: "row" },
      boxes[place],
      sample,
      make("span", { class: "name" }, layer.name),
      counts[place],
    );
  });
  const refresh = () =>
    layers.forEach((layer, place) => {
      boxes[place].checked = layer.shown;
      counts[place].textContent = formatted(graph.layerCounts[place]);
    });
  return { element: make("div", {}, ...(rows.length > 1 ? [make("h3", {}, "Layers"), ...rows] : [])), refresh };
}

/** @param {Graph} graph @param {(group: number | null) => void} show @returns {Control} */
export function groupButtons(graph, show) {
  const { groups, colours } = graph.network;
  const counts = groups.map(() => make("span", { class: "soft" }));
  const rows = groups.map(({ name }, group) =>
    button(
      { class: "row", title: name.join(", ") },
      () => show(graph.group === group ? null : group),
      dot(colours[group]),
      make("span", { class: "name" }, graph.groupName(group)),
      counts[group],
    ),
  );
  const refresh = () =>
    rows.forEach((row, group) => {
      row.setAttribute("aria-pressed", String(group === graph.group));
      counts[group].textContent = formatted(graph.groupCounts[group]);
    });
  return {
    element: make("div", { class: "groups" }, rows.length > 0 && make("h3", {}, "Communities"), ...rows),
    refresh,
  };
}
