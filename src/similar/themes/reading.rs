//! Tells each sentence's theme from its phrases, its citations, its place, and the sentences around it.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::document::Span;
use crate::text::Prose;
use crate::text::marks::notes_start;
use crate::util::options::named;

/// What a change of theme costs, in the units of `cues.txt`, within a paragraph and between two.
const CHANGE: [f32; 2] = [2.0, 1.0];

/// What a citation counts for law.
const CITATION: f32 = 1.5;

/// The most that law scores in a sentence, since a party's argument also cites and quotes.
const MOST_FOR_LAW: f32 = 2.5;

/// Facts lead at the start, by this much, and reasoning once a third of the text is past.
const FACTS_AT_FIRST: f32 = 0.9;
const REASONING: f32 = 0.3;

/// A ruling is likely among the last sentences. In the first half of a text, its phrases tell what a lower court did.
const LAST_SENTENCES: usize = 6;

/// What a sentence of a judgment is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Theme {
    /// What happened, and what the lower courts did
    Facts,
    /// What the parties contend
    Arguments,
    /// The statutes and the precedents
    Law,
    /// What the court makes of them
    Reasoning,
    /// What it orders
    Ruling,
}

impl Theme {
    pub(crate) const ALL: [Self; 5] = [Self::Facts, Self::Arguments, Self::Law, Self::Reasoning, Self::Ruling];
}

/// By theme.
type Scores = [f32; Theme::ALL.len()];

/// The phrases, and the theme and the weight of each.
static CUES: LazyLock<(AhoCorasick, Vec<(Theme, f32)>)> = LazyLock::new(|| {
    let (mut phrases, mut meanings) = (Vec::new(), Vec::new());
    for line in include_str!("cues.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut fields = line.splitn(3, ' ');
        let meaning = fields.next().and_then(named).zip(fields.next().and_then(|weight| weight.parse().ok()));
        for phrase in fields.flat_map(|phrases| phrases.split(", ")) {
            phrases.push(format!(" {} ", phrase.replace(' ', "  ")).replace("* ", ""));
            meanings.push(meaning.expect("a line starts with a theme and a weight"));
        }
    }
    let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(phrases);
    (finder.expect("the phrases are few"), meanings)
});

/// The theme of each sentence: the sequence with the best sum of scores, less what its changes cost (Viterbi).
pub(crate) fn themes_of(prose: &Prose<'_>) -> Vec<Theme> {
    let (mut totals, mut came_from, mut previous_end) = (Scores::default(), Vec::new(), 0);
    let best = |totals: &Scores| (0..totals.len()).rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let notes = notes_start(&prose.text);
    let body = prose.sentences.partition_point(|sentence| sentence.start < notes).max(1);
    for (number, sentence) in prose.sentences.iter().enumerate() {
        let gap = prose.text.get(std::mem::replace(&mut previous_end, sentence.end)..sentence.start);
        let leader = best(&totals);
        let changed = totals[leader] - CHANGE[usize::from(gap.is_some_and(|gap| gap.contains('\n')))];
        came_from.push(totals.map(|total| (changed > total).then_some(leader)));
        let scores = scores(prose, sentence, number, body);
        totals = std::array::from_fn(|theme| totals[theme].max(changed) + scores[theme]);
    }
    let mut theme = best(&totals);
    let step_back = |from: &[Option<usize>; 5]| {
        let before = from[theme].unwrap_or(theme);
        Theme::ALL[std::mem::replace(&mut theme, before)]
    };
    let mut themes = Vec::from_iter(came_from.iter().rev().map(step_back));
    themes.reverse();
    themes
}

/// `body` is the number of sentences before the notes.
fn scores(prose: &Prose<'_>, sentence: &Span, number: usize, body: usize) -> Scores {
    let (mut words, mut scores) = (String::new(), Scores::default());
    // Each word has its own two spaces, so that neighbouring phrases both match.
    prose.words_in(sentence, |word| words.extend([" ", word, " "]));
    let (share, is_last) = (number as f32 / body as f32, (number + 1..=number + LAST_SENTENCES).contains(&body));
    for (theme, weight) in CUES.0.find_iter(&words).map(|found| CUES.1[found.pattern()]) {
        let theme = if theme == Theme::Ruling && !is_last && share < 0.5 { Theme::Facts } else { theme };
        scores[theme as usize] += weight;
    }
    let masked = prose.masked.get(prose.masked.partition_point(|mask| mask.start < sentence.start.max(1)));
    let cited = if masked.is_some_and(|mask| mask.start < sentence.end) { CITATION } else { 0.0 };
    scores[Theme::Law as usize] = (scores[Theme::Law as usize] + cited).min(MOST_FOR_LAW);
    scores[Theme::Facts as usize] += FACTS_AT_FIRST * (1.0 - 2.0 * share).max(0.0);
    scores[Theme::Reasoning as usize] += REASONING;
    scores[Theme::Ruling as usize] += if is_last && share >= 0.5 { REASONING } else { -1.0 };
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judgment_falls_into_its_five_themes() {
        let paragraphs = [
            "The tenant was evicted in May. Her goods lay in the street. She filed suit, and the trial court dismissed it.",
            "Counsel for the appellant contends that notice was due. The respondent argues that she knew.",
            "Section 8 of the Act provides that a landlord shall give notice. Section 9 defines a notice.",
            "In our view knowledge is no notice. We think that the duty is strict. Nothing else would protect her.",
            "The appeal is allowed with costs.",
        ];
        let themes = themes_of(&Prose::plain(&paragraphs.join("\n\n")));
        let runs = Vec::from_iter(themes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())));
        assert_eq!(runs, Vec::from_iter(Theme::ALL.into_iter().zip([3, 2, 2, 3, 1])));
    }
}
