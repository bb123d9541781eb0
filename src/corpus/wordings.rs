//! The distinct wordings of case citations. Mentions with the same wording are resolved once, to one case.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Entry, Mentions};
use crate::cite::{Form, Mention};
use crate::document::Date;
use crate::store::Digest;

/// All that resolving reads of a mention. Its parties follow from its name.
fn wording(mention: &Mention) -> impl Ord + serde::Serialize {
    (&mention.citations, &mention.name, mention.year, mention.day, mention.court, mention.form == Form::History)
}

/// A hash of a wording, made in parallel so that the serial numbering never compares text.
pub(super) fn fingerprint(mention: &Mention) -> Digest {
    Digest::of(postcard::to_extend(&wording(mention), Vec::with_capacity(256)).expect("a wording is plain data"))
}

/// The mentions of one wording.
pub(super) struct Wording<'c> {
    /// Any of them.
    pub mention: &'c Mention,
    pub count: usize,
    /// The date of the earliest document that has one.
    pub first_used: Option<Date>,
}

/// The wordings of some documents, and the position of each by its fingerprint.
pub(super) fn count<'c>(entries: &[Entry], mentions: &'c [Mentions]) -> (Vec<Wording<'c>>, HashMap<Digest, usize>) {
    let addresses = |(entry, mentions): (&Entry, &'c Mentions)| {
        let date = entry.header.date;
        mentions.addresses().map(move |mention| (fingerprint(mention), mention, date))
    };
    let addresses: Vec<_> = entries.par_iter().zip(mentions).flat_map_iter(addresses).collect();
    let (mut all, mut numbers) = (Vec::new(), HashMap::default());
    for (fingerprint, mention, date) in addresses {
        let number = *numbers.entry(fingerprint).or_insert(all.len());
        if number == all.len() {
            all.push(Wording { mention, count: 0, first_used: None });
        }
        let Wording { count, first_used, .. } = &mut all[number];
        (*count, *first_used) = (*count + 1, earlier(*first_used, date));
    }
    (all, numbers)
}

/// The positions of all, the best attested first: those with a name, then the commonest.
pub(super) fn in_order(all: &[Wording<'_>]) -> Vec<usize> {
    let rank = |(number, Wording { mention, count, .. }): (usize, &Wording<'_>)| {
        // The first bytes of the citation settle nearly every tie.
        let (cited, mut start) = (&mention.citations[0], [0; 16]);
        start.iter_mut().zip(cited.as_str().bytes()).for_each(|(slot, byte)| *slot = byte);
        ((cited.is_blank(), mention.parties.is_empty(), Reverse(*count), u128::from_be_bytes(start)), number)
    };
    let mut ranked: Vec<_> = all.par_iter().enumerate().map(rank).collect();
    let text = |number: usize| wording(all[number].mention);
    ranked.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| text(a.1).cmp(&text(b.1))));
    ranked.into_iter().map(|(_, number)| number).collect()
}

pub(super) fn earlier(a: Option<Date>, b: Option<Date>) -> Option<Date> {
    a.into_iter().chain(b).min()
}
