//! How a decision treats each case that it mentions. The phrases that say so are in `cues.txt`.

mod charges;
mod cues;
mod disposition;
mod stance;
mod subjects;
#[cfg(test)]
mod tests;
mod tokens;

use serde::{Deserialize, Serialize};

use self::cues::Meaning;
use self::subjects::Subject;
use self::tokens::{Clauses, Token};
use super::{Citation, Form, Header, Mention, Opinions, Voice};
use crate::document::Span;

/// How many sentences back "it is distinguishable" looks for its case, and how many "that decision is overruled" does.
const JUST_BEFORE: usize = 2;
const DISCUSSION: usize = 10;

/// A relation label, and so a layer of the citation network. Later variants are stronger.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
    /// It is the decision under review, and is affirmed.
    Affirmed,
    /// It is the decision under review, and is reversed.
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

    /// The label with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|treatment| treatment.as_str() == name)
    }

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

    /// The label when this `voice` says it: only the majority can overrule, affirm or reverse a case.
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// How the citing decision treats the case.
    pub treatment: Treatment,
    /// Whose opinion the mention is in.
    pub voice: Voice,
    /// Whether the text says that some other decision overruled the case.
    pub is_reported_overruled: bool,
    /// The mention's sentence, and any after it up to the one that gave the label. For the decision under review, it is
    /// the sentence that affirms or reverses.
    pub passage: Span,
}

/// A reading of each of the `mentions` in `text`.
pub fn read(
    text: &str,
    sentences: &[Span],
    mentions: &[Mention],
    opinions: &Opinions,
    header: &Header,
) -> Vec<Reading> {
    let plain = |mention| Reading::plain(mention, sentences, opinions);
    let mut readings: Vec<Reading> = mentions.iter().map(plain).collect();
    let lower = text.to_ascii_lowercase();
    let mut topic: Option<(usize, Vec<usize>)> = None;
    let mut charged: Vec<usize> = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let first = mentions.partition_point(|mention| mention.span.start < sentence.start);
        topic.take_if(|(at, _)| number - *at > DISCUSSION);
        let has_mention = mentions.get(first).is_some_and(|mention| mention.span.start < sentence.end);
        if !has_mention && (topic.is_none() || !cues::may_reach_back(&lower[sentence.clone()])) {
            continue;
        }
        let voice = opinions.voice_at(sentence.start);
        let clauses = tokens::clauses(&lower, sentence, mentions, first, tokens::is_in_quotation(text, sentence.start));
        for (meaning, subject) in statements(&clauses, voice).filter(|_| !text[sentence.clone()].ends_with('?')) {
            let reach = if meaning == Meaning::Label(Treatment::Overruled) { DISCUSSION } else { JUST_BEFORE };
            let cases = match (&subject, &topic) {
                (Subject::Cases(cases), _) => cases,
                (Subject::JustBefore, Some((at, cases))) if meaning.reaches_back() && number - at <= JUST_BEFORE => {
                    cases
                }
                (Subject::UnderDiscussion, Some((at, cases))) if meaning.reaches_back() && number - at <= reach => {
                    cases
                }
                _ => continue,
            };
            for &case in cases {
                match meaning {
                    Meaning::Label(Treatment::Affirmed | Treatment::Reversed) if !is_reviewable(mentions, case) => {}
                    Meaning::Label(treatment) => readings[case].take(treatment, sentence),
                    Meaning::Reported => readings[case].is_reported_overruled = true,
                    Meaning::Charged => charged.push(case),
                }
            }
        }
        topic = subjects::topic(&clauses.own).map(|cases| (number, cases)).or(topic);
    }
    charges::weigh(&charged, mentions, &lower, &mut readings);
    if header.is_of_lower_court() {
        // A lower court cannot overrule the highest court. It can only report that a case was overruled.
        for (_, reading) in readings
            .iter_mut()
            .enumerate()
            .filter(|(case, reading)| reading.treatment == Treatment::Overruled && !is_reviewable(mentions, *case))
        {
            (reading.treatment, reading.is_reported_overruled) = (Treatment::Cited, true);
        }
    }
    disposition::label(&lower, sentences, mentions, opinions, &mut readings);
    readings
}

/// Whether a mention is of any court but the highest, which nobody affirms or reverses.
fn is_reviewable(mentions: &[Mention], mention: usize) -> bool {
    !mentions[mention].source(mentions).citations.iter().any(Citation::is_of_highest_court)
}

/// What a sentence says of which cases. Text in quotations or brackets counts only as a report of an overruling.
fn statements<'a>(clauses: &'a Clauses<'a>, voice: Voice) -> impl Iterator<Item = (Meaning, Subject)> + 'a {
    let said_in = move |tokens: &'a [Token<'a>]| {
        let found = cues::find(tokens).into_iter();
        found.filter(move |(cue, phrase)| stance::is_asserted(cue, tokens, phrase)).filter_map(move |(cue, phrase)| {
            let is_of_majority = voice != Voice::Majority && tokens[phrase.start].is(&["court", "it"]);
            let meaning = match cue.meaning {
                Meaning::Charged if !matches!(voice, Voice::Concurrence | Voice::Dissent) => return None,
                // In a separate opinion, "the Court follows" is not the writer's view.
                Meaning::Label(_) if is_of_majority => return None,
                Meaning::Label(treatment) => Meaning::Label(treatment.spoken_by(voice)),
                other => other,
            };
            Some((meaning, subjects::of(cue, tokens, &phrase)?))
        })
    };
    said_in(&clauses.own).chain(said_in(&clauses.enclosed).filter(|said| said.0 == Meaning::Reported))
}

impl Reading {
    /// A mention's reading before any cue is weighed.
    pub fn plain(mention: &Mention, sentences: &[Span], opinions: &Opinions) -> Self {
        let sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= mention.span.start));
        Self {
            treatment: if mention.form == Form::History { Treatment::History } else { Treatment::Cited },
            voice: opinions.voice_at(mention.span.start),
            is_reported_overruled: false,
            passage: sentence.unwrap_or(&mention.span).clone(),
        }
    }

    /// The first cue that matches a mention decides its label, but an overruling replaces any except history.
    fn take(&mut self, treatment: Treatment, sentence: &Span) {
        let is_open = self.treatment == Treatment::Cited
            || treatment == Treatment::Overruled && self.treatment != Treatment::History;
        if is_open && treatment != Treatment::Cited {
            (self.treatment, self.passage.end) = (treatment, sentence.end);
        }
    }
}
