// What the drawing shows and leaves out, in words. The page and a saved picture say the same.

import { counted, formatted } from "./dom.js";
/** @import { Graph } from "./graph.js" */

/**
 * What the sizes and shapes mean.
 * @param {Graph} graph
 */
export function keyText({ nodes, network, isCited }) {
  const size = network.noun === "term" ? "in more sentences" : isCited ? "cited by more" : "more links to it";
  return [
    `Larger: ${size}${network.years.length > 0 ? ", over all the years" : ""}.`,
    network.groups.length > 0 && "Colours: communities, estimated from the links. Small ones are grey.",
    nodes.some((node) => node.kind === "recital") && "Square: a recital.",
    nodes.some((node) => node.hollow) && "Hollow: cited, but not read.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * How much the filters leave, and what the page lacks.
 * @param {Graph} graph
 */
export function statusText(graph) {
  const { network, year, group } = graph;
  const edge = graph.isOfCitations ? "citation" : "link";
  const counts = `${counted(graph.nodeCount, network.noun)} and ${counted(graph.edgeCount, edge)}`;
  return [
    `${counts}${year < Infinity ? `, up to ${year}` : ""}.`,
    group !== null && `Only the community of ${graph.groupName(group)}.`,
    graph.lacksCitations && "No citations of cases were found.",
    ...network.notes,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Says so if the screen has more edges than it paints.
 * @param {Graph} graph
 * @param {number | null} chosen
 * @param {{inLayer: number, atNode: number}} most
 */
export function sampleText(graph, chosen, most) {
  const isSampled = graph.network.layers.some((layer, at) => layer.shown && graph.layerCounts[at] > most.inLayer);
  if (chosen !== null && graph.shownLinks(chosen).length > most.atNode)
    return ` Only ${formatted(most.atNode)} of its own lines are drawn.`;
  return isSampled ? ` Of more than ${formatted(most.inLayer)} lines in view, a sample is drawn.` : "";
}
