// Unpacks the data, and shows the view that the address names.

import { currentPlace, pushPlace } from "./address.js";
import { cloud } from "./cloud.js";
import { make } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Graph } from "./graph.js";
import { overview } from "./overview.js";
import { reader } from "./reader.js";
import { table } from "./table.js";
/** @import { Settings } from "./address.js" */
/** @import { Page, View } from "./types.js" */

/** @returns {Promise<Page>} */
async function unpacked() {
  const packed = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let place = 0; place < packed.length; place++) bytes[place] = packed.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {Page} page
 * @param {(view: string, settings: Settings) => void} go
 * @returns {Map<string, () => View>} What builds each view, by its name.
 */
function views(page, go) {
  const [graph, read] = [new Graph(page.network, page.short_forms), page.overview];
  /** @type {Map<string, () => View>} */
  const all = new Map();
  const opener = (/** @type {string} */ view, /** @type {Graph} */ own) => (/** @type {number} */ node) =>
    go(view, { [own.network.noun]: own.nodes[node].id });
  const choose = opener("Network", graph);
  const chooseGroup = (/** @type {number} */ group) => go("Network", { community: String(group + 1) });
  if (read) all.set("Overview", () => ({ element: overview(read, graph, choose, chooseGroup) }));
  all.set("Network", () => new Explorer("Network", graph));
  if (read && graph.nodes.some((node) => node.kind === "recital" && node.text))
    all.set("Recitals", () => reader(graph));
  if (read) all.set("Table", () => table(page, graph, choose));
  if (page.terms) {
    const terms = new Graph(page.terms, {});
    all.set("Terms", () => new Explorer("Terms", terms));
    all.set("Cloud", () => ({ element: cloud(terms, opener("Terms", terms)) }));
  }
  return all;
}

/** @param {Page} page */
function start(page) {
  /** @type {Map<string, {section: HTMLElement, view: View}>} */
  const built = new Map();
  const all = views(page, (view, settings) => {
    keepPlace();
    pushPlace(view, settings);
    turnTo();
  });
  const turnTo = () => {
    const place = currentPlace();
    const [name, build] = [...all].find(([own]) => own === place.view) ?? [...all][0];
    if (!built.has(name)) {
      const view = build();
      const section = make("section", { "aria-label": name }, view.element);
      built.set(name, { section, view });
      document.querySelector("main")?.append(section);
    }
    built.forEach(({ section }, own) => (section.hidden = own !== name));
    for (const link of links) link.setAttribute("aria-current", link.textContent === name ? "page" : "false");
    built.get(name)?.view.restore?.(place.settings);
  };
  // A view's link leads back to the place where the reader left it.
  const keepPlace = () =>
    links.find((link) => link.textContent === currentPlace().view)?.setAttribute("href", location.hash);
  const links = all.size > 1 ? [...all.keys()].map((name) => make("a", { href: `#${name}` }, name)) : [];
  for (const link of links) link.addEventListener("click", keepPlace);
  document.querySelector("nav")?.append(...links);
  document.querySelector(".waiting")?.remove();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", turnTo);
  turnTo();
}

start(await unpacked());
