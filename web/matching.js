// Which cases some typed words mean. It knows nothing of the page.

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {number | null} year
 * @property {string[]} citations
 * @property {string[]} others Further words that find it, such as its court.
 */

/** @typedef {Record<string, string>} ShortForms By a word or two, the form that all their usual spellings share. */

/** Letters that Unicode does not take apart. */
const LETTERS = new Map(Object.entries({ ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae" }));

/** The US Reports that came before each reporter's first volume. */
const NOMINATIVE = new Map(Object.entries({ dall: 0, cranch: 4, wheat: 13, pet: 25, how: 41, black: 65, wall: 67 }));

/** A page further than this from a case's first is more likely in one that the page lacks. */
const USUAL_PAGES = 80;

/**
 * Words in lower case, without accents or punctuation. Initials make one word, so "U. S." is "us".
 * @param {string} text
 */
function folded(text) {
  return (
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’]/gu, "")
      .replace(/[łøđıßæ]/g, (letter) => LETTERS.get(letter) ?? letter)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .replace(/(?<=(?:^| )[a-uw-z]) (?=[a-uw-z](?: |$))/g, "")
      .replace(/\b(\d+) ([a-z]+)(?= \d)/g, (all, volume, reporter) =>
        NOMINATIVE.has(reporter) ? `${Number(NOMINATIVE.get(reporter)) + Number(volume)} us` : all,
      )
      // Where no spaces part the words, one may start at any character.
      .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ")
      .split(" ")
      .filter(Boolean)
  );
}

/**
 * Each word, or pair of words, with its short form.
 * @param {string[]} words @param {ShortForms} forms
 */
function withShortForms(words, forms) {
  const units = [];
  for (let place = 0; place < words.length; place++) {
    const word = Object.hasOwn(forms, `${words[place]} ${words[place + 1]}`)
      ? `${words[place]} ${words[++place]}`
      : words[place];
    units.push({ word, short: Object.hasOwn(forms, word) ? forms[word] : word });
  }
  return units;
}

/** @type {WeakMap<Candidate[], string[]>} Folding every name would be too slow for each typed letter. */
const folds = new WeakMap();

/**
 * The places of the candidates that have a word starting with each word of `query`, or its short form. Those with the
 * whole words come first; otherwise the order is kept. Failing any, it is the case that has the page cited.
 * @param {string} query @param {Candidate[]} candidates @param {ShortForms} forms
 */
export function matches(query, candidates, forms) {
  const words = folded(query);
  if (words.length === 0) return [...candidates.keys()];
  const texts =
    folds.get(candidates) ??
    candidates.map(({ name, year, citations, others }) => {
      const own = folded([name, year, ...citations, ...others].join(" | "));
      return ` ${[...own, ...withShortForms(own, forms).map((unit) => unit.short)].join(" ")} `;
    });
  folds.set(candidates, texts);
  const all = withShortForms(words, forms);
  const units = all.some((unit) => unit.short) ? all : words.map((word) => ({ word, short: word }));
  const fits = (/** @type {string} */ text) =>
    units.every(({ word, short }) => !short || text.includes(` ${word}`) || text.includes(` ${short} `));
  const found = [...texts.keys()].filter((place) => fits(texts[place]));
  const isExact = (/** @type {number} */ place) => Number(texts[place].includes(` ${words.join(" ")} `));
  return found.length > 0 ? found.sort((a, b) => isExact(b) - isExact(a)) : atPage(words, texts);
}

/**
 * The last candidate that starts at or shortly before the page that some words cite, if they have no other's name.
 * @param {string[]} words @param {string[]} texts
 */
function atPage(words, texts) {
  const [, name, volume, page] = /^(\D*)(\d+ [a-z][a-z\d ]*?) (?:at )?(\d+)(?: |$)/.exec(words.join(" ")) ?? [];
  if (!volume) return [];
  const [citation, party] = [new RegExp(` ${volume} (\\d+) `), name.split(" ")[0]];
  const gaps = texts.map((text) => (text.includes(` ${party}`) ? Number(page) - Number(citation.exec(text)?.[1]) : -1));
  const near = [...gaps.keys()].filter((place) => gaps[place] >= 0 && gaps[place] <= USUAL_PAGES);
  return near.sort((a, b) => gaps[a] - gaps[b]).slice(0, 1);
}
