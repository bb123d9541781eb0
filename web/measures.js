// What each column of the table means.

/** These are worked out from shortest paths, of which a large network has too many to follow. */
export const OF_PATHS = ["betweenness", "closeness", "harmonic"];

/**
 * @param {boolean} isOfCitations
 * @returns {Record<string, string>}
 */
export function meanings(isOfCitations) {
  const [cites, cited] = isOfCitations ? ["cites", "cite"] : ["links to", "link to"];
  return {
    community: "A group with more links inside it than to the rest, as estimated from the links.",
    pagerank: `Its share of importance: high if important ones ${cited} it.`,
    in_degree: `How many others ${cited} it.`,
    out_degree: `How many others it ${cites}.`,
    degree: "How many links it has, to it and from it.",
    strength: "The sum of the weights of its links.",
    betweenness: "How often it lies on the shortest chain of links between two others.",
    closeness: "How short, on average, the chains of links are that join it to others.",
    harmonic: "Like closeness, but each near neighbour counts for much and each far one for little.",
    authority: `High if good hubs ${cited} it.`,
    hub: `High if it ${cites} good authorities.`,
  };
}
