//! A command's inputs and outputs, and the checks that can run before anything is read.

use super::command::{Command, Question};
use super::output::{Format, Output};
use crate::commands::{
    CasesOptions, ClusterOptions, CommunitiesOptions, CompareOptions, ConceptsOptions, EmbedOptions, ExportOptions,
    LayersOptions, Report, ReportOptions, Sources, StatsOptions, TraceOptions,
};
use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::read::{self, Skipped, Source};

impl Command {
    /// What it reads, and where its answer goes.
    pub fn ends(&self) -> (Option<&Sources>, Option<&Output>) {
        match self {
            Self::Info(Question { sources, output, .. })
            | Self::Cases(Question { sources, output, .. })
            | Self::Cites(Question { sources, output, .. })
            | Self::Split(Question { sources, output, .. })
            | Self::Search(Question { sources, output, .. })
            | Self::Show(Question { sources, output, .. })
            | Self::Read(Question { sources, output, .. })
            | Self::Check(Question { sources, output, .. })
            | Self::Rank(Question { sources, output, .. })
            | Self::Stats(Question { sources, output, .. })
            | Self::Compare(Question { sources, output, .. })
            | Self::Communities(Question { sources, output, .. })
            | Self::Cluster(Question { sources, output, .. })
            | Self::Layers(Question { sources, output, .. })
            | Self::Trace(Question { sources, output, .. })
            | Self::Embed(Question { sources, output, .. })
            | Self::Similar(Question { sources, output, .. })
            | Self::Concepts(Question { sources, output, .. })
            | Self::Evaluate(Question { sources, output, .. })
            | Self::Features(Question { sources, output, .. })
            | Self::Classify(Question { sources, output, .. })
            | Self::Links(Question { sources, output, .. })
            | Self::Export(Question { sources, output, .. }) => (Some(sources), Some(output)),
            Self::Report { sources, .. } => (Some(sources), None),
            Self::Agreement { output, .. } => (None, Some(output)),
            Self::Add(_) | Self::Remove(_) => (None, None),
        }
    }

