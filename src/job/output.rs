//! Where an answer goes, and in which format.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use crate::error::{Error, Result};
use crate::graph::exchange::GraphFormat;
use crate::guard::Guard;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::name_of;
use crate::util::words::counted;
use crate::write::{self, Libsvm, TableFormat};

const ROWS_ON_A_TERMINAL: usize = 20;

/// The most term columns, and cells in them, that go into a format which spells out every zero.
const MAX_DENSE_COLUMNS: usize = 20_000;
const MAX_DENSE_CELLS: usize = 200_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Tsv,
    #[serde(alias = "ndjson")]
    #[value(alias = "ndjson")]
    Jsonl,
    Parquet,
    Table,
    #[serde(alias = "svm", alias = "svmlight")]
    #[value(alias = "svm", alias = "svmlight")]
    Libsvm,
    Txt,
    Svg,
    #[serde(alias = "htm")]
    #[value(alias = "htm")]
    Html,
    #[serde(alias = "gv")]
    #[value(alias = "gv")]
    Dot,
    Graphml,
    Gexf,
    Json,
    Mpx,
    #[value(hide = true)]
    Sums,
}

impl Format {
    const OF_TABLES: [Self; 5] = [Self::Csv, Self::Tsv, Self::Jsonl, Self::Parquet, Self::Table];

    pub fn of_graph(self) -> Option<GraphFormat> {
        match self {
            Self::Graphml => Some(GraphFormat::Graphml),
            Self::Gexf => Some(GraphFormat::Gexf),
            Self::Json => Some(GraphFormat::NodeLink),
            Self::Mpx => Some(GraphFormat::Mpx),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Default, clap::Args, Deserialize)]
pub struct Output {
    /// Write to a file, in the format that its extension names
    #[serde(rename = "output")]
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// The format; libsvm is for features, txt for read, html also for check, svg for rank, trace, concepts and export, and those after it for export [default: table on a terminal, csv otherwise]
    #[arg(long)]
    format: Option<Format>,
}

impl Output {
    #[cfg(feature = "python")]
    pub fn file_at(path: PathBuf) -> Self {
        Self { path: Some(path), format: None }
    }

    pub fn format(&self) -> Result<Format> {
        match (self.format, self.path.as_deref().map(|path| (path, path.extension()))) {
            (Some(format), _) => Ok(format),
            (None, Some((path, Some(extension)))) => Format::from_str(&extension.to_string_lossy(), true)
                .map_err(|_| Error::Usage(format!("{}: the extension names no format", path.display()))),
            (None, None) if io::stdout().is_terminal() => Ok(Format::Table),
            (None, _) => Ok(Format::Csv),
        }
    }

