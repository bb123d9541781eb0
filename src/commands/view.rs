//! Builds the network that the options choose, and cuts it.

use std::borrow::Cow;

use super::counted;
use super::input::{Content, Input};
use crate::cite::treatment::Treatment;
use crate::corpus::{Corpus, Draft};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};
use crate::network::parts::{self, PartLevel, Reason, Reasons};
use crate::network::{
    self, Baskets, Directory, Evidence, Group, LeftOut, MORE_THAN_THREE, Network, Node, NodeKind, Subject, TermIndex,
    TermWeight,
};
use crate::progress::{Progress, Silent};
use crate::read::natural_order;
use crate::similar::Collection;
use crate::store::Keeper;

/// The stems that two parts share, or the links that two stems share, to get an edge, unless the user decides.
const MORE_THAN_ONE: u32 = 2;

/// What an edge means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum NetworkKind {
    /// One case cites another
    Citations,
    /// Two cases are cited together
    Cocitation,
    /// Two cases cite the same authority
    Coupling,
    /// A case cites a provision, which is part of an act
    Statutes,
    /// Two provisions are cited together
    Costatutes,
    /// Two stems share sentences
    Terms,
    /// One part of an act cites another, shares its terms, or defines them
    Parts,
    /// One act cites another
    Acts,
}

/// What two stems share in a term network.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TermUnit {
    /// A sentence
    #[value(alias = "sentences")]
    Sentence,
    /// A recital, an article or an annex; with --level paragraph, a paragraph
    #[value(alias = "parts")]
    Part,
}

/// Which network to work on.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkOptions {
    /// What an edge means [default: parts if the sources are all acts, else citations]
    #[arg(long = "network", value_name = "KIND", value_enum)]
    pub kind: Option<NetworkKind>,
    /// The finest parts of an act that count by themselves [default: article]
    #[arg(long, value_enum)]
    pub level: Option<PartLevel>,
    /// What two stems share in a term network [default: sentence]
    #[arg(long, value_enum)]
    pub unit: Option<TermUnit>,
    /// The least that two nodes share to get an edge [default: 4 sentences for terms, 2 stems for parts, 1 case otherwise]
    #[arg(long, value_name = "N")]
    pub min_shared: Option<u32>,
    /// In co-citation, leave out the cases that cite more than N; in coupling, the authorities that more than N cite [default: only as a large network needs]
    #[arg(long, value_name = "N")]
    pub max_group: Option<usize>,
    /// What a term edge weighs
    #[arg(long, value_enum, default_value_t)]
    pub weight: TermWeight,
    /// Keep these layers only
    #[arg(long = "layer", value_name = "NAME,…", value_delimiter = ',')]
    pub layers: Vec<String>,
    /// Keep one node, by its id, citation or name, and those near it
    #[arg(long, value_name = "CASE")]
    pub around: Option<String>,
    /// How many edges away from --around to go [default: 1]
    #[arg(long, value_name = "N", requires = "around")]
    pub depth: Option<usize>,
    /// Leave out the cases that are cited but not among the documents
    #[arg(long)]
    pub held_only: bool,
    /// Ignore the direction of edges
    #[arg(long)]
    pub undirected: bool,
    /// Let measures weigh a citation by its number of mentions
    #[arg(long, conflicts_with = "unweighted")]
    pub weighted: bool,
    /// Ignore all weights
    #[arg(long)]
    pub unweighted: bool,
}

impl NetworkOptions {
    /// The network that was asked for, or else the one that suits `input`.
    pub(super) fn kind_for(&self, input: &Input) -> NetworkKind {
        let is_of_acts = |corpus: &Corpus| corpus.act_count() == corpus.entries().len();
        let is_of_parts = input.links.is_some() || input.corpus().is_some_and(is_of_acts);
        self.kind.unwrap_or(if is_of_parts { NetworkKind::Parts } else { NetworkKind::Citations })
    }
}

/// A network as the options have it.
pub(super) struct View<'i> {
    pub input: &'i Input,
    pub network: Network,
    /// The node of `--around`.
    pub centre: Option<NodeId>,
    /// The sentences behind each layer of a term network.
    pub terms: Vec<(String, TermIndex)>,
    /// Why a network of parts or of acts has its edges.
    pub reasons: Option<Reasons>,
    /// The citing cases behind a co-citation network, before any cut.
    pub baskets: Option<Baskets>,
    /// It keeps what follows from this network, if that is made of a corpus file and the options alone.
    pub keeper: Keeper,
    /// The corpus, if it keeps derived data and the nodes are its authorities, all and in order.
    every_case: Option<&'i Corpus>,
}

