//! Shortens a caption to the name that lawyers use: first parties only, without their roles, not in capitals.

use super::casing::{is_in_capitals, recased};
use crate::cite::Mention;
use crate::cite::aside::opens_court_file;
use crate::cite::names::{first_versus, matter_title};
use crate::cite::parties::is_suffix;
use crate::document::Jurisdiction;
use crate::text::is_abbreviation;

/// What a party is to the case. A role is never part of a name.
#[rustfmt::skip]
const ROLES: &[&str] = &[
    "plaintiff", "defendant", "appellant", "appellee", "petitioner", "respondent", "claimant", "applicant", "complainant",
    "intervener", "intervenor", "debtor", "libellant", "libelant", "relator", "movant", "pursuer", "defender", "appelant", "intimé",
    "demandeur", "défendeur", "accused",
];

pub(super) fn is_role(word: &str) -> bool {
    // A party may have two: "Plaintiff/Respondent".
    let word = word.split_once('/').map_or(word, |roles| roles.0);
    let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
    (5..=11).contains(&word.len()) && ROLES.iter().any(|role| role.eq_ignore_ascii_case(word))
}

/// A name from a file's fields stays as it is, but for capitals, roles and an index's order: "Pell, R (On the Application
/// Of)" is "R (Pell)", and "B (A Child), Re" is "Re B (A Child)".
pub(super) fn as_given(name: &str, body: &str, home: Jurisdiction) -> String {
    let versus = first_versus(name, 0..name.len());
    if versus.is_some()
        && name.split([' ', '/']).skip(1).any(|word| word.starts_with(char::is_uppercase) && is_role(word))
    {
        return shortened(name, body, home);
    }
    let count = |is_cased: fn(char) -> bool| name.chars().filter(|&c| is_cased(c)).count();
    let is_upper_case = count(char::is_uppercase) > count(char::is_lowercase) && name.len() > 10 && name.contains(' ');
    let name = if is_upper_case { recased(name, body) } else { name.to_owned() };
    if home == Jurisdiction::Us {
        return name;
    }
    // The British and Irish Legal Information Institute numbers its revisions.
    let name = name.split(" (Rev ").next().unwrap_or(&name);
    let uninverted = |party: &str| {
        const INVERTED: [&str; 3] =
            [", r (on the application of)", ", r. (on the application of)", " (r on the application of)"];
        let lower = party.to_ascii_lowercase();
        let applicant = INVERTED
            .iter()
            .find_map(|phrase| lower.strip_suffix(phrase))
            .map(|rest| format!("R ({})", &party[..rest.len()]));
        applicant.or_else(|| Some(format!("Re {}", party.strip_suffix(", Re")?))).unwrap_or_else(|| party.to_owned())
    };
    name.split(" v ").map(uninverted).collect::<Vec<_>>().join(" v ")
}

/// Where the citation starts in a title that `mention` was found in.
pub(super) fn citation_start(title: &str, mention: &Mention) -> usize {
    let name = mention.name.as_deref().filter(|name| title[mention.span.start..].starts_with(name));
    let named = mention.span.start + name.map_or(0, str::len);
    let digit = title[named..].find(|c: char| c.is_ascii_digit()).map_or(named, |at| named + at);
    title[..digit].trim_end_matches(|c: char| !c.is_whitespace()).len().max(named).min(if mention.name.is_some() {
        digit
    } else {
        named
    })
}

/// A caption with its "versus", however that was written, as "v.".
pub(super) fn with_plain_versus(caption: &str) -> String {
    first_versus(caption, 0..caption.len())
        .map_or_else(|| caption.to_owned(), |it| format!("{} v. {}", &caption[..it.start], &caption[it.end..]))
}

