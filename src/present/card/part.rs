//! The card of a part of an act.

use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::{Layer, NodeId};
use crate::network::View;
use crate::network::parts::CITES;
use crate::text::one_line;
use crate::write::{Card, CardEntry, Relation};

/// So many characters of a part's text are on its card.
const OPENING: usize = 300;

/// A part's opening words, what cites it, what it cites, and its edges in the other layers.
pub(super) fn card(view: &View<'_>, corpus: &Corpus, part: NodeId) -> Result<Card> {
    let node = view.network.node(part);
    let mut facts = vec![("kind", node.kind.as_str().to_owned())];
    if let Some(place) = node.part {
        let prose = place.prose(corpus)?;
        let text = one_line(&Vec::from_iter(prose.sentences.iter().map(|span| &prose.text[span.clone()])).join(" "));
        let opening = text.char_indices().nth(OPENING).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]));
        facts.push(("document", corpus.entries()[place.document()].metadata.origin.display().to_string()));
        facts.push(("text", opening));
    }
    let mut entries = Vec::new();
    for Layer { name, graph } in view.network.layers.layers() {
        let sides = match (name == CITES, graph.is_directed()) {
            (true, _) => vec![Relation::CitedBy, Relation::Cites],
            (_, true) => vec![Relation::LinkedFrom, Relation::LinksTo],
            (_, false) => vec![Relation::SharesTerms],
        };
        for relation in sides {
            let is_incoming = matches!(relation, Relation::CitedBy | Relation::LinkedFrom);
            let mut others =
                Vec::from_iter(if is_incoming { graph.incoming() } else { graph.outgoing() }.weighted(part));
            others.sort_by(|a, b| b.1.total_cmp(&a.1));
            for (other, _) in others {
                let (source, target) = if is_incoming { (other, part) } else { (part, other) };
                let reason = view.reason(source, target, name).cloned().unwrap_or_default();
                let quoted = match &reason.evidence {
                    Some(evidence) => one_line(&corpus.text(evidence.document)?[evidence.sentence.clone()]),
                    None => String::new(),
                };
                entries.push(CardEntry {
                    relation,
                    id: view.network.node(other).id.clone(),
                    label: view.network.node(other).label().to_owned(),
                    treatment: name.clone(),
                    opinion: "",
                    place: String::new(),
                    document: reason
                        .evidence
                        .map(|evidence| corpus.entries()[evidence.document].metadata.id.clone())
                        .unwrap_or_default(),
                    sentence: if reason.terms.is_empty() { quoted } else { reason.terms.join("; ") },
                });
            }
        }
    }
    entries.sort_by_key(|entry| entry.relation);
    let caveat = "This is only what the sources show. The act may have been amended since.".into();
    Ok(Card { id: node.id.clone(), title: node.label().to_owned(), facts, entries, caveat })
}
