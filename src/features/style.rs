//! How a text is written: its lengths, its parts of speech and its polarity.

use rayon::prelude::*;

use super::TextOptions;
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::read::read_scored_words;
use crate::similar::Collection;
use crate::table::{Column, Table};
use crate::text::{Language, Polarity, Prose, WordClass};

const CLASSES: [(&str, WordClass); 7] = [
    ("nouns", WordClass::Noun),
    ("proper_nouns", WordClass::ProperNoun),
    ("verbs", WordClass::Verb),
    ("modals", WordClass::Modal),
    ("adjectives", WordClass::Adjective),
    ("adverbs", WordClass::Adverb),
    ("pronouns", WordClass::Pronoun),
];

#[derive(Default)]
struct Counts {
    letters: usize,
    words: usize,
    sentences: usize,
    classes: [usize; CLASSES.len()],
    /// The sums of the scores above 0, and of those below.
    tones: [f64; 2],
    is_foreign: bool,
}

impl Counts {
    fn add(&mut self, prose: &Prose<'_>, polarity: &Polarity, tags: bool) {
        self.is_foreign |= prose.language != Language::ENGLISH;
        for sentence in &prose.sentences {
            let words = prose.words(sentence);
            self.letters += words.iter().map(|word| word.chars().count()).sum::<usize>();
            self.words += words.len();
            self.sentences += usize::from(!words.is_empty());
            polarity.scores(&words).into_iter().for_each(|score| self.tones[usize::from(score < 0.0)] += score.abs());
            for class in if tags && !self.is_foreign { prose.word_classes(sentence) } else { Vec::new() } {
                CLASSES.iter().position(|known| known.1 == class).inspect(|&place| self.classes[place] += 1);
            }
        }
    }
}

/// The columns of `style` and `polarity`. The tagger and the built-in list leave those of other languages empty.
pub(super) fn columns(
    cases: &Collection<'_>,
    rows: &[NodeId],
    options: &TextOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let polarity = match &options.polarity {
        Some(source) => Polarity::new(read_scored_words(source)?),
        None if options.style => Polarity::english(),
        None => return Ok(Table::default()),
    };
    progress.start("Counting words", rows.len() as u64);
    let count = |&node: &NodeId| {
        let mut counts = Counts::default();
        cases.prose(node)?.iter().for_each(|prose| counts.add(prose, &polarity, options.style));
        progress.advance(1);
        progress.check().map(|()| counts)
    };
    let all: Vec<Counts> = rows.par_iter().map(count).collect::<Result<_>>()?;
    let floats = |of: &dyn Fn(&Counts) -> f64| Column::Float(all.iter().map(of).collect());
    let mut table = Table::default();
    if options.style {
        table = table
            .with("words", Column::Count(all.iter().map(|it| it.words).collect()))
            .with("sentences", Column::Count(all.iter().map(|it| it.sentences).collect()))
            .with("word_length", floats(&|it| it.letters as f64 / it.words.max(1) as f64))
            .with("sentence_length", floats(&|it| it.words as f64 / it.sentences.max(1) as f64));
        for (place, (name, _)) in CLASSES.iter().enumerate() {
            let counts = all.iter().map(|it| (!it.is_foreign).then_some(it.classes[place] as i64));
            table = table.with(name, Column::Integer(counts.collect()));
        }
    }
    let of_tones = |of: fn([f64; 2]) -> f64| {
        floats(&|it| if it.is_foreign && options.polarity.is_none() { f64::NAN } else { of(it.tones) })
    };
    Ok(table
        .with("positive", of_tones(|tones| tones[0]))
        .with("negative", of_tones(|tones| tones[1]))
        .with("polarity", of_tones(|[up, down]| (up - down) / (up + down).max(f64::MIN_POSITIVE))))
}
