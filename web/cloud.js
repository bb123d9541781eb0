// The terms as a word cloud.

import { counted, make, shape, soft } from "./dom.js";
/** @import { Graph } from "./graph.js" */
/** @import { Choose } from "./types.js" */

/** @param {Graph} graph @param {Choose} choose */
export function cloud(graph, choose) {
  const placed = graph.network.cloud;
  const words = placed.map(([node, [x, y, font, width]]) => {
    const { label, count } = graph.nodes[node];
    // The length is fixed, so that words stay apart in any font.
    const size = { "font-size": font, textLength: width, lengthAdjust: "spacingAndGlyphs" };
    const fill = `color-mix(in srgb, ${graph.colour(node)} 82%, black)`;
    const word = shape(
      "text",
      { x, y: y + 0.3 * font, ...size, style: `fill: ${fill}` },
      label,
      shape("title", {}, counted(count, "sentence")),
    );
    word.addEventListener("click", () => choose(node));
    return word;
  });
  const wide = Math.max(400, ...placed.map(([, [x, , , width]]) => Math.abs(x) + width / 2));
  const high = Math.max(0, ...placed.map(([, [, y, font]]) => Math.abs(y) + font));
  const picture = shape("svg", { class: "cloud", viewBox: [-wide, -high, 2 * wide, 2 * high].join(" ") }, ...words);
  const key =
    "The most used of the distinctive terms. Larger: in more sentences. Colours: communities of the term network.";
  return make("div", { class: "sheet" }, picture, soft(key));
}
