//! A command's inputs and outputs, and the checks that can run before anything is read.

use super::command::{Command, Question};
use super::output::{Format, Output};
use crate::commands::{Report, Sources};
use crate::error::Result;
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
            | Self::Rank(Question { sources, output, .. })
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
            _ => &[],
        }
    }

    /// What it reads besides the sources of a question.
    pub fn inputs(&mut self) -> Vec<&mut Source> {
        match self {
            Self::Rank(Question { options, .. }) => options.sums.iter_mut().collect(),
            Self::Similar(Question { options, .. }) => options.query.iter_mut().chain(&mut options.pairs).collect(),
            Self::Evaluate(Question { options, .. }) => {
                options.query.iter_mut().chain(&mut options.pairs).chain(&mut options.relevant).collect()
            }
            Self::Classify(Question { options, .. }) => options.labels.iter_mut().chain(&mut options.apply).collect(),
            Self::Features(Question { options, .. }) => options.features.pairs.file.iter_mut().collect(),
            Self::Links(Question { options, .. }) => options.train.iter_mut().chain(&mut options.labels).collect(),
            Self::Agreement { options, .. } => options.sheets.iter_mut().collect(),
            Self::Add(options) => options.paths.iter_mut().chain(&mut options.reading.nodes).collect(),
            _ => Vec::new(),
        }
    }

    /// Extends the guard of its sources to all else that it reads.
    pub fn guard(&self, of_sources: Guard) -> Guard {
        let guard = of_sources.reading(self.clone().inputs().iter().filter_map(|source| source.path()));
        let methods = match self {
            Self::Similar(Question { options, .. }) => &options.methods,
            Self::Evaluate(Question { options, .. }) => &options.methods,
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
            _ => Vec::new(),
        };
        outputs.extend(output.and_then(Output::file).cloned());
        guard.check(&outputs)
    }

    fn check_options(&self) -> Result<()> {
        match self {
            Self::Report { options, .. } => options.check(),
            Self::Search(Question { options, .. }) => options.checked().map(drop),
            Self::Rank(Question { options, .. }) => options.check(),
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
