//! Answers each query, and makes a table of the results with their reasons.

use foldhash::HashSet;
use rayon::prelude::*;

use super::filters::Sieve;
use super::names::Names;
use super::{DEFAULT_TOP, Filters, SimilarOptions};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::why::QueryLinks;
use crate::network::{Evidence, columns};
use crate::progress::Progress;
use crate::similar::explain::SharedWords;
use crate::similar::hybrid::Signals;
use crate::similar::question::{Precedents, Question, Subject};
use crate::similar::sums::{Sums, map_with_sums};
use crate::similar::text_index::TextIndex;
use crate::similar::{Match, Method, Shares};
use crate::table::{Column, Table};

pub(super) struct Query<'q> {
    pub subject: Subject<'q>,
    /// The nodes that the operators in its text leave, if it has any.
    pub allowed: Option<HashSet<NodeId>>,
}

/// What results are explained by.
#[derive(Clone, Copy)]
pub(super) struct Explainer<'e> {
    pub precedents: &'e dyn Precedents,
    pub names: &'e dyn Names,
    pub index: Option<&'e TextIndex<'e>>,
}

/// One result.
pub(super) struct Row {
    found: Match,
    pub why: String,
    is_cited: bool,
    is_overruled: bool,
    passage: Option<Evidence>,
}

impl<'e> Explainer<'e> {
    pub fn question(self, subject: Subject<'e>) -> Result<Option<Question<'e>>> {
        self.index.map(|index| Question::new(index, self.precedents, subject)).transpose()
    }

    /// What each result shares with the query: authorities, provisions and phrases; or else a path between them. It is
    /// the same for every method.
    pub fn rows(
        self,
        subject: Subject<'_>,
        question: Option<&Question<'_>>,
        found: &[Match],
        with_passages: bool,
    ) -> Result<Vec<Row>> {
        let Self { precedents, names, index } = self;
        let (graph, own_node) = (precedents.explained_edges(), subject.own_node(precedents));
        let linked = subject.cited(precedents, |node| Ok(graph.targets(node)?.into_owned()))?;
        let citing = own_node.map(|node| graph.sources(node)).transpose()?.unwrap_or_default().into_owned();
        let label = |node| Ok(names.node(node)?.label().to_owned());
        let tag = |node| index.map_or(0, |index| index.tag(node));
        let (mut links, mut words) =
            (QueryLinks::new(graph, &label, &tag, [linked, citing]), question.map(SharedWords::new));
        let cited = subject.cited(precedents, |node| precedents.all_cited(node))?;
        let row = |&found: &Match| {
            let mut reasons = links.direct(found.node)?;
            reasons.extend(words.as_mut().map(|words| words.reasons(found.node)).transpose()?.unwrap_or_default());
            let why = match reasons.is_empty() {
                true => links.indirect(found.node, names.node(found.node)?.is_only_cited)?,
                false => reasons.join(" | "),
            };
            let passage = words.as_ref().filter(|_| with_passages).map(|words| words.passage(precedents, found.node));
            let is_cited = cited.binary_search(&found.node).is_ok();
            Ok(Row { found, why, is_cited, is_overruled: false, passage: passage.transpose()?.flatten() })
        };
        found.iter().map(row).collect()
    }

    fn warn(self, row: &mut Row) -> Result<()> {
        let Some(overruling) = self.names.overruling(row.found.node)? else { return Ok(()) };
        let warning = overruling.warning_by(|case| Ok(self.names.node(case)?.label_with_year()))?;
        (row.is_overruled, row.why) =
            (true, if row.why.is_empty() { warning } else { format!("{warning} | {}", row.why) });
        Ok(())
    }
}

pub(super) struct Search<'s> {
    pub explainer: Explainer<'s>,
    pub options: &'s SimilarOptions,
    pub sieve: &'s Sieve<'s>,
    pub queries: &'s [Query<'s>],
}

