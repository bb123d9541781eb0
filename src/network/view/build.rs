//! Builds each kind of network, with the layers and up to the date that were asked for.

use super::View;
use super::cases::CaseChoice;
use super::options::{NetworkKind, NetworkOptions, TermUnit, check_kind};
use crate::corpus::totals::Count;
use crate::error::Result;
use crate::input::Input;
use crate::network::parts::{self, EdgeReasons};
use crate::network::{self, Baskets, DEFAULT_MIN_SHARED, Group, LeftOut, Network, NodeKind, TermIndex};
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
    let needs_labels =
        has_labels && kind == NetworkKind::Citations || !options.layers.is_empty() || !options.layer_weights.is_empty();
    options.check()?;
    check_kind(kind, options, input.links.is_some())?;
    let act_count = input.totals().map_or(0, |totals| totals.get(&Count::Acts));
    if options.kind.is_none() && kind == NetworkKind::Citations && act_count > 0 {
        let acts = counted(act_count, "act");
        progress.note(&format!("This is the network of citations; for the parts of the {acts}, use `network=parts`."));
    }
    let cases = CaseChoice { input, options, progress };
    let cited = || cases.citations(needs_labels)?.with_layers(&options.layers);
    let statutes = |job: &str| cases.statutes(job);
    let rules = options.vocabulary.rules(input)?;
    let min_shared = options.min_shared.unwrap_or(1);
    let view = |network| View {
        input,
        options: NetworkOptions { kind: Some(kind), ..options.clone() },
        network,
        centres: Vec::new(),
        rules: rules.clone(),
        terms: Vec::new(),
        reasons: None,
        baskets: None,
        cache: Cache::default(),
    };
    let with_reasons = |(mut network, reasons): (Network, EdgeReasons)| -> Result<View<'i>> {
        cases.annotate(&mut network);
        let network = cases.meeting_conditions(network)?;
        Ok(View { reasons: Some(reasons), ..view(network.with_layers(&options.layers)?) })
    };
    let level = options.level.unwrap_or_default();
    let cited_together = |cited: Network| -> Result<View<'i>> {
        let cited = without_large_groups(cited, Group::Cited, options, progress);
        Ok(View { baskets: Some(Baskets::new(&cited)), ..view(network::cocitation(cited, min_shared, progress)?) })
    };
    Ok(match kind {
        NetworkKind::Citations => view(cited()?),
        NetworkKind::Cocitation => {
            let (cited, is_kept) = cases.before_conditions(needs_labels)?;
            let all = cited_together(cited.with_layers(&options.layers)?)?;
            View { network: all.network.filter(is_kept), ..all }
        }
        NetworkKind::Coupling => {
            let (cited, is_kept) = cases.before_conditions(needs_labels)?;
            let cited = without_large_groups(cited.with_layers(&options.layers)?, Group::Citing, options, progress);
            // A case's citations are known only if its text was read.
            view(network::coupling(cited, min_shared, progress)?.filter(|node| !node.is_only_cited && is_kept(node)))
        }
        NetworkKind::Statutes => view(statutes("`network=statutes`")?.with_layers(&options.layers)?),
        NetworkKind::Costatutes => {
            let all = cited_together(statutes("`network=costatutes`")?.with_layers(&["cites"])?)?;
            let provisions = all.network.filter(|node| node.kind == NodeKind::Provision);
            View { network: provisions.with_layers(&options.layers)?, ..all }
        }
        NetworkKind::Terms => match &input.links {
            Some(links) => {
                let terms = links.terms(input.acts_for("`links`", progress)?, &rules, progress)?;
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
                    parts::terms_by_part(input.acts_for("`unit=part`", progress)?, level, &rules, progress)?
                } else {
                    let corpus = input.corpus_for("`network=terms`")?;
                    match cases.documents(corpus)? {
                        None if options.vocabulary.is_usual() => TermIndex::of_corpus(corpus, progress)?,
                        chosen => {
                            let documents = chosen.unwrap_or_else(|| corpus.distinct_documents());
                            TermIndex::by_rules(corpus, &documents, &rules, progress)?
                        }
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
