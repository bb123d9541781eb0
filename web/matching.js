// Which cases some typed words mean. It knows nothing of the page.

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {number | null} year
 * @property {string[]} citations
 * @property {string[]} others Further words that find it, such as its court.
 */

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

/** @type {WeakMap<Candidate[], string[]>} Folding every name would be too slow for each typed letter. */
const folds = new WeakMap();

/**
 * The places of the candidates that have a word starting with each word of `query`. Those with the whole words come
 * first; otherwise the order is kept.
 * @param {string} query
 * @param {Candidate[]} candidates
 */
export function matches(query, candidates) {
  const words = folded(query).split(" ").filter(Boolean);
  if (words.length === 0) return [...candidates.keys()];
  const texts =
    folds.get(candidates) ??
    candidates.map(
      ({ name, year, citations, others }) => ` ${folded([name, year, ...citations, ...others].join(" | "))} `,
    );
  folds.set(candidates, texts);
  const found = [...texts.keys()].filter((place) => words.every((word) => texts[place].includes(` ${word}`)));
  const isExact = (/** @type {number} */ place) => Number(texts[place].includes(` ${words.join(" ")} `));
  return found.sort((a, b) => isExact(b) - isExact(a));
}
