//! Calls the function of a command, and writes the files that its options name.

use super::answer::Answer;
use super::command::{Command, Question};
use super::files::save_sheet;
use super::output::{Format, Output};
use crate::classify::{Training, check_new_cases};
use crate::commands::{self, CheckOptions, Classified, Input, Report, SearchOptions};
use crate::error::Result;
use crate::guard::Guard;
use crate::progress::Progress;

impl Command {
    /// Runs it on `input`, which was opened from its sources if it has any.
    pub fn answer(&self, input: Option<&Input>, guard: &Guard, progress: &dyn Progress) -> Result<Answer> {
        let format = self.ends().1.map_or(Ok(Format::Csv), Output::format)?;
        let is_picture = matches!(format, Format::Svg | Format::Dot);
        let input = || input.expect("a command that has sources is given them");
        Ok(match self {
            Self::Report { folder, options, .. } => {
                let files = Report::files(input().has_documents());
                guard.check_report(folder, files)?;
                let report = commands::report(input(), options, progress)?;
                report.save(folder, guard)?;
                let (page, files) = (folder.join(files[0]), files.join(", "));
                let (page, folder, summary) = (page.display(), folder.display(), &report.summary);
                Answer::Done(format!(
                    "{summary}\n\nWrote {files} in {folder}\nTo explore it, open {page} in a browser."
                ))
            }
            Self::Info(_) => Answer::Table(commands::info(input(), progress)?),
            Self::Cases(Question { options, .. }) => Answer::Table(commands::cases(input(), options, progress)?),
            Self::Cites(Question { options, .. }) => Answer::Table(commands::cites(input(), options, progress)?),
            Self::Read(Question { options, .. }) => Answer::Text(commands::read(input(), options, progress)?),
            Self::Check(Question { options, .. }) => {
                let options = CheckOptions { seeks_lacking: format == Format::Html, ..options.clone() };
                Answer::Review(commands::check(input(), &options, progress)?)
            }
            Self::Split(Question { options, .. }) => Answer::Table(commands::split(input(), options, progress)?),
            Self::Search(Question { options, output, .. }) => {
                // Quoting takes most of the time, so it is done only for what a terminal will show.
                let top = options.top.or(output.rows_shown()?);
                Answer::Hits(commands::search(input(), &SearchOptions { top, ..options.clone() }, progress)?)
            }
            Self::Show(Question { options, .. }) => Answer::Card(commands::show(input(), options, progress)?),
            Self::Rank(Question { options, .. }) => match format {
                Format::Sums => Answer::Bytes(commands::rank_shard(input(), options, progress)?),
                _ if is_picture => Answer::Chart(commands::rank_chart(input(), options, progress)?),
                _ => Answer::Table(commands::rank(input(), options, progress)?),
            },
            Self::Stats(Question { options, .. }) => Answer::Table(commands::stats(input(), options, progress)?),
            Self::Compare(Question { options, .. }) => Answer::Table(commands::compare(input(), options, progress)?),
            Self::Communities(Question { options, .. }) => {
                Answer::Table(commands::communities(input(), options, progress)?)
            }
            Self::Cluster(Question { options, .. }) => Answer::Table(commands::cluster(input(), options, progress)?),
            Self::Layers(Question { options, .. }) => Answer::Table(commands::layers(input(), options, progress)?),
            Self::Trace(Question { options, .. }) if is_picture => {
                Answer::Picture(commands::trace_picture(input(), options, progress)?)
            }
            Self::Trace(Question { options, .. }) => Answer::Table(commands::trace(input(), options, progress)?),
            Self::Embed(Question { options, .. }) => Answer::Table(commands::embed(input(), options, progress)?),
            Self::Similar(Question { options, .. }) => Answer::Table(commands::similar(input(), options, progress)?),
            Self::Concepts(Question { options, .. }) if is_picture => {
                Answer::HeatMap(commands::concept_map(input(), options, progress)?)
            }
            Self::Concepts(Question { options, .. }) => Answer::Table(commands::concepts(input(), options, progress)?),
            Self::Evaluate(Question { options, .. }) => Answer::Table(commands::evaluate(input(), options, progress)?),
            Self::Features(Question { options, files, .. }) => {
                let target = files.target.clone().or(options.features.pairs.are_wanted().then(|| "linked".into()));
                Answer::Features(commands::features(input(), options, progress)?, target)
            }
            Self::Classify(Question { options, files, .. }) => {
                files.save.iter().try_for_each(|_| check_new_cases(options.network.kind_for(input())))?;
                match commands::classify(input(), options, progress)? {
                    Classified::Applied(predictions) => Answer::Table(predictions),
                    Classified::Trained(training) => {
                        progress.note(&format!("\n{}\n", training.evaluation));
                        files.write(&training, guard)?;
                        let Training { predictions, evaluation, .. } = *training;
                        Answer::Predictions(predictions, evaluation.into())
                    }
                }
            }
            Self::Links(Question { options, files, .. }) => match &files.sheet {
                Some(path) => Answer::Done(save_sheet(
                    path,
                    &commands::link_sheet(input(), options, files.candidates, progress)?,
                    guard,
                )?),
                None => Answer::Table(commands::links(input(), options, progress)?),
            },
            Self::Agreement { options, gold, .. } => {
                let agreement = commands::agreement(options, progress)?;
                gold.write(&agreement, guard, progress)?;
                Answer::Table(agreement.table)
            }
            Self::Export(Question { options, .. }) => match format {
                Format::Svg if options.cloud => Answer::Page(commands::explore(input(), options, progress)?.into()),
                _ if is_picture => Answer::Picture(commands::draw(input(), options, progress)?),
                _ if format.of_graph().is_some() => Answer::Graph(commands::exchange(input(), options, progress)?),
                Format::Html => Answer::Page(commands::explore(input(), options, progress)?.into()),
                _ => Answer::Table(commands::export(input(), options, progress)?),
            },
            Self::Add(options) => Answer::Done(commands::add(options, progress)?.to_string()),
            Self::Remove(options) => Answer::Done(commands::remove(options, progress)?.to_string()),
        })
    }
}
