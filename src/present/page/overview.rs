//! What a report has read.

use super::wording;
use crate::corpus::totals::act_summary;
use crate::error::Result;
use crate::network::Subject;
use crate::network::View;
use crate::write::page::Overview;

/// A page lists so many files of each kind, and says how many more there are.
const MAX_FILES: usize = 200;

pub(super) fn of(view: &View<'_>) -> Result<Overview> {
    let (network, skipped) = (&view.network, &view.input.skipped);
    let figure = |count: usize, noun: &str| (count, format!("{noun}{}", if count == 1 { "" } else { "s" }));
    let edge = if network.subject == Subject::Cases { "citation" } else { "link" };
    let noun = wording::noun(network);
    let corpus = view.input.corpus()?;
    let mut figures = Vec::from_iter(corpus.map(|corpus| figure(corpus.entries().len(), "document")));
    figures.extend((noun != "document").then(|| figure(network.nodes.len(), noun)));
    figures.push(figure(network.layers.flatten().edge_count(), edge));
    let mut facts = Vec::from_iter(view.input.as_of.map(|date| ("as of".to_owned(), date.to_string())));
    match corpus {
        Some(corpus) if network.subject == Subject::Parts => {
            let acts = corpus.entries().iter().filter_map(|entry| act_summary(&entry.metadata));
            facts.extend(acts.take(MAX_FILES).map(|summary| ("act".to_owned(), summary)));
        }
        Some(corpus) => {
            let counts = corpus.all_totals()?.rows().into_iter().skip(1).filter(|count| count.1 > 0);
            facts.extend(counts.map(|(item, count)| (wording::total(item, noun), count.to_string())));
        }
        None => {}
    }
    let passed_over = skipped.passed_over.iter().map(|(path, what)| format!("{}: {what}", path.display()));
    let unreadable = listed(skipped.unreadable.iter().map(ToString::to_string));
    Ok(Overview { figures, facts, unreadable, passed_over: listed(passed_over) })
}

fn listed(files: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let rest = files.len().saturating_sub(MAX_FILES);
    files.take(MAX_FILES).chain((rest > 0).then(|| format!("and {rest} more, which `lexgraph info` lists"))).collect()
}
