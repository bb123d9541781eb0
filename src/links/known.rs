//! The links of an act that people have given.

use super::{Level, RecitalAct, RecitalPair};
use crate::document::PartFinder;
use crate::error::Result;
use crate::read::Source;
use crate::read::{Answer, read_answers};
use std::collections::{BTreeMap, BTreeSet};

/// Answers on the pairs of one act. A recital that has any answer is taken to have no link that is not listed.
#[derive(Debug, Clone)]
pub struct KnownLinks {
    pub(super) answers: BTreeMap<RecitalPair, Answer>,
    /// The recitals that have an answer.
    pub(super) recitals: BTreeSet<usize>,
    /// The number of rows that are not between a recital and an article of this act.
    pub passed_over: usize,
}

impl KnownLinks {
    /// Reads a table of links or a labelled sheet. A link to a point counts for its paragraph or article.
    ///
    /// # Errors
    /// If the file cannot be read, names a part that the act does not have, or links no recital to an article.
    pub fn read(source: &Source, act: &RecitalAct<'_>) -> Result<Self> {
        let finder = PartFinder::new(act.parts);
        let (mut answers, mut passed_over) = (BTreeMap::<RecitalPair, Answer>::new(), 0);
        for (row, answer) in read_answers(source)? {
            let find = |id: &str| {
                let part = match id.rsplit_once('#') {
                    Some((document, _)) if document != act.id() => return Ok(None),
                    split => split.map_or(id, |split| split.1),
                };
                finder.find(part).map(Some).ok_or_else(|| source.error_at(row.line, missing(id, act)))
            };
            let pair = |recital: usize, target: usize| {
                let (article, paragraph) = act.place(target)?;
                Some(RecitalPair { recital: act.recitals.binary_search(&recital).ok()?, article, paragraph })
            };
            match find(&row.source)?.zip(find(&row.target)?).and_then(|(a, b)| pair(a, b).or_else(|| pair(b, a))) {
                Some(pair) => answers.entry(pair).or_default().add(&answer),
                None => passed_over += 1,
            }
        }
        if answers.values().all(|answer| answer.labels().is_none()) {
            let cause = match answers.values().all(|answer| *answer == Answer::Blank) && !answers.is_empty() {
                true => "no pair in it is labelled yet".into(),
                false => format!("it links no recital of {} to an article", act.id()),
            };
            return Err(source.error(cause).into());
        }
        let recitals = answers.iter().filter(|entry| *entry.1 != Answer::Blank).map(|entry| entry.0.recital).collect();
        Ok(Self { answers, recitals, passed_over })
    }

    /// The number of recitals that have an answer.
    pub fn recital_count(&self) -> usize {
        self.recitals.len()
    }

    /// The labels that its links have, in order.
    pub(super) fn labels(&self) -> BTreeSet<&String> {
        self.answers.values().filter_map(Answer::labels).flatten().collect()
    }

    /// The same answers, with those on paragraphs merged if `level` is that of articles.
    pub(super) fn at(&self, level: Level) -> Self {
        let mut answers = BTreeMap::<RecitalPair, Answer>::new();
        for (&pair, answer) in &self.answers {
            let paragraph = pair.paragraph.filter(|_| level == Level::Paragraph);
            answers.entry(RecitalPair { paragraph, ..pair }).or_default().add(answer);
        }
        Self { answers, recitals: self.recitals.clone(), ..*self }
    }

    /// The answer on a pair, if there is one.
    pub(super) fn answer(&self, pair: RecitalPair) -> Option<&Answer> {
        let answer = self.answers.get(&pair).unwrap_or(&Answer::No);
        (self.recitals.contains(&pair.recital) && *answer != Answer::Blank).then_some(answer)
    }
}

fn missing(id: &str, act: &RecitalAct<'_>) -> String {
    let range = |all: &[usize]| format!("{} to {}", act.parts[all[0]].id, act.parts[all[all.len() - 1]].id);
    let (recitals, articles) = (range(&act.recitals), range(&act.articles));
    format!("the part {id} does not exist in {}, which has recitals {recitals} and articles {articles}", act.id())
}