impl Search<'_> {
    /// A row per query and result. Unless another method has `found` the matches of each query, the hybrid does.
    pub fn table(&self, found: Option<&[Vec<Match>]>, progress: &dyn Progress) -> Result<Table> {
        let Explainer { precedents, names, index } = self.explainer;
        progress.start(if found.is_some() { "Explaining" } else { "Searching" }, self.queries.len() as u64);
        let room = index.filter(|_| found.is_none()).map_or(0, |index| index.infos.len().max(precedents.limit()));
        let answers = map_with_sums(&Vec::from_iter(0..self.queries.len() as u32), room, progress, |place, sums| {
            Some(self.answer(&self.queries[place as usize], found.map(|found| &*found[place as usize]), sums))
        });
        progress.check()?;
        let (answers, shares): (Vec<Vec<Row>>, Vec<Vec<Shares>>) =
            answers.into_iter().flatten().collect::<Result<_>>()?;
        let is_each_named =
            !self.options.to.is_empty() || matches!(self.queries.first().map(|it| it.subject), Some(Subject::Draft(_)));
        for (query, rows) in self.queries.iter().zip(&answers).filter(|_| is_each_named) {
            self.note_gap(query, rows.is_empty(), progress)?;
        }
        let rows = || answers.iter().flatten();
        let [identity, details] = names.columns(&Vec::from_iter(rows().map(|row| row.found.node)))?;
        let values = self.queries.par_iter().map(|query| self.id(query.subject)).collect::<Result<Vec<_>>>()?.into();
        let of_query = (0..).zip(&answers).flat_map(|(place, rows)| std::iter::repeat_n(place, rows.len())).collect();
        let table = Table::default()
            .with("query", Column::Coded { values, rows: of_query })
            .with("rank", Column::Count(answers.iter().flat_map(|rows| 1..=rows.len()).collect()))
            .beside(identity)
            .with("score", Column::Float(rows().map(|row| row.found.score).collect()))
            .with("already_cited", Column::Bool(rows().map(|row| row.is_cited).collect()))
            .with("why", Column::text(rows().map(|row| &row.why)))
            .with("overruled", Column::Bool(rows().map(|row| row.is_overruled).collect()))
            .beside(details)
            .beside(Shares::columns(&shares.concat()));
        let Some(index) = index.filter(|_| self.options.explain) else { return Ok(table) };
        let passages = Vec::from_iter(rows().map(|row| row.passage.clone()));
        Ok(table.beside(columns::evidence_as("passage", index.library, &passages)?))
    }

    fn answer(&self, query: &Query<'_>, found: Option<&[Match]>, sums: &mut Sums) -> Result<(Vec<Row>, Vec<Shares>)> {
        let (Self { explainer, options, sieve, .. }, subject) = (self, query.subject);
        if found.is_some_and(<[_]>::is_empty) {
            return Ok(Default::default());
        }
        let (question, mut shares) = (explainer.question(subject)?, Vec::new());
        let found = match (found, &question) {
            (None, Some(question)) => {
                let signals = Signals::new(question, explainer.precedents, &options.methods.without, sums)?;
                let is_allowed = |node| query.allowed.as_ref().is_none_or(|allowed| allowed.contains(&node));
                let cited = sieve.cited(subject)?;
                let eligible = |node| Ok(is_allowed(node) && sieve.admits(subject, &cited, node)?);
                let found = signals.best(explainer.precedents, options.top.unwrap_or(DEFAULT_TOP), eligible, sums)?;
                shares.extend(options.explain.then(|| signals.shares(&found)).into_iter().flatten());
                found
            }
            (found, _) => found.unwrap_or_default().to_vec(),
        };
        let mut rows = explainer.rows(subject, question.as_ref(), &found, options.explain)?;
        rows.iter_mut().try_for_each(|row| explainer.warn(row))?;
        Ok((rows, shares))
    }

    fn id(&self, subject: Subject<'_>) -> Result<String> {
        match subject {
            Subject::Node(node) => Ok(self.explainer.names.node(node)?.id.clone()),
            Subject::Draft(draft) => Ok(draft.entry.metadata.id.clone()),
        }
    }

    /// Says if a query found nothing, or is a draft that is a case of the sources or cites an overruled one.
    ///
    /// # Errors
    /// If the only query is a draft without words.
    fn note_gap(&self, query: &Query<'_>, is_empty: bool, progress: &dyn Progress) -> Result<()> {
        let (method, own) = (self.options.method, query.subject.own_node(self.explainer.precedents));
        let own = own.map(|node| self.explainer.names.node(node)).transpose()?;
        let case = own.as_ref().map(|node| node.label_with_year());
        let (name, draft) = match query.subject {
            Subject::Node(_) => (case.clone().unwrap_or_default(), None),
            Subject::Draft(draft) => (format!("\"{}\"", draft.entry.metadata.id), Some(draft)),
        };
        if let Some(case) = draft.and(case) {
            progress.note(&format!("The query {name} is {case}, which is left out of its results."));
        }
        let cited =
            draft.into_iter().flat_map(|it| it.cited()).filter_map(|case| self.explainer.precedents.node_of(case));
        let mut warnings = Vec::new();
        for node in std::collections::BTreeSet::from_iter(cited) {
            let label = |node| Ok(self.explainer.names.node(node)?.label_with_year());
            if let Some(overruling) = self.explainer.names.overruling(node)? {
                warnings.push(format!("WARNING: {name} cites {}, {}.", label(node)?, overruling.warning_by(label)?));
            }
        }
        warnings.sort();
        warnings.iter().for_each(|warning| progress.note(warning));
        if !is_empty {
            return Ok(());
        }
        if self.queries.len() == 1 && draft.is_some_and(|draft| !draft.text.contains(char::is_alphanumeric)) {
            return Err(Error::NoResult(format!("the query {name} has no words")));
        }
        let is_filtered = self.options.filters != Filters::default() || self.options.network.held_only;
        progress.note(&if draft.is_none() && own.is_some_and(|node| node.is_only_cited) && method.needs_own_text() {
            format!("`method={}` needs the text of {name}, which is only cited.", method.name())
        } else if method == Method::Taxonomy {
            format!("{name} has no subject in the taxonomy, or none under which another case may be found.")
        } else {
            let others = match query.allowed {
                Some(_) => "any case that matches its operators and quoted phrases",
                None if is_filtered => "any case that the filters keep",
                None => "the sources",
            };
            format!("By `method={}`, {name} shares nothing with {others}.", method.name())
        });
        Ok(())
    }
}