/// "MELLON, SECRETARY OF THE TREASURY, ET AL. v. ORINOCO IRON COMPANY." gives "Mellon v. Orinoco Iron Company".
/// `body` is the judgment, which shows how it writes the parties.
pub(super) fn shortened(caption: &str, body: &str, home: Jurisdiction) -> String {
    let is_american = home == Jurisdiction::Us;
    let Some(versus) = first_versus(caption, 0..caption.len()) else {
        let caption = caption.trim_start_matches("AND ");
        let (title, party) = caption.split_at(matter_title(caption).unwrap_or(0));
        let party = first_party(party.trim_start_matches([':', '.']), is_american);
        // "the Marriage of Roy MERRITT" keeps its kind.
        let kind = party.iter().take(3).position(|word| *word == "of").map_or(0, |of| of + 1);
        let (kind, person) = party.split_at(kind);
        let person = if is_american && person.last().is_some_and(|last| is_upper_case(last)) {
            in_capitals(person)
        } else {
            person
        };
        let party = [kind.strip_prefix(&["the"]).unwrap_or(kind), person].concat();
        let title = match title.to_lowercase() {
            title if title.contains("matter") || title.ends_with("re") && !title.contains(['x', 'f']) => {
                if is_american { "In re" } else { "Re" }.to_owned()
            }
            _ => recased(title, ""),
        };
        return without_full_stop(format!("{title} {}", recased(&party.join(" "), body)).trim()).to_owned();
    };
    let sides =
        [after_preamble(&caption[..versus.start]), &caption[versus.end..]].map(|side| first_party(side, is_american));
    // West prints the words to cite in capitals: "Herman A. UIHLEIN".
    let is_west = is_american && sides.iter().all(|side| side.iter().any(|word| is_upper_case(word)));
    let [first, second] = sides.map(|side| {
        let name = recased(&if is_west { in_capitals(&side) } else { &side }.join(" "), body);
        without_full_stop(name.trim_end_matches([',', ';', ':'])).to_owned()
    });
    let has_full_stop = !matches!(home, Jurisdiction::Uk | Jurisdiction::Au | Jurisdiction::Nz);
    let second = match second.strip_prefix("The ") {
        Some(state) if home == Jurisdiction::Echr => format!("the {state}"),
        _ => second,
    };
    let parties = [on_application(first), second].into_iter().filter(|party| !party.is_empty());
    parties.collect::<Vec<_>>().join(if has_full_stop { " v. " } else { " v " })
}

/// What follows any docket number, and any matter that the suit arises in: "In re Holt, Debtor. MARSH BANK".
fn after_preamble(side: &str) -> &str {
    let ends_preamble = |word: &str, previous: &str| {
        let is_number = word.contains(|c: char| c.is_ascii_digit())
            && ["no.", "nos.", "of"].iter().any(|it| it.eq_ignore_ascii_case(previous))
            && word.len() > 3;
        let is_matter = matter_title(side).is_some()
            && (word.trim_end_matches(['.', 's', 'S']).eq_ignore_ascii_case("debtor")
                || word.strip_suffix('.').is_some_and(is_role)
                || word.strip_suffix('.').is_some_and(is_whole_word));
        is_number && !side.contains(',')
            || is_matter
            || word.ends_with([']', ')'])
                && word.len() > 4
                && word.contains(|c: char| c.is_ascii_digit())
                && !word.contains(['[', '('])
    };
    let (mut start, mut end, mut previous) = (0, 0, "");
    for word in side.trim_end().split_inclusive(' ') {
        end += word.len();
        if word.ends_with(' ')
            && ends_preamble(word.trim_end(), previous)
            && !side[end..].split(|c: char| !c.is_alphabetic()).all(|word| word.is_empty() || is_role(word))
        {
            start = end;
        }
        previous = word.trim_end();
    }
    side[start..].trim_start_matches("CASE OF ").trim_start_matches("Case of ")
}