impl<'i> View<'i> {
    pub fn new(input: &'i Input, options: &NetworkOptions, progress: &dyn Progress) -> Result<Self> {
        let mut view = whole(input, options, progress)?;
        if !options.layers.is_empty() && view.network.layers.layers().iter().all(|layer| layer.graph.edge_count() == 0)
        {
            progress.note(&format!("--layer {} has no edges.", options.layers.join(",")));
        }
        if options.held_only {
            view.network = view.network.filter(|node| !node.is_only_cited);
        }
        if let Some(query) = &options.around {
            let centre = view.find(query)?;
            let near = view.network.layers.flatten().around(centre, options.depth.unwrap_or(1));
            view.centre = Some(near.partition_point(|&node| node < centre) as NodeId);
            view.network = view.network.among(&near);
        }
        if options.unweighted {
            view.network.map_layers(Graph::to_unweighted);
        }
        if options.undirected {
            view.network.map_layers(Graph::to_undirected);
        }
        view.network.measures_use_weights =
            (view.network.measures_use_weights || options.weighted) && !options.unweighted;
        let kind = options.kind_for(input);
        if let Some(corpus) = input.corpus().filter(|own| own.keeper().is_keeping() && input.links.is_none()) {
            view.keeper = corpus.keeper().given(NetworkOptions { kind: Some(kind), ..options.clone() });
            let is_whole = kind == NetworkKind::Citations && !options.held_only && options.around.is_none();
            view.every_case = is_whole.then_some(corpus);
        }
        Ok(view)
    }

    /// The graph that measures see, for a job that looks at few of its edges.
    pub fn graph_to_browse(&self, progress: &dyn Progress) -> Cow<'_, Graph> {
        match self.every_case {
            Some(_) => {
                Cow::Owned(self.keeper.kept("graph", progress, || self.network.graph().into_owned().with_incoming()))
            }
            None => self.network.graph(),
        }
    }

    /// The nodes and `drafts`, to be searched.
    pub fn collection<'v>(&'v self, drafts: &'v [Draft], progress: &dyn Progress) -> Collection<'v> {
        let collection = match self.every_case {
            Some(corpus) => Collection::of_every_case(self.graph_to_browse(progress), corpus, drafts),
            None => Collection::new(&self.network, self.input.corpus(), drafts),
        };
        collection.kept_by(self.keeper.clone())
    }

    /// Why a layer of parts or of acts has this edge.
    pub fn reason(&self, source: NodeId, target: NodeId, layer: &str) -> Option<&Reason> {
        self.reasons.as_ref()?.between(&self.network.node(source).id, &self.network.node(target).id, layer)
    }

    /// Whether it keeps the sentences behind its edges, as networks of terms, parts and acts do.
    pub fn has_evidence(&self) -> bool {
        self.reasons.is_some() || !self.terms.is_empty()
    }

    /// The sentence that it keeps for an edge.
    pub fn evidence(&self, source: NodeId, target: NodeId, layer: &str) -> Option<Evidence> {
        match self.terms.iter().find(|own| own.0 == layer) {
            Some((_, terms)) => terms.evidence(&self.network.node(source).id, &self.network.node(target).id),
            None => self.reason(source, target, layer)?.evidence.clone(),
        }
    }

    /// Puts the nodes in an order that their ids decide.
    ///
    /// Communities, folds and walks depend on the order, and the order as read depends on the future: a node whose only
    /// edges come later is among the linked nodes, and not after them.
    pub fn in_order_of_id(self) -> Self {
        let mut order: Vec<NodeId> = (0..self.network.nodes.len() as NodeId).collect();
        order.sort_by(|&a, &b| {
            let [a, b] = [a, b].map(|node| self.network.node(node));
            (a.kind, a.is_only_cited).cmp(&(b.kind, b.is_only_cited)).then_with(|| natural_order(&a.id, &b.id))
        });
        Self { network: self.network.among(&order), centre: None, keeper: Keeper::default(), every_case: None, ..self }
    }

    /// The node that a user means. The id of any of a case's documents will do.
    pub fn find(&self, query: &str) -> Result<NodeId> {
        let acts = self.input.corpus().filter(|_| self.network.subject == Subject::Parts);
        let holder = acts.and_then(|corpus| parts::holder_id(corpus, query));
        let query = holder.as_deref().unwrap_or(query);
        let corpus = self.input.corpus().filter(|_| matches!(self.network.subject, Subject::Cases | Subject::Statutes));
        let case = corpus.and_then(|corpus| {
            let entry = &corpus.entries()[corpus.document(query)?];
            Some(corpus.authorities()[entry.case as usize].id.as_str())
        });
        let directory =
            self.every_case.map(|own| own.keeper().kept("directory", &Silent, || Directory::new(&self.network)));
        self.network.find_by(directory.as_ref(), case.unwrap_or(query)).map_err(|error| {
            match (error, self.input.as_of) {
                (Error::Lookup { problem, candidates }, Some(date)) => {
                    Error::Lookup { problem: format!("as of {date}, {problem}"), candidates }
                }
                (Error::Lookup { problem, candidates }, _) if self.lacks_paragraphs(query) => Error::Lookup {
                    problem: format!("paragraphs are nodes only with --level paragraph, so {problem}"),
                    candidates,
                },
                (error, _) => error,
            }
        })
    }

    fn lacks_paragraphs(&self, query: &str) -> bool {
        let mut layers = self.network.layers.layers().iter().chain(self.network.layers.unselected());
        self.network.subject == Subject::Parts
            && layers.all(|layer| layer.name != parts::PART_OF)
            && query.rsplit_once('.').is_some_and(|(article, _)| self.network.find(article).is_ok())
    }
}

