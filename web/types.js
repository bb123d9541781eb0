// The JSON that src/write/page writes. This file holds types only, and is not part of the page.

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {Overview | null} overview
 * @property {Network} network
 * @property {Network | null} terms
 * @property {[name: string, values: number[]][]} measures
 * @property {boolean} paths_are_sampled
 * @property {Record<string, string>} short_forms
 */

/**
 * @typedef {object} Overview
 * @property {[count: number, noun: string][]} figures
 * @property {[item: string, value: string][]} facts
 * @property {string[]} unreadable
 * @property {string[]} passed_over
 */

/**
 * Nodes are named by their place in `nodes`, and quotes by theirs in `quotes`.
 * @typedef {object} Network
 * @property {string} noun
 * @property {string[]} notes
 * @property {Node[]} nodes
 * @property {[x: number, y: number, radius: number][]} circles
 * @property {Layer[]} layers
 * @property {{name: string[], size: number, leaders: number[]}[]} groups
 * @property {string[]} colours
 * @property {number[]} years
 * @property {[text: string, opinion: string][]} quotes
 * @property {[node: number, place: [x: number, y: number, font: number, width: number]][]} cloud
 */

/**
 * @typedef {object} Node
 * @property {string} id
 * @property {string} label
 * @property {number | null} year
 * @property {string[]} citations
 * @property {string[]} facts Its court and then its date, as far as they are known.
 * @property {string} kind
 * @property {string} text
 * @property {Warning | null} warning
 * @property {boolean} hollow
 * @property {number} count
 * @property {number} group
 * @property {number[]} ranks
 * @property {[node: number, score: number, quote: number | null][]} similar
 */

/**
 * That a case was overruled.
 * @typedef {object} Warning
 * @property {boolean} reported Whether the source only says that another decision did it.
 * @property {number | null} source
 * @property {string} name
 * @property {number | null} year
 * @property {number | null} quote
 */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {boolean} directed
 * @property {boolean} shown
 * @property {string} colour
 * @property {number[]} dashes
 * @property {number[]} sources
 * @property {number[]} targets
 * @property {number[]} weights Empty if the layer has none.
 * @property {(number | null)[]} quotes
 */

/**
 * An edge, as one of its ends sees it.
 * @typedef {{other: number, layer: Layer, edge: number, isIncoming: boolean}} Link
 */

/** @typedef {(node: number) => void} Choose */

/**
 * One tab of the page. `restore` shows the place that the address names.
 * @typedef {{element: Element, restore?: (settings: URLSearchParams) => void}} View
 */

export {};
