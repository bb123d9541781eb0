//! Likeness theme by theme, after Bhattacharya et al. (2020): two cases can share their facts and differ in law.

mod reading;

use rayon::prelude::*;

pub use self::reading::Theme;
pub(crate) use self::reading::themes_of;
use super::phrases::Phrases;
use super::sums::search_each;
use super::tfidf::{Tfidf, spread};
use super::{Collection, Eligible, Match, Settings, Similarity};
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::name_of;

/// The sentences of each of [`Theme::ALL`], indexed apart.
pub(super) struct Themes(Vec<Tfidf>);

pub(super) fn fit(collection: &Collection<'_>, settings: &Settings, progress: &dyn Progress) -> Result<Themes> {
    let texts = collection.texts(progress)?;
    let themes =
        collection.by_sentence(&|opinions| opinions.iter().flat_map(|it| themes_of(&it.0)).collect(), progress)?;
    let index = |theme| Phrases::of_some(texts.clone(), &|it| themes[it] == theme, settings.lengths()?, progress);
    Theme::ALL.into_iter().map(|theme| Ok(Tfidf::new(index(theme)?.into()))).collect::<Result<_>>().map(Themes)
}

impl Themes {
    /// The root of the share of an item's stems that are in a theme.
    fn weight(&self, theme: &Tfidf, item: NodeId) -> f64 {
        let all: usize = self.0.iter().map(|theme| theme.phrases.length(item)).sum();
        (theme.phrases.length(item) as f64 / all.max(1) as f64).sqrt()
    }
}

impl Similarity for Themes {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        let share = |theme: &Tfidf| self.weight(theme, a) * self.weight(theme, b) * theme.score(a, b);
        self.0.iter().map(share).sum::<f64>().min(1.0)
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.0[0].phrases.known(), progress, |query, sums| {
            let mut shares = Vec::new();
            for theme in &self.0 {
                let own = self.weight(theme, query);
                theme.add_cosines(theme.phrases.runs(query), sums);
                sums.drain(|node, cosine| shares.push((node, own * self.weight(theme, node) * spread(cosine))));
            }
            sums.add(1.0, shares);
            sums.best(query, top, eligible, |sum| sum.min(1.0))
        })
    }

    fn details(&self, pairs: &[(NodeId, NodeId)]) -> Table {
        Theme::ALL.iter().zip(&self.0).fold(Table::default(), |table, (name, theme)| {
            let score = |&(a, b): &(NodeId, NodeId)| match theme.phrases.length(a).min(theme.phrases.length(b)) {
                0 => f64::NAN,
                _ => theme.score(a, b),
            };
            table.with(&name_of(name), Column::Float(pairs.par_iter().map(score).collect()))
        })
    }
}