    /// Refuses any format but those of tables and these `further` ones.
    pub fn check(&self, further: &[Format]) -> Result<()> {
        let known = [&Format::OF_TABLES, further].concat();
        let problem = match self.format() {
            Ok(Format::Parquet) if self.file().is_none() && io::stdout().is_terminal() => {
                return Err(Error::Usage("Parquet is not text; write it to a file with `output`".into()));
            }
            Ok(format) if known.contains(&format) => return Ok(()),
            Ok(Format::Libsvm) => "only features writes libsvm".to_owned(),
            Ok(Format::Txt) => "only read writes plain text".to_owned(),
            Ok(Format::Sums) => "only rank `shard` writes sums".to_owned(),
            Ok(format) => format!("export writes a network as {}, but this command gives a table", name_of(&format)),
            Err(error) => error.to_string(),
        };
        let names = Vec::from_iter(known.iter().map(name_of)).join(", ");
        Err(Error::Usage(format!("{problem}; as the extension or with `format`, give one of {names}")))
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// The files that go beside a table of features.
    pub fn files_of_names(&self, has_target: bool) -> Result<Vec<PathBuf>> {
        match (self.format()?, self.file()) {
            (Format::Libsvm, Some(path)) => Ok(Libsvm::files(path).into_iter().filter(|file| file != path).collect()),
            (Format::Libsvm, None) => {
                Err(Error::Usage("libsvm comes with files of names, so it needs `output`".into()))
            }
            _ if has_target => Err(Error::option("target", "needs `output=FILE.libsvm`")),
            _ => Ok(Vec::new()),
        }
    }

    /// The most rows that are shown, if the answer goes to a terminal and no format was asked for.
    pub fn rows_shown(&self) -> Result<Option<usize>> {
        Ok((self.format()? == Format::Table && self.format.is_none() && self.path.is_none())
            .then_some(ROWS_ON_A_TERMINAL))
    }

    fn table_format(&self, format: Format) -> TableFormat {
        let screen = terminal_size::terminal_size_of(io::stdout()).filter(|_| self.path.is_none());
        match format {
            Format::Tsv => TableFormat::Tsv,
            Format::Jsonl => TableFormat::Jsonl,
            Format::Parquet => TableFormat::Parquet,
            Format::Table => TableFormat::Aligned {
                rows: if self.format.is_none() && self.path.is_none() { ROWS_ON_A_TERMINAL } else { usize::MAX },
                width: screen.map_or(usize::MAX, |(width, _)| width.0.into()),
            },
            _ => TableFormat::Csv,
        }
    }

    /// Writes an answer to the file, or else to standard output.
    pub fn deliver(&self, answer: &Answer, guard: &Guard, progress: &dyn Progress) -> Result<()> {
        let format = self.format()?;
        match (answer, self.file()) {
            (Answer::Done(note), _) => {
                progress.note(note);
                return Ok(());
            }
            (Answer::Features(table, target), Some(path)) if format == Format::Libsvm => {
                let (libsvm, [_, columns, rows]) =
                    (Libsvm::new(table, target.as_deref(), progress)?, Libsvm::files(path));
                return guard.write_all(&[
                    (path, &|out| libsvm.write(out)),
                    (&columns, &|out| libsvm.write_columns(out)),
                    (&rows, &|out| libsvm.write_rows(out)),
                ]);
            }
            (Answer::Features(table, _), _) => check_dense(table)?,
            _ => {}
        }
        if let Some(path) = self.file() {
            // A picture is laid out as it is written, and the work may be cancelled meanwhile.
            let fill = |out: &mut dyn Write| {
                self.write(answer, format, out)?;
                progress.check().map_err(io::Error::other)
            };
            return guard.write(path, &fill).or_else(|error| progress.check().and(Err(error)));
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        let written = if io::stdout().is_terminal() && format != Format::Table {
            // A file keeps control characters as they are, but a terminal would obey them.
            let mut bytes = Vec::new();
            self.write(answer, format, &mut bytes).and_then(|()| {
                let cells = Vec::from_iter(String::from_utf8_lossy(&bytes).split('\t').map(write::printable));
                out.write_all(cells.join("\t").as_bytes())
            })
        } else {
            self.write(answer, format, &mut out)
        };
        written.and_then(|()| out.flush()).map_err(|source| Error::Write { path: "standard output".into(), source })
    }

    pub fn write(&self, answer: &Answer, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match (answer, self.table_format(format)) {
            (Answer::Table(table) | Answer::Features(table, _) | Answer::Predictions(table, _), format) => match format
            {
                TableFormat::Aligned { rows, width } => {
                    write::aligned(table, rows, width, "; for all of them, add -o FILE.csv", out)
                }
                format => write::table(table, format, out),
            },
            (Answer::Hits(hits), TableFormat::Aligned { width, .. }) => {
                let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
                let is_bold = self.file().is_none() && io::stdout().is_terminal() && !is_plain;
                hits.write(usize::MAX, width, is_bold, "; for more, set --top or add -o FILE.csv", out)
            }
            (Answer::Hits(hits), format) => write::table(&hits.table, format, out),
            (Answer::Card(card), TableFormat::Aligned { rows, width }) => {
                card.write_with(rows, width, "; for all of them, add --format table", out)
            }
            (Answer::Card(card), format) => write::table(&card.to_table(), format, out),
            (Answer::Review(review), _) if format == Format::Html => review.write_html(out),
            (Answer::Review(review), TableFormat::Aligned { width, .. }) => review.write(width, out),
            (Answer::Review(review), format) => write::table(&review.to_table(), format, out),
            (Answer::Text(text), _) if format == Format::Table => {
                out.write_all(write::printable(&text.replace('\t', " ").replace('\r', "")).as_bytes())
            }
            (Answer::Text(text), _)
                if format == Format::Txt
                    || self.format.is_none() && self.file().is_none_or(|it| it.extension().is_none()) =>
            {
                out.write_all(text.as_bytes())
            }
            (Answer::Text(text), format) => {
                write::table(&Table::default().with("text", Column::text([text])), format, out)
            }
            (Answer::Picture(picture), _) if format == Format::Dot => write::dot(picture, out),
            (Answer::Picture(picture), _) => write::svg(picture, out),
            (Answer::Chart(chart), _) => write::chart(chart, out),
            (Answer::HeatMap(map), _) => write::heat_map(map, out),
            (Answer::Page(page), _) if format == Format::Svg => write::cloud(page, out),
            (Answer::Page(page), _) => write::page::html(page, out),
            (Answer::Graph(file), _) => write::graph(file, format.of_graph().expect("it chose the answer"), out),
            (Answer::Bytes(bytes), _) => out.write_all(bytes),
            (Answer::Done(_), _) => Ok(()),
        }
    }
}

/// Refuses features whose term columns are too many for any format but libsvm.
pub(crate) fn check_dense(features: &Table) -> Result<()> {
    let terms = features.columns().filter(|(_, column)| matches!(column, Column::Sparse { .. })).count();
    if terms <= MAX_DENSE_COLUMNS && terms.saturating_mul(features.row_count()) <= MAX_DENSE_CELLS {
        return Ok(());
    }
    Err(Error::Usage(format!(
        "{} of {} would be nearly all zeros; use `output=FILE.libsvm`, or raise `min_texts`",
        counted(features.row_count(), "row"),
        counted(terms, "term")
    )))
}
