//! Finds where a name begins, reading backwards.
//!
//! Capitalised words run back to a word that cannot be in a name. Where a comma, an "and" or a full stop joins them,
//! the words on both sides and what leads into them decide whether the name goes on.

use smallvec::SmallVec;

use super::words::{
    TextWord, WordsBefore, is_capitalised, is_connector, is_judicial, is_lead_in, is_particle, is_tail, may_be_french,
};
use crate::cite::parties::{is_institutional, is_office, is_suffix, is_versus};
use crate::text::is_abbreviation;

/// A party's name is no longer than this, in words.
const LONGEST_PARTY: usize = 22;

/// A line of fewer bytes was not wrapped: it is a heading or an item.
const SHORTEST_WRAPPED: usize = 40;

/// What stands before some capitalised words, from what says least about them to what says most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cite) enum LeadIn {
    /// The "v." of another case.
    Versus,
    Prose,
    /// They open a sentence or a clause, or follow a word such as "on" or "applying".
    Sentence,
    /// "in", "the case of".
    Citing,
    /// "See", a semicolon or a bracket: only a citation follows.
    Signal,
}

/// What stands between a word and the next. `Tight` is a space or an abbreviation's dot, which never ends a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joiner {
    Tight,
    And,
    Comma,
    /// A full stop after a word that is no known abbreviation.
    Stop,
}

#[derive(Clone, Copy)]
struct PartyPiece<'t> {
    text: &'t str,
    start: usize,
    /// Whether a name can begin with it.
    opens: bool,
    joiner: Joiner,
}

/// Where the party that `words` ends with begins, and what leads into it.
pub(in crate::cite) fn party_start(words: WordsBefore<'_>, is_before_versus: bool) -> Option<(usize, LeadIn)> {
    let (parts, lead) = gather(words);
    let parts = &parts[..=parts.iter().rposition(|part| part.opens)?];
    let stop = (1..parts.len()).find(|&place| !goes_on(parts, place, lead, is_before_versus));
    let first = parts[..stop.unwrap_or(parts.len())].iter().rfind(|part| part.opens)?;
    Some((first.start, if stop.is_some() { LeadIn::Prose } else { lead }))
}

