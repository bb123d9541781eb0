//! The commands, and their help.

use std::path::PathBuf;

use serde::Deserialize;

use super::files::{ClassifyFiles, GoldFile, LibsvmTarget, SheetOptions};
use super::output::Output;
use crate::commands::{
    AddOptions, AgreementOptions, CasesOptions, CheckOptions, CitesOptions, ClassifyOptions, ClusterOptions,
    CommunitiesOptions, CompareOptions, ConceptsOptions, EmbedOptions, EvaluateOptions, ExportOptions, FeaturesOptions,
    LayersOptions, LinksOptions, RankOptions, ReadCaseOptions, RemoveOptions, ReportOptions, SearchOptions,
    ShowOptions, SimilarOptions, Sources, SplitOptions, StatsOptions, TraceOptions,
};

#[derive(Debug, Clone, clap::Subcommand, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Write a page to explore, with tables and pictures, into a folder
    #[command(after_help = "Example:\n  lexgraph report fixtures -o out")]
    Report {
        #[serde(skip)]
        #[command(flatten)]
        sources: Sources,
        /// The folder to write into
        #[serde(default, rename = "output")]
        #[arg(short = 'o', long = "output", value_name = "DIR")]
        folder: PathBuf,
        #[serde(flatten)]
        #[command(flatten)]
        options: ReportOptions,
    },
    /// Count documents, cases and mentions, and list the files that were skipped
    #[command(after_help = "Example:\n  lexgraph info fixtures")]
    Info(Question<NoOptions>),
    /// List the cases, with each one's date, court, citations and outcome
    #[command(after_help = "Example:\n  lexgraph cases fixtures --held-only")]
    Cases(Question<CasesOptions>),
    /// List every mention of an authority, with its sentence
    #[command(after_help = "Example:\n  lexgraph cites fixtures/mapp-v-ohio.txt")]
    Cites(Question<CitesOptions>),
    /// List sentences, with their stems
    #[command(after_help = "Example:\n  lexgraph split fixtures/mapp-v-ohio.txt --into sentences")]
    Split(Question<SplitOptions>),
    /// Find the cases that have some words or phrases
    #[command(after_help = "Example:\n  lexgraph search fixtures --for \"counsel /s (poor OR indigent) NOT juvenile\"")]
    Search(Question<SearchOptions>),
    /// Show one case: who cites it and how, what it cites, and any sign that it was overruled or reversed
    #[command(after_help = "Example:\n  lexgraph show fixtures --case \"Betts v. Brady\"")]
    Show(Question<ShowOptions>),
    /// Print the text of a case, one page or paragraph of it, or its summary
    #[command(after_help = "Example:\n  lexgraph read fixtures --case Gideon --at \"para 7\"")]
    Read(Question<ReadCaseOptions>),
    /// Check a draft's citations and quotations against the sources, offline
    #[command(after_help = "Example:\n  lexgraph check fixtures --draft examples/brief.txt")]
    Check(Question<CheckOptions>),
    /// Rank cases or terms by centrality
    #[command(after_help = "Example:\n  lexgraph rank fixtures --by in_degree,pagerank,betweenness")]
    Rank(Question<RankOptions>),
    /// Describe the whole network: its density, components, diameter and more
    #[command(after_help = "Example:\n  lexgraph stats fixtures --held-only")]
    Stats(Question<StatsOptions>),
    /// Find the terms, or the pairs of terms, that set two subsets or periods apart
    #[command(after_help = "Example:\n  lexgraph compare fixtures --where \"year<1950\" --top 5")]
    Compare(Question<CompareOptions>),
    /// Group cases or terms into communities, and name each
    #[command(after_help = "Example:\n  lexgraph communities fixtures --resolution 0.8")]
    Communities(Question<CommunitiesOptions>),
    /// Group documents by their words, or nodes by their embedding, with k-means or a hierarchy
    #[command(after_help = "Example:\n  lexgraph cluster fixtures --clusters 3")]
    #[command(mut_arg("dimensions", |option| option.help("The length of each vector [default: 50 for text, 128 otherwise]")))]
    Cluster(Question<ClusterOptions>),
    /// Count the nodes and edges of each layer, or compare layers
    #[command(after_help = "Example:\n  lexgraph layers fixtures")]
    Layers(Question<LayersOptions>),
    /// Follow the lines of precedent between two cases, or the network's main path
    #[command(
        after_help = "Example:\n  lexgraph trace fixtures --from \"Powell v. Alabama\" --to \"Miranda v. Arizona\""
    )]
    Trace(Question<TraceOptions>),
    /// Give each node a node2vec or DeepWalk vector
    #[command(after_help = "Example:\n  lexgraph embed fixtures --dimensions 16 --q 0.5 -o vectors.csv")]
    Embed(Question<EmbedOptions>),
    /// Find similar precedents, and say why
    #[command(
        after_help = "Example:\n  lexgraph similar fixtures --text \"right to counsel of a poor defendant\" --top 5"
    )]
    Similar(Question<SimilarOptions>),
    /// List a judgment's concepts, or match two judgments' concepts in a table or a heat map
    #[command(after_help = "Example:\n  lexgraph concepts fixtures --case Mapp --case Wolf -o concepts.svg")]
    Concepts(Question<ConceptsOptions>),
    /// Measure the similarity methods against your own scored pairs or relevance judgements
    #[command(after_help = "Example:\n  lexgraph evaluate fixtures --pairs examples/scored-pairs.csv")]
    Evaluate(Question<EvaluateOptions>),
    /// Describe each node, or each pair, in numbers for a classifier
    #[command(after_help = "Example:\n  lexgraph features fixtures --as-of 1960 -o features.parquet")]
    Features(Question<FeaturesOptions, LibsvmTarget>),
    /// Learn classes from the text, the network or both, score the model, and classify the rest
    #[command(after_help = "Example:\n  lexgraph classify fixtures --labels examples/subjects.csv --folds 5 --ablate")]
    Classify(Question<ClassifyOptions, ClassifyFiles>),
    /// Find the articles that each recital of an EU act explains, and say why
    #[command(after_help = "Example:\n  lexgraph links examples/act.txt --level paragraph")]
    #[command(mut_arg("paths", |option| option.help("An EU act with its recitals, or a folder of them")))]
    Links(Question<LinksOptions, SheetOptions>),
    /// Measure how far people's labels of links agree, and merge them
    #[command(after_help = "Example:\n  lexgraph agreement examples/sheet-a.csv examples/sheet-b.csv --gold gold.csv")]
    Agreement {
        #[serde(flatten)]
        #[command(flatten)]
        output: Output,
        #[serde(flatten)]
        #[command(flatten)]
        gold: GoldFile,
        #[serde(flatten)]
        #[command(flatten)]
        options: AgreementOptions,
    },
    /// Write a network as a table of edges, a graph file, a picture or a page
    #[command(after_help = "Example:\n  lexgraph export fixtures --around \"372 U.S. 335\" -o gideon.svg")]
    Export(Question<ExportOptions>),
    /// Put documents into a corpus file, so that they are read only once; or merge another corpus into it
    #[command(after_help = "Example:\n  lexgraph add cases.lexgraph fixtures")]
    Add(AddOptions),
    /// Take cases out of a corpus file
    #[command(
        after_help = "Example:\n  lexgraph add cases.lexgraph fixtures\n  lexgraph remove cases.lexgraph \"Betts v. Brady\""
    )]
    Remove(RemoveOptions),
}

// What most commands take. A doc comment here would replace each command's own help.
#[derive(Debug, Clone, clap::Args, Deserialize)]
pub struct Question<O: clap::Args, F: clap::Args = NoOptions> {
    #[serde(skip)]
    #[command(flatten)]
    pub sources: Sources,
    #[serde(flatten)]
    #[command(flatten)]
    pub output: Output,
    #[serde(flatten)]
    #[command(flatten)]
    pub files: F,
    #[serde(flatten)]
    #[command(flatten)]
    pub options: O,
}

#[derive(Debug, Clone, clap::Args, Deserialize)]
#[group(skip)]
pub struct NoOptions {}
