//! `info`: what was read, and what became of it.

use crate::cite::treatment::Treatment;
use crate::corpus::totals::{Count, Totals, act_summary};
use crate::corpus::{Entry, Library};
use crate::document::Date;
use crate::error::Result;
use crate::input::{Content, Input};
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::{Column, Table};

type Rows = Vec<(&'static str, String)>;

/// Rows of `item` and `value`: counts of documents, cases, edges and mentions, then each file that was skipped.
pub fn info(input: &Input, progress: &dyn Progress) -> Result<Table> {
    let mut rows = match NetworkOptions::default().whole_file(input) {
        Some(stored) => {
            let totals = stored.totals();
            let layers =
                Treatment::ALL.into_iter().filter(|&it| it == Treatment::Cited || totals.get(&Count::Layer(it)) > 0);
            let counts = count_rows(totals.rows(), totals.get(&Count::Edges), layers.count(), stored.period()?);
            [counts, corpus_rows(totals, &stored.acts()?, stored.duplicates()?)].concat()
        }
        None => counted_rows(input, progress)?,
    };
    rows.extend(input.skipped.unreadable.iter().map(|error| ("unreadable", error.to_string())));
    rows.extend(
        input.skipped.passed_over.iter().map(|(path, what)| ("passed over", format!("{}: {what}", path.display()))),
    );
    let (items, values): (Vec<&str>, Vec<String>) = rows.into_iter().unzip();
    Ok(Table::default().with("item", Column::text(items)).with("value", Column::Text(values)))
}

/// The same by counting, where no corpus file has kept the counts.
fn counted_rows(input: &Input, progress: &dyn Progress) -> Result<Rows> {
    let network = View::new(input, &NetworkOptions::default(), progress)?.network;
    let dates = || network.nodes.iter().filter(|node| !node.is_only_cited).filter_map(|node| node.date);
    let (edges, layers) = (network.layers.flatten().edge_count(), network.layers.layers().len());
    let rows = |counts| count_rows(counts, edges, layers, [dates().min(), dates().max()]);
    if let Content::Graph(graph) = &input.content {
        return Ok(rows(vec![("nodes", network.nodes.len()), ("self-loops dropped", graph.self_loops)]));
    }
    let corpus = input.corpus_for("info")?;
    let duplicates = corpus.probable_duplicates().into_iter().map(|(a, b)| (a.id.clone(), b.id.clone())).collect();
    Ok([rows(corpus.all_totals()?.rows()), corpus_rows(corpus.totals(), corpus.entries(), duplicates)].concat())
}

fn count_rows(counts: Vec<(&'static str, usize)>, edges: usize, layers: usize, period: [Option<Date>; 2]) -> Rows {
    let counts =
        counts.into_iter().chain([("edges", edges), ("layers", layers)]).map(|(item, it)| (item, it.to_string()));
    let dates = ["earliest date", "latest date"].into_iter().zip(period);
    counts.chain(dates.filter_map(|(item, date)| Some((item, date?.to_string())))).collect()
}

/// The jurisdictions, each act among `entries`, and each pair of probable duplicates.
fn corpus_rows(totals: &Totals, entries: &[Entry], duplicates: Vec<(String, String)>) -> Rows {
    let counts = totals.jurisdictions().map(|(jurisdiction, count)| format!("{jurisdiction:?} {count}").to_lowercase());
    let pairs = duplicates.into_iter().map(|(a, b)| ("probable duplicates", format!("{a}; {b}")));
    let acts = entries.iter().filter_map(|entry| Some(("act", act_summary(&entry.metadata)?)));
    [("jurisdictions", counts.collect::<Vec<_>>().join(", "))].into_iter().chain(acts).chain(pairs).collect()
}