fn whole<'i>(input: &'i Input, options: &NetworkOptions, progress: &dyn Progress) -> Result<View<'i>> {
    let kind = options.kind_for(input);
    check(kind, options, input.links.is_some())?;
    let act_count = input.corpus().map_or(0, Corpus::act_count);
    if options.kind.is_none() && kind == NetworkKind::Citations && act_count > 0 {
        let acts = counted(act_count, "act");
        progress.note(&format!("This is the network of citations; for the parts of the {acts}, use --network parts."));
    }
    let cited = || {
        let mut network = match &input.content {
            Content::Corpus(corpus) => network::citations(corpus, progress),
            Content::Graph(graph) => Network::listed(graph),
        };
        if !input.attributes.is_empty() {
            network.annotate(&input.attributes);
        }
        if let Some(date) = input.as_of {
            network = until(&network, date, progress)?;
        }
        select_layers(network, &options.layers)
    };
    let statutes = |job: &str| -> Result<Network> {
        let mut network = network::statutes(input.corpus_for(job)?, progress);
        if !input.attributes.is_empty() {
            network.annotate(&input.attributes);
        }
        Ok(network)
    };
    let min_shared = options.min_shared.unwrap_or(1);
    let view = |network| View {
        input,
        network,
        centre: None,
        terms: Vec::new(),
        reasons: None,
        baskets: None,
        keeper: Keeper::default(),
        every_case: None,
    };
    let with_reasons = |(mut network, reasons): (Network, Reasons)| -> Result<View<'i>> {
        if !input.attributes.is_empty() {
            network.annotate(&input.attributes);
        }
        Ok(View { reasons: Some(reasons), ..view(select_layers(network, &options.layers)?) })
    };
    let level = options.level.unwrap_or_default();
    let cited_together = |cited: Network| -> Result<View<'i>> {
        let cited = without_large_groups(cited, Group::Cited, options, progress);
        Ok(View { baskets: Some(Baskets::new(&cited)), ..view(network::cocitation(cited, min_shared, progress)?) })
    };
    Ok(match kind {
        NetworkKind::Citations => view(cited()?),
        NetworkKind::Cocitation => cited_together(cited()?)?,
        // Nothing is known of what a case cites unless the corpus holds it.
        NetworkKind::Coupling => {
            let cited = without_large_groups(cited()?, Group::Citing, options, progress);
            view(network::coupling(cited, min_shared, progress)?.filter(|node| !node.is_only_cited))
        }
        NetworkKind::Statutes => view(select_layers(statutes("--network statutes")?, &options.layers)?),
        NetworkKind::Costatutes => {
            let all = cited_together(select_layers(statutes("--network costatutes")?, &["cites".into()])?)?;
            let provisions = all.network.filter(|node| node.kind == NodeKind::Provision);
            View { network: select_layers(provisions, &options.layers)?, ..all }
        }
        NetworkKind::Terms => match &input.links {
            Some(links) => {
                let terms = links.terms(input.acts_for("--links", progress)?, progress)?;
                let network = network::term_layers(
                    &terms,
                    options.min_shared.unwrap_or(MORE_THAN_ONE),
                    options.weight,
                    progress,
                )?;
                View { terms, ..view(select_layers(network, &options.layers)?) }
            }
            None => {
                let index = if options.unit == Some(TermUnit::Part) {
                    parts::terms_by_part(input.acts_for("--unit part", progress)?, level, progress)
                } else {
                    TermIndex::of_corpus(input.corpus_for("--network terms")?, progress)
                };
                let network = index.network(options.min_shared.unwrap_or(MORE_THAN_THREE), options.weight, progress)?;
                View { terms: vec![(TermIndex::LAYER.into(), index)], ..view(select_layers(network, &options.layers)?) }
            }
        },
        NetworkKind::Parts => {
            let corpus =
                input.acts_for(if options.kind.is_some() { "--network parts" } else { "--links" }, progress)?;
            let min_shared = options.min_shared.unwrap_or(MORE_THAN_ONE);
            with_reasons(parts::parts(corpus, level, min_shared, input.links.as_ref(), progress)?)?
        }
        NetworkKind::Acts => with_reasons(parts::acts(input.acts_for("--network acts", progress)?, progress))?,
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
             square; --max-group {largest} keeps all."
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
        return Err(Error::Usage("no node has a date; give dates with --nodes".into()));
    }
    if has_undated {
        progress.note(&format!("Left out {undated} with no date, or one too coarse to place."));
    }
    let early = network.filter(|node| is_early(node) == Some(true));
    if early.nodes.is_empty() { Err(Error::NoResult(format!("no node is dated {date} or earlier"))) } else { Ok(early) }
}

