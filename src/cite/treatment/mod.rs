//! How a decision treats each case that it mentions. The phrases that say so are in `cues.txt`.

mod cues;
mod subjects;
#[cfg(test)]
mod tests;
mod tokens;

use self::subjects::Subject;
use self::tokens::Token;
use super::{Form, Mention, Opinions, Voice};
use crate::document::Span;

/// "That decision is overruled" looks back over so many sentences for its case.
const SENTENCES_BACK: usize = 2;

/// A relation label, and so a layer of the citation network. The greater says more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Treatment {
    /// Nothing more is said.
    #[default]
    Cited,
    /// A step in some case's course through the courts is noted.
    History,
    /// Its rule is used on these facts.
    Applied,
    /// It is taken as deciding the point.
    Followed,
    /// It is found not to govern.
    Distinguished,
    /// It is doubted or called wrong.
    Criticized,
    /// It is the decision under review, and stands.
    Affirmed,
    /// It is the decision under review, and falls.
    Reversed,
    /// The court declares that it is no longer law, in whole or in part.
    Overruled,
}

impl Treatment {
    /// Every label, in order.
    #[rustfmt::skip]
    pub const ALL: [Self; 9] = [
        Self::Cited, Self::History, Self::Applied, Self::Followed, Self::Distinguished, Self::Criticized, Self::Affirmed,
        Self::Reversed, Self::Overruled,
    ];

    /// Its name in tables, and its layer's.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cited => "cited",
            Self::History => "history",
            Self::Applied => "applied",
            Self::Followed => "followed",
            Self::Distinguished => "distinguished",
            Self::Criticized => "criticized",
            Self::Affirmed => "affirmed",
            Self::Reversed => "reversed",
            Self::Overruled => "overruled",
        }
    }

    /// What the words amount to from this speaker: only the court can act on a case.
    fn spoken_by(self, voice: Voice) -> Self {
        match (voice, self) {
            (Voice::Majority, _) | (_, Self::History) => self,
            (Voice::Reporter, _) | (_, Self::Affirmed | Self::Reversed) => Self::Cited,
            (_, Self::Overruled) => Self::Criticized,
            _ => self,
        }
    }
}

/// What a document says of one mention.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    /// How the citing decision treats the case.
    pub treatment: Treatment,
    /// Whose opinion the mention is in.
    pub voice: Voice,
    /// Whether the text says that some other decision overruled the case.
    pub is_reported_overruled: bool,
    /// The mention's sentence, and any after it up to the one that gave the label.
    pub passage: Span,
}

/// A reading of each of the `mentions` in `text`.
pub fn read(text: &str, sentences: &[Span], mentions: &[Mention], opinions: &Opinions) -> Vec<Reading> {
    let sentence_of = |mention: &Mention| sentences.partition_point(|sentence| sentence.end <= mention.span.start);
    let plain = |mention: &Mention| Reading {
        treatment: if mention.form == Form::History { Treatment::History } else { Treatment::Cited },
        voice: opinions.voice_at(mention.span.start),
        is_reported_overruled: false,
        passage: sentences.get(sentence_of(mention)).unwrap_or(&mention.span).clone(),
    };
    let mut readings: Vec<Reading> = mentions.iter().map(plain).collect();
    let lower = text.to_ascii_lowercase();
    let mut earlier: Option<(usize, Vec<usize>)> = None;
    for (number, sentence) in sentences.iter().enumerate() {
        let first = mentions.partition_point(|mention| mention.span.start < sentence.start);
        earlier.take_if(|(at, _)| number - *at > SENTENCES_BACK);
        if earlier.is_none() && mentions.get(first).is_none_or(|mention| mention.span.start >= sentence.end) {
            continue;
        }
        let clauses = tokens::clauses(&lower, sentence, mentions, first, tokens::is_in_quotation(text, sentence.start));
        let is_question = text[sentence.clone()].ends_with('?');
        let own = cues::find(&clauses.own).into_iter().filter(|_| !is_question).map(|found| (found, &clauses.own));
        let reports = cues::find(&clauses.enclosed).into_iter().filter(|(cue, _)| cue.treatment.is_none());
        for ((cue, phrase), tokens) in own.chain(reports.map(|found| (found, &clauses.enclosed))) {
            // In a separate opinion, "the Court overrules" is a charge against the majority and not the writer's view.
            if tokens[phrase.start].is(&["court", "it"]) && opinions.voice_at(sentence.start) != Voice::Majority {
                continue;
            }
            let cases = match subjects::of(cue, tokens, &phrase) {
                Some(Subject::Cases(cases)) => cases,
                Some(Subject::Earlier) if cue.treatment > Some(Treatment::Applied) => {
                    earlier.clone().unwrap_or_default().1
                }
                _ => continue,
            };
            cases.into_iter().for_each(|case| readings[case].take(cue.treatment, sentence, opinions));
        }
        note_bare_history(&clauses.own, mentions, &lower[sentences[number.saturating_sub(1)].clone()], &mut readings);
        earlier = subjects::last_list(&clauses.own, usize::MAX).map(|cases| (number, cases)).or(earlier);
    }
    readings
}

impl Reading {
    /// The first cue to fit a mention decides its label.
    fn take(&mut self, said: Option<Treatment>, sentence: &Span, opinions: &Opinions) {
        match said.map(|treatment| treatment.spoken_by(opinions.voice_at(sentence.start))) {
            None => self.is_reported_overruled = true,
            Some(Treatment::Cited) => {}
            Some(treatment)
                if self.treatment == Treatment::Cited
                    || treatment == Treatment::Overruled && self.treatment != Treatment::History =>
            {
                (self.treatment, self.passage.end) = (treatment, sentence.end);
            }
            Some(_) => {}
        }
    }
}

/// "The Court of Appeals affirmed. 45 F.2d 405.": a citation with no name, alone after what a court did.
fn note_bare_history(tokens: &[Token<'_>], mentions: &[Mention], previous: &str, readings: &mut [Reading]) {
    const STEPS: [&str; 7] = ["affirmed", "reversed", "dismissed", "vacated", "certiorari", "judgment", "decree"];
    if let [Token::Case(case)] = *tokens
        && mentions[case].form == Form::Full
        && mentions[case].name.is_none()
        && STEPS.iter().any(|step| previous.contains(step))
    {
        readings[case].treatment = Treatment::History;
    }
}
