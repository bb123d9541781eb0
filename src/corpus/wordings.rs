//! The distinct wordings of case citations. Mentions with the same wording are resolved once, to one case.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Entry;
use crate::cite::{Citation, Court, Mention};
use crate::document::Date;
use crate::store::Digest;

fn wording(mention: &Mention) -> (&[Citation], &Option<String>, Option<i16>, Option<Date>, Court) {
    (&mention.citations, &mention.name, mention.year, mention.day, mention.court)
}

/// A hash of a wording, made in parallel so that the serial numbering never compares text.
fn fingerprint(mention: &Mention) -> Digest {
    Digest::of(postcard::to_extend(&wording(mention), Vec::with_capacity(256)).expect("a wording is plain data"))
}

/// The mentions of one wording.
pub(super) struct Wording<'c> {
    /// The first of them.
    pub mention: Cow<'c, Mention>,
    pub count: usize,
    /// The date of the earliest document that has one.
    pub first_used: Option<Date>,
}

#[derive(Default)]
pub(super) struct Wordings<'c> {
    numbers: HashMap<Digest, usize>,
    /// By number.
    pub all: Vec<Wording<'c>>,
}

impl<'c> Wordings<'c> {
    /// Counts the mentions of some documents. `keep` is given each that is the first of its wording.
    pub fn add<'e>(&mut self, entries: &[&'e Entry], keep: impl Fn(&'e Mention) -> Cow<'c, Mention>) {
        let addresses = |entry: &&'e Entry| {
            let (date, mentions) = (entry.header.date, entry.mentions.iter().chain(&entry.linked));
            mentions
                .filter(|mention| mention.is_case_address())
                .map(move |mention| (fingerprint(mention), mention, date))
        };
        let addresses: Vec<_> = entries.par_iter().flat_map_iter(addresses).collect();
        for (fingerprint, mention, date) in addresses {
            let number = *self.numbers.entry(fingerprint).or_insert(self.all.len());
            if number == self.all.len() {
                self.all.push(Wording { mention: keep(mention), count: 0, first_used: None });
            }
            let Wording { count, first_used, .. } = &mut self.all[number];
            (*count, *first_used) = (*count + 1, earlier(*first_used, date));
        }
    }

    /// The number of a mention's wording, if it was counted.
    pub fn number(&self, mention: &Mention) -> Option<usize> {
        self.numbers.get(&fingerprint(mention)).copied()
    }

    /// The numbers of all, the best attested first: those with a name, then the commonest.
    pub fn in_order(&self) -> Vec<usize> {
        let rank = |(number, Wording { mention, count, .. }): (usize, &Wording<'_>)| {
            // The first bytes of the citation settle nearly every tie.
            let (cited, mut start) = (&mention.citations[0], [0; 16]);
            start.iter_mut().zip(cited.as_str().bytes()).for_each(|(slot, byte)| *slot = byte);
            ((cited.is_blank(), mention.parties.is_empty(), Reverse(*count), u128::from_be_bytes(start)), number)
        };
        let mut ranked: Vec<_> = self.all.par_iter().enumerate().map(rank).collect();
        let text = |number: usize| wording(&self.all[number].mention);
        ranked.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| text(a.1).cmp(&text(b.1))));
        ranked.into_iter().map(|(_, number)| number).collect()
    }
}

pub(super) fn earlier(a: Option<Date>, b: Option<Date>) -> Option<Date> {
    a.into_iter().chain(b).min()
}
