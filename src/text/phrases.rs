//! Finds phrases by association, and joins the words of each into one.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Language;
use super::batch::{Batch, LanguageWord, Usage, used};
use super::term_rules::{TermRules, TermStemmer};

/// A pair is a phrase if it occurs so often, with this much normalised pointwise mutual information.
const MIN_USES: usize = 4;
const MIN_NPMI: f64 = 0.4;

/// The one stop word that may stand inside a phrase that is found, as in "statute of limitations".
const LINKS: [&str; 6] = ["of", "de", "du", "di", "del", "van"];

/// Normalised pointwise mutual information of two things that are in `a` and `b` of `all` places, and share `both`:
/// 0 if they meet by chance, 1 if neither is ever without the other.
pub fn npmi(both: f64, a: u32, b: u32, all: u32) -> f64 {
    let all = f64::from(all);
    if both == all { 1.0 } else { (both * all / (f64::from(a) * f64::from(b))).ln() / (all / both).ln() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Content,
    Link,
    StopWord,
}

/// The stems of all the batches, stop words included.
#[derive(Default)]
struct Stems {
    numbers: HashMap<String, u32>,
    roles: Vec<Role>,
    uses: Vec<u32>,
    /// By batch and word.
    of_word: Vec<Vec<u32>>,
}

impl Stems {
    fn new(batches: &[Batch], stemmers: &BTreeMap<Language, TermStemmer<'_>>) -> Self {
        let mut words: Vec<LanguageWord<'_>> = batches.iter().flat_map(Batch::words).map(|word| word.0).collect();
        words.par_sort_unstable();
        words.dedup();
        let stemmed: Vec<_> = words.par_iter().map(|&(language, word)| stemmers[&language].stem(word)).collect();
        let (mut stems, mut numbers) = (Self::default(), HashMap::default());
        for (word, (stem, is_stop_word)) in words.into_iter().zip(stemmed) {
            let role = if LINKS.contains(&&*stem) { Role::Link } else { Role::StopWord };
            let number = *stems.numbers.entry(stem).or_insert_with(|| {
                stems.roles.push(if is_stop_word { role } else { Role::Content });
                stems.roles.len() as u32 - 1
            });
            numbers.insert(word, number);
        }
        stems.uses = vec![0; stems.roles.len()];
        for batch in batches {
            let mut of_word = vec![0; batch.uses.len()];
            batch.words().for_each(|(word, number)| of_word[number] = numbers[&word]);
            of_word.iter().zip(&batch.uses).for_each(|(&stem, &uses)| stems.uses[stem as usize] += uses as u32);
            stems.of_word.push(of_word);
        }
        stems
    }
}

/// Phrases as runs of stems, each with its strength.
struct Phrases {
    strengths: HashMap<Vec<u32>, f64>,
    /// By stem, the length of the longest phrase that starts with it.
    longest: Vec<usize>,
}

impl Phrases {
    fn new(strengths: HashMap<Vec<u32>, f64>, stem_count: usize) -> Self {
        let mut longest = vec![0; stem_count];
        strengths.keys().for_each(|run| longest[run[0] as usize] = run.len().max(longest[run[0] as usize]));
        Self { strengths, longest }
    }

    /// The phrases of a sentence, in order. Of two that overlap, the stronger stays.
    fn find(&self, stems: &[u32], usages: &[Usage]) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for start in 0..stems.len() {
            let ends = start + 2..=stems.len().min(start + self.longest[stems[start] as usize]);
            let runs = ends.take_while(|end| usages[end - 1].is_joined).map(|end| start..end);
            found.extend(runs.filter_map(|run| Some((*self.strengths.get(&stems[run.clone()])?, run))));
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut kept: Vec<Range<usize>> = Vec::new();
        for (_, run) in found {
            let place = kept.partition_point(|other| other.end <= run.start);
            if kept.get(place).is_none_or(|next| run.end <= next.start) {
                kept.insert(place, run);
            }
        }
        kept
    }
}

/// Two words of content side by side, or with a link between them, that meet far more often than by chance.
fn associated(batches: &[Batch], stems: &Stems) -> HashMap<Vec<u32>, f64> {
    const NO_LINK: u32 = u32::MAX;
    let count = |(batch, of_word): (&Batch, &Vec<u32>)| {
        let (words, mut counts) = (batch.words_of.joined(0..batch.words_of.len()), HashMap::default());
        let stem = |at: usize| of_word[words[at] as usize];
        let has = |at: usize, role| stems.roles[stem(at) as usize] == role;
        for at in (1..words.len()).filter(|&at| batch.usages[at].is_joined && has(at, Role::Content)) {
            let run = match at - 1 {
                before if has(before, Role::Content) => [stem(before), NO_LINK, stem(at)],
                link if has(link, Role::Link) && batch.usages[link].is_joined && has(link - 1, Role::Content) => {
                    [stem(link - 1), stem(link), stem(at)]
                }
                _ => continue,
            };
            *counts.entry(run).or_insert(0) += 1;
        }
        counts
    };
    let add = |mut all: HashMap<[u32; 3], usize>, more: HashMap<_, usize>| {
        more.into_iter().for_each(|(run, count)| *all.entry(run).or_default() += count);
        all
    };
    let counts = batches.par_iter().zip(&stems.of_word).map(count).reduce_with(add).unwrap_or_default();
    let all = stems.uses.iter().zip(&stems.roles).filter(|stem| *stem.1 == Role::Content).map(|stem| stem.0).sum();
    let phrase = |(run, count): ([u32; 3], usize)| {
        let strength = npmi(count as f64, stems.uses[run[0] as usize], stems.uses[run[2] as usize], all);
        (strength >= MIN_NPMI).then(|| (run.into_iter().filter(|&stem| stem != NO_LINK).collect(), strength))
    };
    counts.into_iter().filter(|(run, count)| *count >= MIN_USES && run[0] != run[2]).filter_map(phrase).collect()
}

/// Makes one word of each phrase, and drops the uses of words that the rules do not choose.
pub(super) fn join(batches: &mut [Batch], rules: &TermRules, stemmers: &BTreeMap<Language, TermStemmer<'_>>) {
    let stems = Stems::new(batches, stemmers);
    let mut strengths = if rules.finds_phrases { associated(batches, &stems) } else { HashMap::default() };
    for stemmer in stemmers.values() {
        let run = |phrase: &String| -> Option<Vec<u32>> {
            phrase.split(' ').map(|word| stems.numbers.get(&stemmer.stem(word).0).copied()).collect()
        };
        // A listed phrase beats any that is found, and a longer one a shorter.
        strengths.extend(rules.listed_phrases().filter_map(run).map(|run| (run.clone(), run.len() as f64)));
    }
    let phrases = Phrases::new(strengths, stems.roles.len());
    batches.par_iter_mut().zip(&stems.of_word).for_each(|(batch, of_word)| rewrite(batch, of_word, &phrases));
}

fn rewrite(batch: &mut Batch, stem_of: &[u32], phrases: &Phrases) {
    let mut spelt = vec![(Language::ENGLISH, String::new()); batch.uses.len()];
    batch.words().for_each(|((language, word), number)| spelt[number] = (language, word.to_owned()));
    let (sentences, all_usages) = (std::mem::take(&mut batch.words_of), std::mem::take(&mut batch.usages));
    let (mut rest, mut stems, mut kept) = (&all_usages[..], Vec::new(), Vec::new());
    batch.uses.fill(0);
    for words in sentences.iter() {
        let usages = rest.split_off(..words.len()).expect("each word has its usage");
        stems.clear();
        stems.extend(words.iter().map(|&word| stem_of[word as usize]));
        let (mut runs, mut at) = (phrases.find(&stems, usages).into_iter().peekable(), 0);
        while at < words.len() {
            let run = runs.next_if(|run| run.start == at).unwrap_or(at..at + 1);
            at = run.end;
            // A phrase is a noun or a name if its last word is.
            match &words[run] {
                _ if !usages[at - 1].is_chosen => {}
                &[word] => {
                    batch.uses[word as usize] += 1;
                    kept.push(word);
                }
                phrase => {
                    let text = Vec::from_iter(phrase.iter().map(|&word| &*spelt[word as usize].1)).join(" ");
                    let numbers = batch.numbers.entry(spelt[phrase[0] as usize].0).or_default();
                    kept.push(used(&text, numbers, &mut batch.uses));
                }
            }
        }
        batch.words_of.push_from(kept.drain(..));
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Prose, Stemmed, WordChoice};
    use super::*;
    use crate::progress::Silent;

    fn terms(text: &str, rules: TermRules) -> String {
        let texts = Stemmed::by_rules(&rules, 1, |_| Ok(vec![Prose::plain(text)]), &Silent).unwrap();
        Vec::from_iter(texts.stems(0).iter().map(|&term| &*texts.terms()[term as usize].word)).join("|")
    }

    fn list(entries: &[&str]) -> Vec<String> {
        entries.iter().map(|&entry| entry.to_owned()).collect()
    }

    #[test]
    fn npmi_has_its_known_values() {
        assert_eq!([npmi(5.0, 5, 5, 20), npmi(5.0, 10, 10, 20), npmi(7.0, 7, 7, 7)], [1.0, 0.0, 1.0]);
        assert!((npmi(4.0, 4, 8, 16) - 0.5).abs() < 1e-15);
    }

    #[test]
    fn words_that_keep_together_are_a_phrase_unless_a_mark_parts_them() {
        let text = "Due process binds. Taxes need due *12 process. No due process, no sale. It lacks due process. \
            Rent is due, process follows.";
        assert_eq!(
            terms(text, TermRules { finds_phrases: true, ..TermRules::default() }),
            "due process|binds|taxes|need|due process|due process|sale|lacks|due process|rent|due|process|follows"
        );
    }

    #[test]
    fn each_list_changes_the_terms() {
        let (text, plain) = ("The courts shall apply the statute of limitations to taxes.", TermRules::default);
        let phrases = list(&["statutes of limitation"]);
        let with_phrase = TermRules { phrases: phrases.clone(), stop_words: list(&["court"]), ..plain() };
        assert_eq!(terms(text, with_phrase), "apply|statute of limitations|taxes");
        assert_eq!(terms(text, TermRules { keep_words: list(&["shall", "tax"]), ..plain() }), "shall|taxes");
        let nouns = TermRules { words: WordChoice::Nouns, ..plain() };
        assert_eq!(terms(text, nouns), "courts|statute|limitations|taxes");
        let row = TermRules { stem_rows: vec![list(&["tax", "levy"])], ..plain() };
        assert_eq!(terms("A tax, a levy, a levy; taxed.", row), "levy|levy|levy|taxed");
        assert_eq!(terms("Taxes tax.", TermRules { keeps_words_whole: true, ..plain() }), "taxes|tax");
    }
}