    /// The formats that it can write besides those of a table.
    fn further_formats(&self) -> &'static [Format] {
        use Format::*;
        match self {
            Self::Export(_) => &[Svg, Html, Dot, Graphml, Gexf, Json, Mpx],
            Self::Trace(_) => &[Svg, Dot],
            Self::Rank(_) => &[Svg, Sums],
            Self::Concepts(_) => &[Svg],
            Self::Features(_) => &[Libsvm],
            Self::Check(_) => &[Html],
            Self::Read(_) => &[Txt],
            _ => &[],
        }
    }

    /// What it reads besides the sources of a question.
    pub fn inputs(&mut self) -> Vec<&mut Source> {
        let (own, network): (Vec<&mut Source>, _) = match self {
            Self::Rank(Question { options, .. }) => (options.sums.iter_mut().collect(), &mut options.network),
            Self::Similar(Question { options, .. }) => (
                options.query.iter_mut().chain(&mut options.pairs).chain(&mut options.methods.taxonomy).collect(),
                &mut options.network,
            ),
            Self::Evaluate(Question { options, .. }) => (
                options
                    .query
                    .iter_mut()
                    .chain(&mut options.pairs)
                    .chain(&mut options.relevant)
                    .chain(&mut options.methods.taxonomy)
                    .collect(),
                &mut options.network,
            ),
            Self::Classify(Question { options, .. }) => {
                (options.labels.iter_mut().chain(&mut options.apply).collect(), &mut options.network)
            }
            Self::Features(Question { options, .. }) => (
                options
                    .features
                    .pairs
                    .file
                    .iter_mut()
                    .chain(&mut options.features.new)
                    .chain(&mut options.features.text.polarity)
                    .collect(),
                &mut options.network,
            ),
            Self::Report { options: ReportOptions { network, .. }, .. }
            | Self::Cases(Question { options: CasesOptions { network }, .. })
            | Self::Stats(Question { options: StatsOptions { network }, .. })
            | Self::Communities(Question { options: CommunitiesOptions { network, .. }, .. })
            | Self::Cluster(Question { options: ClusterOptions { network, .. }, .. })
            | Self::Layers(Question { options: LayersOptions { network, .. }, .. })
            | Self::Trace(Question { options: TraceOptions { network, .. }, .. })
            | Self::Embed(Question { options: EmbedOptions { network, .. }, .. })
            | Self::Export(Question { options: ExportOptions { network, .. }, .. }) => (Vec::new(), network),
            Self::Compare(Question { options: CompareOptions { vocabulary, .. }, .. })
            | Self::Concepts(Question { options: ConceptsOptions { vocabulary, .. }, .. }) => {
                return vocabulary.lists().collect();
            }
            Self::Links(Question { options, .. }) => {
                return options.train.iter_mut().chain(&mut options.labels).collect();
            }
            Self::Agreement { options, .. } => return options.sheets.iter_mut().collect(),
            Self::Add(options) => return options.paths.iter_mut().chain(&mut options.reading.nodes).collect(),
            Self::Check(Question { options, .. }) => return options.draft.iter_mut().collect(),
            Self::Info(_)
            | Self::Read(_)
            | Self::Cites(_)
            | Self::Split(_)
            | Self::Search(_)
            | Self::Show(_)
            | Self::Remove(_) => {
                return Vec::new();
            }
        };
        own.into_iter().chain(network.vocabulary.lists()).collect()
    }

    /// Extends the guard of its sources to all else that it reads.
    pub fn guard(&self, of_sources: Guard) -> Guard {
        let guard = of_sources.reading(self.clone().inputs().iter().filter_map(|source| source.path()));
        let methods = match self {
            Self::Similar(Question { options, .. }) => &options.methods,
            Self::Evaluate(Question { options, .. }) => &options.methods,
            Self::Classify(Question { options, .. }) => return guard.reading(&options.training.vectors),
            _ => return guard,
        };
        let model = read::list(&Vec::from_iter(methods.model.iter().map(Into::into)), &mut Skipped::default());
        guard.reading(model.into_iter().flatten().map(|file| file.path().to_owned())).reading(&methods.vectors)
    }

    /// Refuses wrong options, a format that it cannot write, and an output that the guard would refuse.
    pub fn check(&self, guard: &Guard) -> Result<()> {
        self.check_options()?;
        let output = self.ends().1;
        output.map_or(Ok(()), |output| output.check(self.further_formats()))?;
        let mut outputs = match self {
            Self::Report { folder, .. } => return guard.check_report(folder, Report::files(false)),
            Self::Classify(Question { options, files, .. }) => files.checked(options)?,
            Self::Features(Question { files, output, .. }) => output.files_of_names(files.target.is_some())?,
            Self::Links(Question { options, files, output, .. }) => files.checked(options, output, guard)?,
            Self::Agreement { gold, .. } => gold.checked(guard)?,
            Self::Export(Question { options, output, .. }) if options.cloud && output.format()? != Format::Svg => {
                return Err(Error::option("cloud", "needs `output=FILE.svg`"));
            }
            _ => Vec::new(),
        };
        outputs.extend(output.and_then(Output::file).cloned());
        guard.check(&outputs)
    }

    fn check_options(&self) -> Result<()> {
        match self {
            Self::Report { options, .. } => options.check(),
            Self::Search(Question { options, .. }) => options.checked().map(drop),
            Self::Read(Question { options, .. }) => options.pin().map(drop),
            Self::Rank(Question { options, .. }) => options.check(),
            Self::Stats(Question { options, .. }) => options.network.check(),
            Self::Compare(Question { options, .. }) => options.check(),
            Self::Communities(Question { options, .. }) => options.check(),
            Self::Cluster(Question { options, .. }) => options.check(),
            Self::Cases(Question { options, .. }) => options.network.check(),
            Self::Layers(Question { options, .. }) => options.network.check(),
            Self::Trace(Question { options, .. }) => options.check(),
            Self::Embed(Question { options, .. }) => options.check(),
            Self::Similar(Question { options, .. }) => options.check(),
            Self::Evaluate(Question { options, .. }) => options.check(),
            Self::Features(Question { options, .. }) => options.features.check(&options.network),
            Self::Classify(Question { options, .. }) => options.check(),
            Self::Links(Question { options, .. }) => options.check(),
            Self::Export(Question { options, .. }) => options.check(),
            _ => Ok(()),
        }
    }
}
