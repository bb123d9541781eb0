// Unpacks the data, and shows the view that the address names.

import { cloud } from "./cloud.js";
import { make } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Graph } from "./graph.js";
import { overview } from "./overview.js";
import { reader } from "./reader.js";
import { table } from "./table.js";
/** @import { Page } from "./types.js" */

/** @returns {Promise<Page>} */
async function unpacked() {
  const packed = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let place = 0; place < packed.length; place++) bytes[place] = packed.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {Page} page
 * @param {(name: string) => void} go
 * @returns {Map<string, () => Element>} Each view by its name.
 */
function views(page, go) {
  const [graph, all] = [new Graph(page.network), new Map()];
  const explorer = new Explorer(graph);
  const opening =
    (/** @type {string} */ name, /** @type {(place: number) => void} */ act) => (/** @type {number} */ place) => {
      go(name);
      act(place);
    };
  const choose = opening("Network", (node) => explorer.show(node));
  const read = page.overview;
  if (read)
    all.set("Overview", () =>
      overview(
        read,
        graph,
        choose,
        opening("Network", (group) => explorer.showGroup(group)),
      ),
    );
  all.set("Network", () => explorer.element);
  if (read && graph.nodes.some((node) => node.kind === "recital" && node.text))
    all.set("Recitals", () => reader(graph));
  if (read) all.set("Table", () => table(page.measures, graph, choose));
  if (page.terms) {
    const terms = new Explorer(new Graph(page.terms));
    all.set("Terms", () => terms.element);
    all.set("Cloud", () =>
      cloud(
        terms.graph,
        opening("Terms", (node) => terms.show(node)),
      ),
    );
  }
  return all;
}

/** @param {Page} page */
function start(page) {
  /** @type {Map<string, HTMLElement>} */
  const built = new Map();
  const turnTo = () => {
    const name = [...all.keys()].find((own) => `#${own}` === location.hash) ?? [...all.keys()][0];
    if (!built.has(name)) {
      const section = make("section", { "aria-label": name }, all.get(name)?.());
      built.set(name, section);
      document.querySelector("main")?.append(section);
    }
    built.forEach((section, own) => (section.hidden = own !== name));
    for (const link of links) link.ariaCurrent = link.textContent === name ? "page" : null;
  };
  const go = (/** @type {string} */ name) => {
    location.hash = name;
    turnTo();
  };
  const all = views(page, go);
  const links = all.size > 1 ? [...all.keys()].map((name) => make("a", { href: `#${name}` }, name)) : [];
  document.querySelector("nav")?.append(...links);
  document.querySelector(".waiting")?.remove();
  addEventListener("hashchange", turnTo);
  turnTo();
}

start(await unpacked());
