//! Builds each kind of network, with the layers and up to the date that were asked for.

use super::View;
use super::options::{NetworkKind, NetworkOptions, TermUnit, check_kind};
use crate::corpus::totals::Count;
use crate::document::Date;
use crate::error::{Error, Result};
use crate::input::{Content, Input};
use crate::network::parts::{self, EdgeReasons};
use crate::network::{self, Baskets, DEFAULT_MIN_SHARED, Group, LeftOut, Network, Node, NodeKind, Subject, TermIndex};
use crate::progress::Progress;
use crate::store::Cache;
use crate::util::words::counted;

/// The default `min_shared`: the stems that two parts share, or the links that two stems share, to get an edge.
const DEFAULT_SHARED_BY_PARTS: u32 = 2;

pub(super) fn build<'i>(
    input: &'i Input,
    options: &NetworkOptions,
    has_labels: bool,
    progress: &dyn Progress,
) -> Result<View<'i>> {
    let kind = options.kind_for(input);
    let needs_labels = has_labels && kind == NetworkKind::Citations || !options.layers.is_empty();
    options.check()?;
    check_kind(kind, options, input.links.is_some())?;
    let act_count = input.totals().map_or(0, |totals| totals.get(&Count::Acts));
    if options.kind.is_none() && kind == NetworkKind::Citations && act_count > 0 {
        let acts = counted(act_count, "act");
        progress.note(&format!("This is the network of citations; for the parts of the {acts}, use `network=parts`."));
    }
    let matching = options.query()?.map(|query| input.ids_matching("`matching`", &query, progress)).transpose()?;
    if matching.as_ref().is_some_and(|ids| ids.is_empty()) {
        return Err(Error::NoResult("no case matches the query of `matching`".into()));
    }
    let cut = |network: Network| matching.as_ref().map(|ids| network.of_held(ids)).unwrap_or(network);
    let cited = || {
        let mut network = match &input.content {
            Content::Corpus(corpus) if needs_labels => network::citations(corpus, progress)?,
            Content::Corpus(corpus) => network::of_cites(corpus, &corpus.plain_cites(progress)?),
            Content::Stored(stored, _) => network::citations_in_file(stored)?.0,
            Content::Graph(graph) => Network::listed(graph),
        };
        if !input.attributes.is_empty() {
            network.annotate(&input.attributes);
        }
        if let Some(date) = input.as_of {
            network = until(&network, date, progress)?;
        }
        cut(network).with_layers(&options.layers)
    };
    let statutes = |job: &str| -> Result<Network> {
        let mut network = network::statutes(input.corpus_for(job)?, progress)?;
        if !input.attributes.is_empty() {
            network.annotate(&input.attributes);
        }
        Ok(cut(network))
    };
    let min_shared = options.min_shared.unwrap_or(1);
    let view = |network| View {
        input,
        options: NetworkOptions { kind: Some(kind), ..options.clone() },
        network,
        centre: None,
        terms: Vec::new(),
        reasons: None,
        baskets: None,
        cache: Cache::default(),
    };
    let with_reasons = |(mut network, reasons): (Network, EdgeReasons)| -> Result<View<'i>> {
        if !input.attributes.is_empty() {
            network.annotate(&input.attributes);
        }
        Ok(View { reasons: Some(reasons), ..view(network.with_layers(&options.layers)?) })
    };
    let level = options.level.unwrap_or_default();
    let cited_together = |cited: Network| -> Result<View<'i>> {
        let cited = without_large_groups(cited, Group::Cited, options, progress);
        Ok(View { baskets: Some(Baskets::new(&cited)), ..view(network::cocitation(cited, min_shared, progress)?) })
    };
    Ok(match kind {
        NetworkKind::Citations => view(cited()?),
        NetworkKind::Cocitation => cited_together(cited()?)?,
        // A case's citations are known only if its text was read.
        NetworkKind::Coupling => {
            let cited = without_large_groups(cited()?, Group::Citing, options, progress);
            view(network::coupling(cited, min_shared, progress)?.filter(|node| !node.is_only_cited))
        }
        NetworkKind::Statutes => view(statutes("`network=statutes`")?.with_layers(&options.layers)?),
        NetworkKind::Costatutes => {
            let all = cited_together(statutes("`network=costatutes`")?.with_layers(&["cites"])?)?;
            let provisions = all.network.filter(|node| node.kind == NodeKind::Provision);
            View { network: provisions.with_layers(&options.layers)?, ..all }
        }
        NetworkKind::Terms => match &input.links {
            Some(links) => {
                let terms = links.terms(input.acts_for("`links`", progress)?, progress)?;
                let network = network::term_layers(
                    &terms,
                    options.min_shared.unwrap_or(DEFAULT_SHARED_BY_PARTS),
                    options.weight,
                    progress,
                )?;
                View { terms, ..view(network.with_layers(&options.layers)?) }
            }
            None => {
                let index = if options.unit == Some(TermUnit::Part) {
                    parts::terms_by_part(input.acts_for("`unit=part`", progress)?, level, progress)?
                } else {
                    let corpus = input.corpus_for("`network=terms`")?;
                    let cases = matching.as_ref().map(|ids| corpus.held().iter().filter(|case| ids.contains(&case.id)));
                    match cases.map(|cases| Vec::from_iter(cases.flat_map(|case| &case.texts).map(|copies| copies[0])))
                    {
                        Some(documents) => TermIndex::new(corpus, &documents, progress)?,
                        None => TermIndex::of_corpus(corpus, progress)?,
                    }
                };
                let network =
                    index.network(options.min_shared.unwrap_or(DEFAULT_MIN_SHARED), options.weight, progress)?;
                View { terms: vec![(TermIndex::LAYER.into(), index)], ..view(network.with_layers(&options.layers)?) }
            }
        },
        NetworkKind::Parts => {
            let corpus =
                input.acts_for(if options.kind.is_some() { "`network=parts`" } else { "`links`" }, progress)?;
            let min_shared = options.min_shared.unwrap_or(DEFAULT_SHARED_BY_PARTS);
            with_reasons(parts::parts(corpus, level, min_shared, input.links.as_ref(), progress)?)?
        }
        NetworkKind::Acts => with_reasons(parts::acts(input.acts_for("`network=acts`", progress)?, progress)?)?,
    })
}

