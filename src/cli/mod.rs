//! The command line: arguments in, a call to `commands`, the result out.

mod arguments;
mod output;
mod progress;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use lexgraph::commands::{self, Input, Sources, Update};
use lexgraph::corpus::Corpus;
use lexgraph::error::{Error, Result, catching};
use lexgraph::progress::Progress;
use lexgraph::table::Table;
use lexgraph::write::TableFormat;

use self::arguments::{Arguments, Command};
use self::output::Output;
use self::progress::Terminal;

const FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;
const SOME_UNREADABLE: u8 = 3;

/// Runs the command that the process was called with.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let terminal = Terminal::default();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build_global();
    let outcome = pool
        .map_err(|error| Error::Usage(format!("--threads: {error}")))
        .and_then(|()| catching(|| run(&arguments.command, &terminal)));
    terminal.finish();
    match outcome {
        Ok(code) => code,
        Err(Error::Write { source, .. }) if source.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            terminal.note(&format!("error: {error}"));
            ExitCode::from(if matches!(error, Error::Usage(_)) { WRONG_CALL } else { FAILED })
        }
    }
}

fn run(command: &Command, terminal: &Terminal) -> Result<ExitCode> {
    let table = |sources: &Sources, output: &Output, job: &dyn Fn(&Input) -> Result<Table>| {
        let format = output.table_format()?;
        with_input(sources, output.path.as_slice(), terminal, |input| {
            let table = job(input)?;
            terminal.finish();
            output.write(|out| lexgraph::write::table(&table, format, out))
        })
    };
    match command {
        Command::Report { sources, options } => with_input(sources, &options.files(), terminal, |input| {
            commands::report(input, options, terminal).map(|summary| terminal.note(&summary))
        }),
        Command::Info { sources, output } => table(sources, output, &|input| commands::info(input, terminal)),
        Command::Cites { sources, output } => table(sources, output, &commands::cites),
        Command::Split { sources, output, options } => {
            table(sources, output, &|input| commands::split(input, options, terminal))
        }
        Command::Show { sources, output, options } => match output.table_format()? {
            TableFormat::Aligned { rows, width } => with_input(sources, output.path.as_slice(), terminal, |input| {
                let card = commands::show(input, options, terminal)?;
                terminal.finish();
                output.write(|out| card.write(rows, width, out))
            }),
            _ => table(sources, output, &|input| Ok(commands::show(input, options, terminal)?.to_table())),
        },
        Command::Rank { sources, output, options } => {
            table(sources, output, &|input| commands::rank(input, options, terminal))
        }
        Command::Communities { sources, output, options } => {
            table(sources, output, &|input| commands::communities(input, options, terminal))
        }
        Command::Cluster { sources, output, options } => {
            table(sources, output, &|input| commands::cluster(input, options, terminal))
        }
        Command::Layers { sources, output, options } => {
            table(sources, output, &|input| commands::layers(input, options, terminal))
        }
        Command::Trace { sources, output, options } => {
            table(sources, output, &|input| commands::trace(input, options, terminal))
        }
        Command::Embed { sources, output, options } => {
            table(sources, output, &|input| commands::embed(input, options, terminal))
        }
        Command::Similar { sources, output, options } => {
            output::refuse_to_overwrite(&options.inputs(), output.path.as_slice())?;
            table(sources, output, &|input| commands::similar(input, options, terminal))
        }
        Command::Concepts { sources, output, options } if output.is_svg()? => {
            with_input(sources, output.path.as_slice(), terminal, |input| {
                let map = commands::concept_map(input, options, terminal)?;
                terminal.finish();
                output.write(|out| lexgraph::write::heat_map(&map, out))
            })
        }
        Command::Concepts { sources, output, options } => {
            table(sources, output, &|input| commands::concepts(input, options, terminal))
        }
        Command::Evaluate { sources, output, options } => {
            output::refuse_to_overwrite(&options.inputs(), output.path.as_slice())?;
            table(sources, output, &|input| commands::evaluate(input, options, terminal))
        }
        Command::Features { sources, output, options } => {
            let (format, files) = output.for_features(options.target.is_some())?;
            output::refuse_to_overwrite(options.pairs.file.as_slice(), &files)?;
            with_input(sources, &files, terminal, |input| {
                let table = commands::features(input, sources.reading.nodes.as_deref(), options, terminal)?;
                terminal.finish();
                output.write_features(&table, format, options.target(), terminal)
            })
        }
        Command::Classify { sources, output, options } => {
            let inputs = [options.inputs(), sources.inputs()].concat();
            output::refuse_to_overwrite(&inputs, &[&options.outputs(), output.path.as_slice()].concat())?;
            table(sources, output, &|input| commands::classify(input, options, terminal))
        }
        Command::Links { sources, output, options } => {
            let files = [output.path.as_slice(), options.sheet.as_slice()].concat();
            output::refuse_to_overwrite(&options.inputs(), &files)?;
            match &options.sheet {
                Some(_) if output.path.is_some() => Err(Error::Usage("give --sheet or -o, not both".into())),
                Some(sheet) => {
                    with_input(sources, &files, terminal, |input| commands::link_sheet(input, sheet, options, terminal))
                }
                None => table(sources, output, &|input| commands::links(input, options, terminal)),
            }
        }
        Command::Agreement { output, options } => {
            output::refuse_to_overwrite(&options.sheets, &[output.path.as_slice(), options.gold.as_slice()].concat())?;
            let (format, table) = (output.table_format()?, commands::agreement(options, terminal)?);
            output.write(|out| lexgraph::write::table(&table, format, out)).map(|()| ExitCode::SUCCESS)
        }
        Command::Add(options) => commands::add(options, terminal).map(|update| said(&update, terminal)),
        Command::Remove(options) => commands::remove(options, terminal).map(|update| said(&update, terminal)),
        Command::Export { sources, output, options } if output.is_picture()? => {
            with_input(sources, output.path.as_slice(), terminal, |input| {
                let picture = commands::draw(input, options, terminal)?;
                terminal.finish();
                output.write(|out| lexgraph::write::dot(&picture, out))
            })
        }
        Command::Export { sources, output, options } => match output.graph_format()? {
            Some(format) => with_input(sources, output.path.as_slice(), terminal, |input| {
                let file = commands::exchange(input, options, terminal)?;
                terminal.finish();
                output.write(|out| lexgraph::write::graph(&file, format, out))
            }),
            None => table(sources, output, &|input| commands::export(input, options, terminal)),
        },
    }
}

/// Reads the sources, names the files that could not be read, and runs `job`, which writes to `outputs`.
fn with_input(
    sources: &Sources,
    outputs: &[std::path::PathBuf],
    terminal: &Terminal,
    job: impl FnOnce(&Input) -> Result<()>,
) -> Result<ExitCode> {
    output::refuse_to_overwrite(&sources.inputs(), outputs)?;
    let input = Input::open(sources, terminal)?;
    input.skipped.unreadable.iter().for_each(|error| terminal.skip(error));
    job(&input)?;
    // The process is about to end, and freeing a corpus piece by piece takes a tenth as long as reading it.
    if !input.corpus().is_some_and(Corpus::has_open_files) {
        std::mem::forget(input);
    }
    Ok(exit_code(terminal))
}

fn said(update: &Update, terminal: &Terminal) -> ExitCode {
    terminal.note(&update.to_string());
    exit_code(terminal)
}

fn exit_code(terminal: &Terminal) -> ExitCode {
    if terminal.has_skipped() { ExitCode::from(SOME_UNREADABLE) } else { ExitCode::SUCCESS }
}
