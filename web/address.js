// The reader's place, as the address holds it: "#Network?case=betts-v-brady&year=1950".

/** @typedef {Record<string, string | string[] | null>} Settings An empty one is left out. */

export function currentPlace() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, settings: new URLSearchParams(query.join("?")) };
}

/** @param {string} view @param {Settings} settings */
function addressOf(view, settings) {
  const pairs = Object.entries(settings).flatMap(([name, values]) => [values ?? []].flat().map((own) => [name, own]));
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value !== "")));
  return `#${view}${query && "?"}${query}`;
}

/**
 * Records a step that Back undoes, such as opening a case.
 * @param {string} view @param {Settings} settings
 */
export function pushPlace(view, settings) {
  const address = addressOf(view, settings);
  if (address !== location.hash) history.pushState(null, "", address);
}

/**
 * Records a change that is too small to be a step, such as a typed letter.
 * @param {string} view @param {Settings} settings
 */
export function replacePlace(view, settings) {
  history.replaceState(null, "", addressOf(view, settings));
}
