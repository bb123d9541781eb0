//! The options that tune a similarity method.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::metrics::WalkOptions;
use crate::network::{NamedRows, View};
use crate::progress::Progress;
use crate::read::{Row, Source, read_rows};
use crate::similar::{Method, Settings, Signal, TreeMeasure};

/// What the similarity methods may be told.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Methods"))]
pub struct MethodOptions {
    /// Leave these signals out of the hybrid
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIGNAL,…", value_enum, value_delimiter = ','))]
    pub without: Vec<Signal>,
    /// The most words in a phrase, for the methods that match words [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub ngrams: Option<usize>,
    /// The fewest words in a phrase [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_ngrams: Option<usize>,
    /// For `method=word2vec`, train by CBOW and not by skip-gram
    #[cfg_attr(feature = "cli", arg(long))]
    pub cbow: bool,
    /// For `method=taxonomy`, a table of cases and their subjects, as in "Tort > Negligence" [default: the provisions that they cite]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CSV"))]
    pub taxonomy: Option<Source>,
    /// For `method=taxonomy`, how two subjects are compared [default: lin]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub measure: Option<TreeMeasure>,
    /// A GloVe, fastText or word2vec file, for `method=vectors`
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub vectors: Option<PathBuf>,
    /// A sentence-transformer's folder or hub name, for `method=transformer`
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub model: Option<String>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// The walks of the methods that take any, and the length of vectors.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walks: WalkOptions,
}

impl MethodOptions {
    pub(crate) fn check_lengths(&self) -> Result<()> {
        Settings { ngrams: self.ngrams, min_ngrams: self.min_ngrams, ..Settings::default() }.lengths().map(drop)
    }

    /// The [`checked`](Self::checked) settings, with the subjects that `taxonomy` gives the nodes of `view`.
    pub(crate) fn for_view(&self, view: &View<'_>, methods: &[Method], progress: &dyn Progress) -> Result<Settings> {
        let mut settings = self.checked(methods)?;
        let Some(source) = &self.taxonomy else { return Ok(settings) };
        let nodes = Vec::from_iter(0..view.network.nodes.len() as u32);
        let names = NamedRows::new(&view.network, view.input.corpus()?, &nodes);
        let rows = read_rows(source)?;
        let subject = rows[0].cells.iter().find(|cell| cell.eq_ignore_ascii_case("subject"));
        let columns = |row: &Row| row.cells.len() - usize::from(rows[0].cell(0).is_empty());
        let is_odd =
            |row: &&Row| if subject.is_some() { row.cells.len() > rows[0].cells.len() } else { columns(row) > 2 };
        if let Some(row) = rows.iter().find(is_odd).or(rows.first().filter(|row| columns(row) < 2)) {
            let cause = "expected a case and its subjects in two columns, as in: mapp-v-ohio, Crime > Search; Evidence";
            return Err(source.error_at(row.line, cause).into());
        }
        for (node, row) in names.classed(source, subject.map(String::as_str), None, progress)? {
            let steps = |path: &String| {
                path.split('>').map(|step| step.trim().to_lowercase()).filter(|step| !step.is_empty()).collect()
            };
            settings.subjects.extend(row.classes.iter().map(|path| (node as u32, steps(path))));
        }
        if settings.subjects.is_empty() {
            return Err(source.error("no row gives a subject to any of the cases").into());
        }
        Ok(settings)
    }

    /// The settings for `methods`. An option that none of them would use is refused.
    pub(crate) fn checked(&self, methods: &[Method]) -> Result<Settings> {
        use Method::*;
        self.check_lengths()?;
        let WalkOptions { dimensions, walks, length, window, p, q, directed } = self.walks;
        let of_phrases = &[Tfidf, Bm25, Passages, CitingText, Summary, Themes];
        let users: [(&'static str, bool, &[Method]); 15] = [
            ("dimensions", dimensions.is_some(), &[Lsa, Lda, Word2vec, Doc2vec, Node2vec, Deepwalk]),
            ("walks", walks.is_some(), &[Node2vec, Deepwalk]),
            ("length", length.is_some(), &[Node2vec, Deepwalk]),
            ("window", window.is_some(), &[Node2vec, Deepwalk]),
            ("p", p.is_some(), &[Node2vec, Deepwalk]),
            ("q", q.is_some(), &[Node2vec, Deepwalk]),
            ("directed", directed, &[Node2vec, Deepwalk]),
            ("without", !self.without.is_empty(), &[Hybrid]),
            ("ngrams", self.ngrams.is_some(), of_phrases),
            ("min_ngrams", self.min_ngrams.is_some(), of_phrases),
            ("cbow", self.cbow, &[Word2vec]),
            ("taxonomy", self.taxonomy.is_some(), &[Taxonomy]),
            ("measure", self.measure.is_some(), &[Taxonomy]),
            ("vectors", self.vectors.is_some(), &[Vectors]),
            ("model", self.model.is_some(), &[Transformer]),
        ];
        for (option, is_given, users) in users {
            if is_given && !methods.iter().any(|method| users.contains(method)) {
                let names: Vec<String> = users.iter().map(|method| method.name()).collect();
                return Err(Error::option(option, format!("needs `method={}`", names.join(" or "))));
            }
        }
        let Self { without, ngrams, min_ngrams, cbow, measure, vectors, model, seed, walks, .. } = self.clone();
        Ok(Settings {
            walks: walks.checked(methods == [Deepwalk], seed)?,
            dimensions: walks.dimensions,
            without,
            ngrams,
            min_ngrams,
            cbow,
            subjects: Vec::new(),
            measure: measure.unwrap_or_default(),
            vectors,
            model,
        })
    }
}
