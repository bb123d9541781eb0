// Finds nodes by any words of their name, year or citations.

/** @import { Graph } from "./graph.js" */

/**
 * Lower case, without accents or punctuation, so that "367 us 643" finds "367 U.S. 643".
 * @param {string} text
 */
function folded(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/\b(vs|versus)\b/g, "v");
  const words = plain.replace(/\b(\w)\. ?(?=\w\.)/g, "$1").replace(/[^\p{L}\p{N}]+/gu, " ");
  // Where no spaces part the words, one may start at any character.
  return words.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
}

/** @type {WeakMap<Graph, string[]>} */
const folds = new WeakMap();

/**
 * The nodes that have a word starting with each word of `query`: whole words first, and then by size.
 * @param {Graph} graph
 * @param {string} query
 */
export function matches(graph, query) {
  const words = folded(query).split(" ").filter(Boolean);
  if (words.length === 0) return graph.order;
  const texts =
    folds.get(graph) ?? graph.nodes.map((own) => ` ${folded([own.label, own.id, ...own.facts].join(" | "))} `);
  folds.set(graph, texts);
  const found = graph.order.filter((node) => words.every((word) => texts[node].includes(` ${word}`)));
  const isExact = (/** @type {number} */ node) => Number(texts[node].includes(` ${words.join(" ")} `));
  return found.sort((a, b) => isExact(b) - isExact(a));
}
