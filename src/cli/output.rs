//! Where a result goes, and in which format.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use lexgraph::commands;
use lexgraph::error::{Error, Result};
use lexgraph::exchange::GraphFormat;
use lexgraph::progress::Progress;
use lexgraph::table::Table;
use lexgraph::write::{self, Libsvm, TableFormat};

const ROWS_ON_A_TERMINAL: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Csv,
    Tsv,
    #[value(alias = "ndjson")]
    Jsonl,
    Parquet,
    Table,
    #[value(alias = "svm", alias = "svmlight")]
    Libsvm,
    Svg,
    #[value(alias = "gv")]
    Dot,
    Graphml,
    Gexf,
    Json,
    Mpx,
}

#[derive(Debug, clap::Args)]
pub struct Output {
    /// Write to a file, in the format that its extension names
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// The format; libsvm is for features only, svg for concepts, and those after it for export [default: table on a terminal, csv otherwise]
    #[arg(long)]
    format: Option<Format>,
}

impl Output {
    fn format(&self) -> Result<Format> {
        match (self.format, self.path.as_deref().map(|path| (path, path.extension()))) {
            (Some(format), _) => Ok(format),
            (None, Some((path, Some(extension)))) => {
                Format::from_str(&extension.to_string_lossy(), true).map_err(|_| {
                    let path = path.display();
                    Error::Usage(format!(
                        "{path}: the extension names no format; give --format, or use .csv, .tsv, .jsonl or .parquet, \
                         or for export .dot, .graphml, .gexf, .json or .mpx, for concepts .svg, or for features .libsvm"
                    ))
                })
            }
            (None, None) if io::stdout().is_terminal() => Ok(Format::Table),
            (None, _) => Ok(Format::Csv),
        }
    }

    pub fn is_picture(&self) -> Result<bool> {
        Ok(self.format()? == Format::Dot)
    }

    pub fn is_svg(&self) -> Result<bool> {
        Ok(self.format()? == Format::Svg)
    }

    pub fn graph_format(&self) -> Result<Option<GraphFormat>> {
        Ok(match self.format()? {
            Format::Graphml => Some(GraphFormat::Graphml),
            Format::Gexf => Some(GraphFormat::Gexf),
            Format::Json => Some(GraphFormat::NodeLink),
            Format::Mpx => Some(GraphFormat::Mpx),
            _ => None,
        })
    }

    pub fn table_format(&self) -> Result<TableFormat> {
        let screen = terminal_size::terminal_size_of(io::stdout()).filter(|_| self.path.is_none());
        Ok(match self.format()? {
            Format::Csv => TableFormat::Csv,
            Format::Tsv => TableFormat::Tsv,
            Format::Jsonl => TableFormat::Jsonl,
            Format::Parquet if self.file().is_none() && io::stdout().is_terminal() => {
                return Err(Error::Usage("Parquet is not text; write it to a file with -o".into()));
            }
            Format::Parquet => TableFormat::Parquet,
            Format::Libsvm => return Err(Error::Usage("only features writes libsvm".into())),
            Format::Table => TableFormat::Aligned {
                rows: if self.format.is_none() && self.path.is_none() { ROWS_ON_A_TERMINAL } else { usize::MAX },
                width: screen.map_or(usize::MAX, |(width, _)| width.0.into()),
            },
            Format::Svg => {
                return Err(Error::Usage(
                    "only concepts writes SVG; export draws a network as .dot, for Graphviz".into(),
                ));
            }
            Format::Dot => return Err(Error::Usage("this command gives a table; only export writes DOT".into())),
            Format::Graphml | Format::Gexf | Format::Json | Format::Mpx => {
                let problem = "this command gives a table, such as csv or jsonl; only export writes graph files";
                return Err(Error::Usage(problem.into()));
            }
        })
    }

    fn file(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// The format of a table of features, which is none for libsvm, and the files that it goes to.
    pub fn for_features(&self, has_target: bool) -> Result<(Option<TableFormat>, Vec<PathBuf>)> {
        match (self.format()?, self.file()) {
            (Format::Libsvm, Some(path)) => Ok((None, Libsvm::files(path).into())),
            (Format::Libsvm, None) => Err(Error::Usage("libsvm comes with files of names, so it needs -o".into())),
            _ if has_target => Err(Error::Usage("--target needs -o FILE.libsvm".into())),
            (_, path) => Ok((Some(self.table_format()?), path.into_iter().cloned().collect())),
        }
    }

    /// Writes features in the format that [`for_features`](Self::for_features) gave.
    pub fn write_features(
        &self,
        table: &Table,
        format: Option<TableFormat>,
        target: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Some(format) = format else {
            return Libsvm::new(table, target, progress)?.save(self.file().expect("libsvm goes to a file"));
        };
        commands::check_dense(table)?;
        self.write(|out| write::table(table, format, out))
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if let Some(path) = self.file() {
            return write::file(path, fill);
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        fill(&mut out)
            .and_then(|()| out.flush())
            .map_err(|source| Error::Write { path: "standard output".into(), source })
    }
}

pub fn refuse_to_overwrite(inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<()> {
    let whole: Vec<_> = outputs.iter().map(|output| std::path::absolute(output).ok()).collect();
    if let Some(twice) = (0..outputs.len()).find(|&place| whole[..place].contains(&whole[place])) {
        return Err(Error::Usage(format!("{} is named for two outputs", outputs[twice].display())));
    }
    for output in outputs.iter().filter_map(|output| output.canonicalize().ok()).filter(|output| output.is_file()) {
        if let Some(input) = inputs.iter().find(|input| input.canonicalize().is_ok_and(|input| input == output)) {
            return Err(Error::Usage(format!(
                "the output would replace the input {}; choose another -o",
                input.display()
            )));
        }
    }
    Ok(())
}