/// The words of the first party that a side lists.
fn first_party(side: &str, is_american: bool) -> Vec<&str> {
    let is_filler = |word: &&str| {
        is_role(word.trim_matches(|c: char| !c.is_alphabetic()))
            || !word.contains(char::is_alphabetic) && word.ends_with(['.', ')', '-', ':'])
    };
    let mut words: Vec<&str> = side.split_whitespace().skip_while(is_filler).collect();
    if let Some(first) = words.first_mut() {
        *first = first.strip_prefix("1.").filter(|name| name.starts_with(char::is_uppercase)).unwrap_or(first);
    }
    let ends_name = |place: usize| {
        let (previous, word) = (words[place - 1], words[place]);
        let bare = word
            .trim_start_matches(['.', '…', '('])
            .split(|c: char| !c.is_alphabetic() && c != '/')
            .next()
            .unwrap_or(word)
            .to_lowercase();
        // A railway lists its termini: "Chicago, Burlington & Quincy".
        let is_list = words[place..]
            .iter()
            .take(7)
            .take_while(|word| {
                !["et", "and"].iter().any(|it| it.eq_ignore_ascii_case(word)) && !is_role(word.trim_end_matches(','))
            })
            .any(|word| *word == "&");
        let is_in_brackets = words[..place].iter().rposition(|word| word.starts_with('('))
            > words[..place].iter().rposition(|word| word.ends_with(')'));
        let is_numbering = word.starts_with('(')
            && word.len() <= 4
            && word.contains(|c: char| c.is_ascii_digit())
            && word.ends_with(')');
        let is_description = word.starts_with('(')
            && previous.len() > 2
            && (is_american || matches!(&*bare, "by" | "acn" | "abn" | "includes"));
        !is_in_brackets
            && (is_role(&bare)
                || matches!(&*bare, "et" | "d/b/a" | "a/k/a" | "f/k/a")
                || opens_court_file(word, words[place + 1..].iter().copied()) || is_numbering
                || is_description
                || word.starts_with(['[', '…', '–', '\\']) || word.starts_with("..")
                || previous.ends_with([';', ']'])
                // The next case of several that were decided together.
                || previous.trim_end_matches(|c: char| "[]*0123456789".contains(c)).strip_suffix('.').is_some_and(is_whole_word)
                || matches!(word, "SAME" | "S/O" | "D/O" | "W/O" | "AGED")
                || previous.ends_with(',') && !(is_suffix(word) && bare != "etc") && !is_list && bare != "ex")
    };
    words.truncate((1..words.len()).find(|&place| ends_name(place)).unwrap_or(words.len()));
    if let Some(last) = words.last_mut() {
        *last = last.split('[').next().unwrap_or(last).trim_end_matches([',', ';', '*']);
    }
    words
}

fn is_upper_case(word: &str) -> bool {
    word.chars().filter(|c| c.is_uppercase()).count() > 1
        && is_in_capitals(word)
        && word.trim_end_matches(['.', ',']).matches('.').count() == 0
}

/// The first run of words in capitals, with the small words inside it.
fn in_capitals<'w, 't>(words: &'w [&'t str]) -> &'w [&'t str] {
    // A rank may stand before the given names: "LTC Oliver ULMET".
    let is_rank = matches!(words, [rank, given, .., last] if rank.len() <= 4 && !is_in_capitals(given) && given.starts_with(char::is_uppercase) && is_upper_case(last));
    let words = &words[usize::from(is_rank)..];
    let Some(shouted) = words.iter().position(|word| is_upper_case(word)) else { return words };
    // Initials belong to a firm's name, and not to a person's.
    let is_firm = words[..shouted].iter().all(|word| is_in_capitals(word))
        && words[shouted..].iter().filter(|word| is_upper_case(word)).count() > 1;
    let first = if is_firm { 0 } else { shouted };
    let run = words[first..]
        .iter()
        .take_while(|word| is_in_capitals(word) || matches!(**word, "of" | "the" | "for" | "ex" | "rel." | "and"));
    let length = words[first..first + run.count()].iter().rposition(|word| is_in_capitals(word) && word.len() > 2);
    &words[first..=first + length.unwrap_or(0)]
}

/// "The Queen (on the application of Pell, by her father)" is "R (Pell)".
fn on_application(party: String) -> String {
    const PHRASE: &str = "on the application of ";
    let Some(at) = party.to_ascii_lowercase().find(PHRASE).filter(|&at| at < 30) else { return party };
    let applicant = party[at + PHRASE.len()..].split([',', ')']).next().unwrap_or_default();
    format!("R ({})", applicant.split(" (").next().unwrap_or(applicant).trim())
}

/// Whether a full stop after `word` ends a party's name.
fn is_whole_word(word: &str) -> bool {
    word.len() > 4 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_abbreviation(&recased(word, ""))
}

pub(super) fn without_full_stop(name: &str) -> &str {
    let last = name.rsplit(' ').next().unwrap_or(name).trim_end_matches('.');
    if is_abbreviation(last) { name } else { name.trim_end_matches('.') }
}
