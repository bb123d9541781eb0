//! Runs a command, in the form that its output asks for.

use clap::CommandFactory;

use super::arguments::{Arguments, Command, Question};
use super::output::{Format, Output};
use crate::commands::{self, Input, Sources};
use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::progress::Progress;
use crate::table::Table;
use crate::write::page::Page;
use crate::write::{Card, Chart, GraphFile, HeatMap, Picture};

/// What a command gives.
#[derive(Debug)]
pub enum Answer {
    Table(Table),
    /// A table of features, with the column that a model is to predict.
    Features(Table, Option<String>),
    Card(Card),
    Picture(Picture),
    Chart(Chart),
    HeatMap(HeatMap),
    Page(Box<Page>),
    Graph(GraphFile),
    /// What is written just as it is.
    Bytes(Vec<u8>),
    /// The command has written its own files, and may have this to say.
    Done(Option<String>),
}

impl Command {
    /// What it reads, and where its answer goes.
    pub fn ends(&self) -> (Option<&Sources>, Option<&Output>) {
        match self {
            Self::Info(Question { sources, output, .. })
            | Self::Cites(Question { sources, output, .. })
            | Self::Split(Question { sources, output, .. })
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
            Self::Add(_) | Self::Remove(_) | Self::Completions { .. } => (None, None),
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

    /// What protects all that it reads. `input` is its sources, once they are open.
    pub fn guard(&self, input: Option<&Input>) -> Guard {
        let of_sources = input.map(|input| input.guard.clone()).or_else(|| self.ends().0.map(Sources::guard));
        of_sources.unwrap_or_default().reading(match self {
            Self::Rank(Question { options, .. }) => options.sums.clone(),
            Self::Similar(Question { options, .. }) => options.inputs(),
            Self::Evaluate(Question { options, .. }) => options.inputs(),
            Self::Classify(Question { options, .. }) => options.inputs(),
            Self::Features(Question { options, .. }) => Vec::from_iter(options.pairs.file.clone()),
            Self::Links(Question { options, .. }) => options.inputs(),
            Self::Agreement { options, .. } => options.sheets.clone(),
            _ => Vec::new(),
        })
    }

    /// Refuses, before the sources are read, a format that it cannot write and an output that the guard would refuse.
    pub fn check(&self) -> Result<()> {
        let (output, guard) = (self.ends().1, self.guard(None));
        output.map_or(Ok(()), |output| output.check(self.further_formats()))?;
        let mut outputs = match self {
            Self::Report { options, .. } => return options.check(&guard),
            Self::Classify(Question { options, .. }) => options.outputs(),
            Self::Features(Question { options, output, .. }) => output.files_of_names(options.target.is_some())?,
            Self::Links(Question { options, output, .. }) if options.sheet.is_some() && output.path.is_some() => {
                return Err(Error::Usage("give --sheet or -o, not both".into()));
            }
            Self::Links(Question { options, .. }) => Vec::from_iter(options.sheet.clone()),
            Self::Agreement { options, .. } => Vec::from_iter(options.gold.clone()),
            _ => Vec::new(),
        };
        outputs.extend(output.and_then(Output::file).cloned());
        guard.check(&outputs)
    }

    /// Runs it on `input`, which was opened from its sources if it has any.
    pub fn answer(&self, input: Option<&Input>, progress: &dyn Progress) -> Result<Answer> {
        let format = self.ends().1.map_or(Ok(Format::Csv), Output::format)?;
        let (is_picture, done) = (matches!(format, Format::Svg | Format::Dot), |said: String| Answer::Done(Some(said)));
        let input = || input.expect("a command that has sources is given them");
        Ok(match self {
            Self::Report { options, .. } => done(commands::report(input(), options, progress)?),
            Self::Info(_) => Answer::Table(commands::info(input(), progress)?),
            Self::Cites(_) => Answer::Table(commands::cites(input())?),
            Self::Split(own) => Answer::Table(commands::split(input(), &own.options, progress)?),
            Self::Show(own) => Answer::Card(commands::show(input(), &own.options, progress)?),
            Self::Rank(own) if format == Format::Sums => {
                Answer::Bytes(commands::rank_shard(input(), &own.options, progress)?)
            }
            Self::Rank(own) if is_picture => Answer::Chart(commands::rank_chart(input(), &own.options, progress)?),
            Self::Rank(own) => Answer::Table(commands::rank(input(), &own.options, progress)?),
            Self::Communities(own) => Answer::Table(commands::communities(input(), &own.options, progress)?),
            Self::Cluster(own) => Answer::Table(commands::cluster(input(), &own.options, progress)?),
            Self::Layers(own) => Answer::Table(commands::layers(input(), &own.options, progress)?),
            Self::Trace(own) if is_picture => {
                Answer::Picture(commands::trace_picture(input(), &own.options, progress)?)
            }
            Self::Trace(own) => Answer::Table(commands::trace(input(), &own.options, progress)?),
            Self::Embed(own) => Answer::Table(commands::embed(input(), &own.options, progress)?),
            Self::Similar(own) => Answer::Table(commands::similar(input(), &own.options, progress)?),
            Self::Concepts(own) if is_picture => {
                Answer::HeatMap(commands::concept_map(input(), &own.options, progress)?)
            }
            Self::Concepts(own) => Answer::Table(commands::concepts(input(), &own.options, progress)?),
            Self::Evaluate(own) => Answer::Table(commands::evaluate(input(), &own.options, progress)?),
            Self::Features(Question { sources, options, .. }) => Answer::Features(
                commands::features(input(), sources.reading.nodes.as_deref(), options, progress)?,
                options.target().map(String::from),
            ),
            Self::Classify(own) => Answer::Table(commands::classify(input(), &own.options, progress)?),
            Self::Links(Question { options, .. }) => match &options.sheet {
                Some(sheet) => commands::link_sheet(input(), sheet, options, progress).map(|()| Answer::Done(None))?,
                None => Answer::Table(commands::links(input(), options, progress)?),
            },
            Self::Agreement { options, .. } => Answer::Table(commands::agreement(options, progress)?),
            Self::Export(Question { options, .. }) => match format {
                _ if is_picture => Answer::Picture(commands::draw(input(), options, progress)?),
                _ if format.of_graph().is_some() => Answer::Graph(commands::exchange(input(), options, progress)?),
                Format::Html => Answer::Page(commands::explore(input(), options, progress)?.into()),
                _ => Answer::Table(commands::export(input(), options, progress)?),
            },
            Self::Add(options) => done(commands::add(options, progress)?.to_string()),
            Self::Remove(options) => done(commands::remove(options, progress)?.to_string()),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Arguments::command(), "lexgraph", &mut script);
                Answer::Bytes(script)
            }
        })
    }
}