/// An option that would do nothing is refused, so that nobody believes that it did something.
fn check(kind: NetworkKind, options: &NetworkOptions, has_links: bool) -> Result<()> {
    let (is_of_parts, is_of_terms) = (kind == NetworkKind::Parts, kind == NetworkKind::Terms);
    let is_by_part = options.unit == Some(TermUnit::Part) && !has_links;
    let has_groups = matches!(kind, NetworkKind::Cocitation | NetworkKind::Costatutes | NetworkKind::Coupling);
    let problem = match (kind, options.min_shared, options.weight) {
        (_, Some(0), _) => "--min-shared must be at least 1",
        (NetworkKind::Citations | NetworkKind::Statutes | NetworkKind::Acts, Some(_), _) => {
            "--min-shared needs --network terms, parts, cocitation, costatutes or coupling"
        }
        (kind, _, TermWeight::Npmi) if kind != NetworkKind::Terms => "--weight npmi needs --network terms",
        _ if options.max_group.is_some() && !has_groups => {
            "--max-group needs --network cocitation, costatutes or coupling"
        }
        _ if options.unit.is_some() && !is_of_terms => "--unit needs --network terms",
        _ if has_links && !is_of_parts && !is_of_terms => "--links needs --network parts or terms",
        _ if has_links && options.unit == Some(TermUnit::Sentence) => "--links joins parts, so it needs --unit part",
        _ if options.level.is_some() && !is_of_parts && !is_by_part => {
            "--level needs --network parts, or --network terms --unit part without --links"
        }
        _ => return Ok(()),
    };
    Err(Error::Usage(problem.into()))
}

fn select_layers(network: Network, wanted: &[String]) -> Result<Network> {
    if wanted.is_empty() {
        return Ok(network);
    }
    let names: Vec<&str> = network.layers.layers().iter().map(|layer| layer.name.as_str()).collect();
    // A treatment that these documents never give is an empty layer, not a mistake.
    let is_treatment = |name: &str| {
        names.contains(&Treatment::Cited.as_str())
            && network.subject == Subject::Cases
            && Treatment::named(name).is_some()
    };
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str()) && !is_treatment(name)) {
        return Err(Error::Usage(format!(
            "--layer: there is no layer \"{unknown}\"; the layers are {}",
            names.join(", ")
        )));
    }
    let mut layers = network.layers.layers().to_vec();
    for name in wanted {
        if layers.iter().all(|layer| layer.name != *name) {
            layers.push(Layer {
                name: name.clone(),
                graph: Graph::from_edges(network.nodes.len(), Direction::Directed, []),
            });
        }
    }
    let layers = Multilayer::new(network.nodes.len(), layers).select(|name| wanted.iter().any(|own| own == name));
    Ok(Network { layers, ..network })
}
