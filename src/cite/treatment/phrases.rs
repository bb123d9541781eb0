//! What the phrases of `cues.txt` say of each mention. The model weighs that with the rest.

use super::cues::{self, Meaning, Side};
use super::decision::Parsed;
use super::subjects::{self, Subject};
use super::tokens::{Clauses, Token};
use super::{Treatment, stance};
use crate::cite::Voice;

/// How many sentences back "it is distinguishable" looks for its case, and how many "that decision is overruled" does.
const JUST_BEFORE: usize = 2;
const DISCUSSION: usize = 10;

/// A phrase that is about a mention.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statement {
    pub mention: usize,
    pub meaning: Meaning,
    pub sentence: usize,
    /// The words of its row in the table.
    pub pattern: &'static str,
    /// Whether no word lies between the phrase and the case.
    pub is_direct: bool,
}

/// In order of mention.
pub(super) fn find(parsed: &Parsed<'_>) -> Vec<Statement> {
    let (decision, mut found) = (parsed.decision, Vec::new());
    let mut topic: Option<(usize, Vec<usize>)> = None;
    for (number, sentence) in decision.sentences.iter().enumerate() {
        topic.take_if(|(at, _)| number - *at > DISCUSSION);
        let may_reach_back = || topic.is_some() && cues::may_reach_back(&parsed.lower[sentence.clone()]);
        if parsed.mentions_in(number).is_empty() && !may_reach_back() {
            continue;
        }
        let (voice, clauses) = (decision.opinions.voice_at(sentence.start), parsed.clauses(number));
        let is_question = decision.text[sentence.clone()].ends_with('?');
        for (cue, subject, is_direct) in statements(clauses, voice).filter(|_| !is_question) {
            let cues::Cue { meaning, pattern, .. } = *cue;
            let is_far = subject == Subject::UnderDiscussion && meaning == Meaning::Label(Treatment::Overruled);
            let reach = if is_far { DISCUSSION } else { JUST_BEFORE };
            let cases = match (&subject, &topic) {
                (Subject::Cases(cases), _) => cases,
                (_, Some((at, cases))) if meaning.reaches_back() && number - at <= reach => cases,
                _ => continue,
            };
            found.extend(cases.iter().map(|&mention| Statement {
                mention,
                meaning,
                sentence: number,
                pattern,
                is_direct,
            }));
        }
        topic = subjects::topic(&clauses.own).map(|cases| (number, cases)).or(topic);
    }
    found.sort_by_key(|statement| statement.mention);
    found
}

/// What a sentence says of which cases. Text in quotations or brackets counts only as a report of an overruling.
fn statements<'a>(
    clauses: &'a Clauses<'a>,
    voice: Voice,
) -> impl Iterator<Item = (&'static cues::Cue, Subject, bool)> + 'a {
    let said_in = move |tokens: &'a [Token<'a>]| {
        let found = cues::find(tokens).into_iter();
        found.filter(move |(cue, phrase)| stance::is_asserted(cue, tokens, phrase)).filter_map(move |(cue, phrase)| {
            let is_word = |token: &&Token<'_>| **token != Token::Pause;
            let next = match cue.side {
                Side::After => tokens[phrase.end..].iter().find(is_word),
                Side::Before => tokens[..phrase.start].iter().rfind(is_word),
            };
            match cue.meaning {
                // "The principles affirmed in Holt" are no step in its course.
                Meaning::Label(Treatment::History) if next.is_some_and(|word| word.is(&["in", "by"])) => None,
                Meaning::Charged if !matches!(voice, Voice::Concurrence | Voice::Dissent) => None,
                // In a separate opinion, "the Court follows" is not the writer's view.
                Meaning::Label(_) if voice != Voice::Majority && tokens[phrase.start].is(&["court", "it"]) => None,
                _ => Some((cue, subjects::of(cue, tokens, &phrase)?, matches!(next, Some(Token::Case(_))))),
            }
        })
    };
    said_in(&clauses.own).chain(said_in(&clauses.enclosed).filter(|said| said.0.meaning == Meaning::Reported))
}
