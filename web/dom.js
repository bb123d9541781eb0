// Builds elements. Strings become text nodes, so the user's text is never read as markup.

/** @typedef {Element | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} act
 * @param {Child[]} children
 */
export function button(attributes, act, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

/** @param {Child[]} children */
export function soft(...children) {
  return make("p", { class: "soft" }, ...children);
}

/** @param {string} colour */
export function dot(colour) {
  return make("span", { class: "dot", style: `background: ${colour}` });
}

/** @param {string} text Its lines are paragraphs. */
export function prose(text) {
  return make("div", { class: "prose" }, ...text.split("\n").map((line) => make("p", {}, line)));
}

/** @param {number} value */
export function formatted(value) {
  if (Number.isInteger(value)) return value.toLocaleString("en");
  return Math.abs(value) < 1e-4 ? value.toExponential(2) : value.toLocaleString("en", { maximumSignificantDigits: 4 });
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Fills `list` with the first items, and gives a button that adds more.
 * @template T
 * @param {Element} list
 * @param {T[]} items
 * @param {number} step
 * @param {(item: T) => Element} row
 */
export function inSteps(list, items, step, row) {
  const add = (/** @type {number} */ count) => {
    list.append(...items.slice(list.childElementCount, list.childElementCount + count).map(row));
    more.textContent = `Show more (${formatted(items.length - list.childElementCount)} left)`;
    more.hidden = list.childElementCount === items.length;
  };
  const more = button({ class: "button" }, () => add(5 * step));
  list.replaceChildren();
  add(step);
  return more;
}