/// The words that could be a name's, last first, and what stands before them.
fn gather<'t>(mut words: WordsBefore<'t>) -> (SmallVec<[PartyPiece<'t>; 8]>, LeadIn) {
    let (mut parts, text) = (SmallVec::<[PartyPiece<'t>; 8]>::new(), words.text);
    while parts.len() < LONGEST_PARTY {
        let Some(word) = words.next() else { return (parts, LeadIn::Signal) };
        let next = parts.last().map(|part| part.text);
        let bare = if word.bracketed().is_some() { word.text } else { without_openers(word.text) };
        let joiner = match next.map(|next| joiner(text, word, bare, next)) {
            Some(Err(lead)) => return (parts, lead),
            Some(Ok(joiner)) => joiner,
            None => Joiner::Tight,
        };
        let next = next.unwrap_or_default();
        let is_number = bare.starts_with(|c: char| c.is_ascii_digit() || c == '#');
        let is_title = matches!((bare, next), ("ex", "parte" | "p" | "p.") | ("in", "re"));
        // Canada's companies may have only a number.
        let is_company = is_number && bare.len() > 5 && bare.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let opens = is_capitalised(bare) || is_title || is_company || is_number && parts.is_empty();
        let follows_label = || words.clone().next().is_some_and(|label| matches!(label.text, "No." | "No" | "Local"));
        let is_inner = match word.bracketed() {
            Some(inside) => {
                !inside.contains(';')
                    && (parts.is_empty() || inside.starts_with(char::is_uppercase) && !inside.ends_with("J."))
            }
            None if is_particle(bare) && bare.len() > 4 => may_be_french(bare, next),
            None => {
                let is_french = may_be_french(bare, next)
                    && parts.iter().rev().take(3).any(|part| part.opens || is_particle(part.text));
                // "Governor-General in Council", and the second half of a word that a line's end once broke.
                let is_in_office = bare == "in" && matches!(next, "Council" | "Right" | "Bankruptcy" | "Chief");
                let is_on_behalf = matches!((bare, next), ("on", "behalf") | ("behalf", "of"));
                let is_half = bare.len() > 1
                    && words.clone().next().is_some_and(|half| half.text.len() > 2 && half.text.ends_with('-'));
                is_connector(bare)
                    || is_tail(bare)
                    || is_french
                    || is_in_office
                    || is_on_behalf
                    || is_half
                    || is_number && follows_label()
            }
        };
        if !opens && !is_inner {
            let after = parts.last().filter(|part| !part.opens).map(|part| part.text);
            return (parts, lead_of(bare, after));
        }
        parts.push(PartyPiece { text: bare, start: word.end() - bare.len(), opens, joiner });
        if bare.len() < word.text.len() && !bare.trim_end_matches(',').ends_with(['"', '”', '’'])
            || bare == "in" && next == "re"
        {
            return (parts, LeadIn::Signal);
        }
    }
    (parts, LeadIn::Prose)
}

/// A word without the brackets, quotation marks or number that run into its start.
fn without_openers(word: &str) -> &str {
    let word = word.rsplit(['[', '{']).next().filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(word);
    let word = word.trim_start_matches(['(', '[', '"', '“', '\'', '‘', '`', '*', '_']);
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit() || ".)]".contains(c));
    if unnumbered.len() > 2 && unnumbered.starts_with(char::is_uppercase) { unnumbered } else { word }
}

/// How `word` is joined to `next`, or else what it shows of the words after it.
fn joiner(text: &str, word: TextWord<'_>, bare: &str, next: &str) -> Result<Joiner, LeadIn> {
    let line = || text[..word.end()].bytes().rev().take(SHORTEST_WRAPPED).take_while(|&byte| byte != b'\n');
    let is_heading =
        || line().count() < SHORTEST_WRAPPED && word.end() > 0 || !line().any(|byte| byte.is_ascii_lowercase());
    match bare.chars().next_back() {
        _ if is_versus(word.text) => Err(LeadIn::Versus),
        _ if bare == "And" && is_tail(&next.to_lowercase()) => Ok(Joiner::And),
        _ if is_lead_in(bare) && !(bare == "In" && next.eq_ignore_ascii_case("re")) => {
            Err(lead_of(bare, None).max(LeadIn::Sentence))
        }
        _ if word.ends_line && is_capitalised(bare) && !is_connector(next) && !is_suffix(next) && is_heading() => {
            Err(LeadIn::Sentence)
        }
        // Australia's "R v Pell; Ex parte Orme".
        Some(';') if next.eq_ignore_ascii_case("ex") => Ok(Joiner::Tight),
        Some(';' | ':') => Err(LeadIn::Signal),
        Some('"' | '”' | '?' | ']') => Err(LeadIn::Sentence),
        Some(')') if word.bracketed().is_none() => Err(LeadIn::Sentence),
        Some('.') => match &bare[..bare.len() - 1] {
            stem if is_abbreviation(stem)
                || is_connector(stem)
                || is_tail(stem)
                || matches!(stem, "Ors" | "Anr" | "Smt" | "M/s") =>
            {
                Ok(Joiner::Tight)
            }
            stem if stem.len() <= 7 && stem.chars().all(char::is_alphabetic) && is_capitalised(stem) => {
                Ok(Joiner::Stop)
            }
            _ => Err(LeadIn::Sentence),
        },
        Some(',') => Ok(Joiner::Comma),
        _ if bare == "and" || bare == "-" || bare == "–" => Ok(Joiner::And),
        _ => Ok(Joiner::Tight),
    }
}

/// What a word shows of a name that follows it, perhaps `after` a connector.
fn lead_of(word: &str, after: Option<&str>) -> LeadIn {
    let core = word.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    match (&*core, after) {
        ("case" | "cases" | "decision" | "judgment" | "authority" | "matter", _) => LeadIn::Citing,
        (_, Some("of" | "for" | "de" | "the")) => LeadIn::Prose,
        ("" | "see" | "cf" | "also" | "e.g" | "eg" | "accord" | "compare" | "vide" | "voir" | "generally", _) => {
            LeadIn::Signal
        }
        ("in" | "dans" | "citing" | "quoting", _) => LeadIn::Citing,
        ("on" | "upon" | "under" | "to" | "from" | "with" | "per" | "is", _) => LeadIn::Sentence,
        _ if word.ends_with(',') || ["ing", "ed", "arrêt"].iter().any(|ending| core.ends_with(ending)) => {
            LeadIn::Sentence
        }
        _ => LeadIn::Prose,
    }
}

/// Whether the name continues past the joiner after the word at `place`. The words come last first.
fn goes_on(parts: &[PartyPiece<'_>], place: usize, lead: LeadIn, is_before_versus: bool) -> bool {
    let (after, part) = (&parts[..place], parts[place]);
    let next = after[place - 1].text;
    // The words between this joiner and the one before it.
    let length = parts[place + 1..].iter().take_while(|part| part.joiner == Joiner::Tight).count();
    let before = || parts[place..=place + length].iter().map(|part| part.text);
    let is_ministry = || before().any(|word| word == "Minister" || word == "Department");
    let is_of_a_court = || before().any(is_judicial) && !is_ministry();
    match part.joiner {
        Joiner::Tight => !matches!(part.text, "Court's" | "Court’s"),
        Joiner::And if is_tail(&next.to_lowercase()) => true,
        // "the Holt and Vale cases", "the Rate Cases and Holt v. Marsh".
        Joiner::And | Joiner::Comma if matches!(parts[0].text.trim_end_matches(','), "Cases") && !is_suffix(next) => {
            false
        }
        Joiner::And if matches!(next, "the" | "The") || before().any(|word| matches!(word, "Case" | "Cases")) => false,
        Joiner::And => {
            let is_body = before()
                .chain(after.iter().map(|part| part.text))
                .any(|word| is_institutional(word) || is_suffix(word));
            !is_of_a_court() && length > 0 && (lead >= LeadIn::Sentence || lead == LeadIn::Prose && is_body)
        }
        Joiner::Comma => {
            let mut following = after.iter().rev().take(5);
            // "Chicago, B. & Q. R. Co."
            let is_list = following.any(|part| matches!(part.text, "&" | "&c." | "etc." | "etc.,"));
            // "Holt, Receiver, v. Marsh"
            let is_role = is_before_versus
                && parts[0].text.ends_with(',')
                && after[1..].iter().all(|part| part.joiner != Joiner::Comma);
            // "Commissioner of Income Tax, Bombay"
            let is_office = lead >= LeadIn::Citing
                && parts[place..].iter().any(|part| is_office(part.text) || is_suffix(part.text));
            // "Ames, Vale and Kent v. Poland", "In re Holt, Petitioner"
            let is_first_of_three =
                lead >= LeadIn::Sentence && length == 0 && after.iter().rev().take(3).any(|part| part.text == "and");
            let is_matter =
                !is_before_versus && parts[place..].iter().any(|part| matches!(part.text, "re" | "Re" | "parte"));
            is_suffix(next)
                || matches!(next, "ex" | "et")
                || !is_of_a_court()
                    && next != "and"
                    && (is_list
                        || is_role
                        || (is_matter || (is_office || is_first_of_three) && is_before_versus)
                            && after[place - 1].opens)
        }
        Joiner::Stop => {
            lead == LeadIn::Signal
                && parts.last().is_some_and(|first| first.start > 0)
                && after.iter().any(|part| part.text.ends_with('.'))
        }
    }
}