fn without_large_groups(
    mut cited: Network,
    group: Group,
    options: &NetworkOptions,
    progress: &dyn Progress,
) -> Network {
    if let Some(LeftOut { count, limit, largest }) =
        network::leave_out_large_groups(&mut cited, group, options.max_group)
    {
        let (nodes, way) = (counted(count, cited.subject.noun()), if group == Group::Cited { "by" } else { "of" });
        progress.note(&format!(
            "Left out the citations {way} {nodes} with more than {limit} of them, since their pairs grow with the \
             square; `max_group={largest}` keeps all."
        ));
    }
    cited
}

/// The network without what came after `date`.
fn until(network: &Network, date: Date, progress: &dyn Progress) -> Result<Network> {
    let is_early = |node: &Node| node.date?.is_by(date);
    let count = network
        .nodes
        .iter()
        .filter(|node| node.date.is_none() || !node.is_only_cited && is_early(node).is_none())
        .count();
    let (undated, has_undated) = (counted(count, network.subject.noun()), count > 0);
    if network.subject == Subject::Cases {
        // The later documents are gone, so whatever is still cited had been decided, unless its citation says otherwise.
        if has_undated {
            progress.note(&format!("Kept {undated} with no year, since a document of the time cites each."));
        }
        return Ok(network.filter(|node| is_early(node) != Some(false)));
    }
    if network.nodes.iter().all(|node| node.date.is_none()) {
        return Err(Error::Usage("no node has a date; give dates with `nodes`".into()));
    }
    if has_undated {
        progress.note(&format!("Left out {undated} with no date, or one too coarse to place."));
    }
    let early = network.filter(|node| is_early(node) == Some(true));
    if early.nodes.is_empty() { Err(Error::NoResult(format!("no node is dated {date} or earlier"))) } else { Ok(early) }
}
