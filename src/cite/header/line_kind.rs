//! Classifies each of a document's first lines by its kind of content and its topic.

use super::dates::{self, Dated};
use super::names::is_role;
use crate::cite::aside::{is_aside_word, is_docket_label};
use crate::cite::names::{matter_title, versus_in};
use crate::cite::reference::Reader;
use crate::cite::{Mention, scan};
use crate::document::Span;
use crate::text::reach_forward;

/// What a line says that it, or the lines under it, are about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// This decision's name and citation.
    Identity,
    Parties,
    /// Judges and counsel.
    People,
    /// One party's counsel, in the midst of a caption.
    Advocate,
    /// The decision under appeal.
    Below,
    /// Later and related decisions, which the court does not cite.
    Related,
    /// A publisher's warning, which may run over several lines.
    Notice,
}

/// The phrases that open a line on each topic, or stand in its label.
#[rustfmt::skip]
const TOPICS: &[(Topic, &[&str])] = &[
    (Topic::Below, &[
        "appeal from", "appeals from", "appealed from", "on appeal", "cross-appeal", "decision under", "lower court", "prior history",
        "for opinion below", "opinion below", "certiorari", "on writ", "on petition", "error to", "in error", "certificate", "on certificate", "en appel",
    ]),
    (Topic::Related, &["see also", "see, also", "citator", "subsequent history", "keycite", "cited by"]),
    (Topic::Identity, &[
        "citation", "cite as", "cited as", "ncn", "reporter", "reported", "also reported", "indexed as", "case name", "case title", "application no",
        "applications no", "in case", "in joined cases", "référence", "neutral citation", "medium neutral",
    ]),
    (Topic::Parties, &["between", "b e t w e e n", "parties", "entre"]),
    (Topic::People, &["before", "b e f o r e", "coram", "present", "panel", "bench", "counsel", "judge", "author"]),
    (Topic::Advocate, &["through:", "through :", "through mr", "through ms", "by adv"]),
    (Topic::Notice, &[
        "note:", "notice", "important notice", "warning", "this judgment", "this opinion", "this version", "this decision", "reporting restriction",
        "editorial note", "editor's note", "publication", "saflii note",
    ]),
];

/// Lower-case words that a caption may hold without being prose.
#[rustfmt::skip]
const CAPTION_WORDS: &[&str] = &[
    "v", "vs", "of", "the", "and", "for", "et", "al", "etc", "ex", "rel", "re", "parte", "in", "error", "as", "a", "an", "others",
    "another", "original", "corporation", "by", "on", "de", "ux", "against", "application", "s", "no",
];

/// Words that any paragraph has and no caption does.
const VERBS: &[&str] = &["is", "was", "are", "were", "has", "have", "shall", "we", "that", "which", "whereas"];

/// Words of the headings that say where a court sits or what kind of paper this is.
#[rustfmt::skip]
const HEADINGS: &[&str] = &[
    "circuit", "division", "registry", "jurisdiction", "chamber", "section", "term", "banc", "syllabus", "opinion", "order",
    "memorandum", "judgment", "judgement", "published", "unpublished", "precedential", "publication", "reportable", "reasons", "dist",
];

pub(super) enum LineKind {
    /// Citations and little else, perhaps after a name.
    Citations(Vec<Mention>),
    /// Other words around citations.
    Citing(Vec<Mention>),
    Date(Dated),
    Court,
    Docket,
    /// "v." or "- and -" alone, and whether it can be nothing but versus.
    Versus(bool),
    /// "Appellant", or another role with no name.
    Role,
    /// Parties, or something else that is no sentence.
    Words,
    /// A heading, a label with nothing of use, or a site's navigation.
    Furniture,
    /// A short line that may be prose.
    Doubtful,
    Prose,
}

/// A line or a column of one, without the white space around it.
pub(super) struct Segment {
    pub span: Span,
    /// Whether it stands to the right of another: a typed caption has docket numbers and roles there.
    pub is_in_margin: bool,
}

pub(super) struct HeaderLine {
    pub span: Span,
    /// What follows its label.
    pub value: Span,
    pub topic: Option<Topic>,
    pub kind: LineKind,
    pub is_in_margin: bool,
}

impl HeaderLine {
    pub fn read(text: &str, Segment { span, is_in_margin }: Segment, reader: Reader<'_>) -> Self {
        let written = &text[span.clone()];
        let label = written.bytes().take(40).position(|byte| byte == b':').filter(|&at| {
            !written[..at].contains(|c: char| c.is_ascii_digit() || "[(".contains(c))
                && matter_title(written) != Some(at)
        });
        let opening = written.trim_start_matches(|c: char| !c.is_alphanumeric());
        let lower = opening[..reach_forward(opening, 0, 44)].to_ascii_lowercase();
        let labelled = label.map_or("", |_| lower.split(':').next().unwrap_or_default());
        let names = |phrase: &&str| {
            let opens = lower.as_bytes().first() == phrase.as_bytes().first()
                && lower
                    .strip_prefix(*phrase)
                    .is_some_and(|rest| !rest.trim_start_matches('s').starts_with(char::is_alphabetic));
            opens || (5..=labelled.len()).contains(&phrase.len()) && labelled.contains(*phrase)
        };
        let topic = TOPICS
            .iter()
            .find_map(|(topic, phrases)| Some((*topic, phrases.iter().find(|phrase| names(phrase))?.len())));
        let start = match (label, topic) {
            (Some(colon), _) => span.start + colon + 1,
            (None, Some((Topic::Parties, length))) => span.end - opening.len() + length,
            (None, Some((Topic::Identity, length))) if lower.starts_with("cite as") => {
                span.end - opening.len() + length
            }
            _ => span.start,
        };
        let value = span.end - text.get(start..span.end).unwrap_or_default().trim_start().len()..span.end;
        let topic = topic.map(|topic| topic.0);
        let kind = classify(text, &span, &value, topic, reader);
        // "Reporter Publishing Co. v. Holt" is a caption, though it starts like a label.
        let is_caption = label.is_none()
            && value == span
            && matches!(kind, LineKind::Words)
            && versus_in(text, span.clone()).is_some();
        Self { span, value, topic: topic.filter(|_| !is_caption), kind, is_in_margin }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn has_word(line: &str, wanted: &[&str]) -> bool {
    words(line).any(|word| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)))
}

/// Whether more than a third of the words are those of sentences.
pub(super) fn is_prose(line: &str) -> bool {
    let (mut all, mut plain) = (0, 0);
    for word in words(line).take(60) {
        all += 1;
        plain += usize::from(word.starts_with(char::is_lowercase) && !CAPTION_WORDS.contains(&word) && !is_role(word));
    }
    plain * 3 > all
}

fn classify(text: &str, span: &Span, value: &Span, topic: Option<Topic>, reader: Reader<'_>) -> LineKind {
    const LONGEST_DOUBTFUL: usize = 100;
    const LONGEST_CAPTION: usize = 2000;
    let (whole, line) = (&text[span.clone()], &text[value.clone()]);
    let bare = whole.trim_matches(|c: char| !c.is_alphanumeric());
    if let Some(word) = ["v", "vs", "versus", "against", "v/s", "c", "and", "et"]
        .iter()
        .position(|word| word.eq_ignore_ascii_case(bare))
    {
        return LineKind::Versus(word < 5);
    }
    if whole.contains(">>")
        || whole.contains('›')
        || whole.contains("://")
        || !line.contains(char::is_alphanumeric) && dates::label(whole).is_none()
    {
        return if words(whole).all(is_role) && !bare.is_empty() && topic.is_none() {
            LineKind::Role
        } else {
            LineKind::Furniture
        };
    }
    if is_catchwords(whole) {
        return LineKind::Furniture;
    }
    let versus = versus_in(text, value.clone());
    let is_sentence = is_prose(line);
    if opens_text(whole, is_sentence) || is_sentence && line.len() > LONGEST_CAPTION {
        return LineKind::Prose;
    }
    let mentions = scan::listed(text, value.clone(), reader);
    let mentions: Vec<Mention> = mentions
        .into_iter()
        .filter(|it| {
            (it.citations[0].is_listed() || it.year.is_some() && it.citations[0].series().len() < 12)
                && !text[..it.span.start].ends_with("No. ")
        })
        .collect();
    if let (Some(first), Some(last)) = (mentions.first(), mentions.last()) {
        let between = mentions.windows(2).map(|pair| &text[pair[0].span.end..pair[1].span.start]);
        let (lead, rest) = (&text[value.start..first.span.start], &text[last.span.end..value.end]);
        let is_aside = |part: &str| part.split([' ', ';']).all(|word| is_aside_word(word) || word.contains("CanLII"));
        let is_title =
            !is_prose(lead.split('(').next().unwrap_or(lead)) && !lead.contains(" See ") && !lead.starts_with("See ");
        let is_all = is_title && between.chain([rest]).all(is_aside) && !whole.ends_with(',') && first.pin.is_none();
        return match () {
            () if is_all => LineKind::Citations(mentions),
            () if line.len() > 200 && topic.is_none() => LineKind::Prose,
            () => LineKind::Citing(mentions),
        };
    }
    // A caption may describe its parties at any length, but it gives their roles and has no verb.
    let has_party = versus.is_some()
        && !has_word(line, VERBS)
        && line.split(", ").skip(1).any(|part| words(part).next().is_some_and(is_role));
    if versus.is_none()
        && topic != Some(Topic::Below)
        && let Some(dated) = dates::read(whole, reader.home)
    {
        return LineKind::Date(dated);
    }
    match () {
        () if versus.is_some()
            && line.len() < LONGEST_DOUBTFUL
            && has_word(line, VERBS)
            && !has_party
            && line.contains(char::is_lowercase)
            && line.ends_with('.') =>
        {
            LineKind::Doubtful
        }
        () if is_sentence && !has_party && line.len() < LONGEST_DOUBTFUL => LineKind::Doubtful,
        () if is_sentence && !has_party => LineKind::Prose,
        () if versus.is_none() && line.len() > 2 * LONGEST_DOUBTFUL && has_word(line, VERBS) => LineKind::Prose,
        () if versus.is_some() || matter_title(bare).is_some() => LineKind::Words,
        () if whole.len() < 3 * LONGEST_DOUBTFUL && is_docket(whole) => LineKind::Docket,
        () if words(line).any(is_role)
            && words(line).all(|word| {
                is_role(word)
                    || CAPTION_WORDS.contains(&word)
                    || has_word(word, &["first", "second", "third", "cross", "below", "s"])
            }) =>
        {
            LineKind::Role
        }
        () if words(line).any(is_role) || topic == Some(Topic::Parties) => LineKind::Words,
        () if is_court(line) && topic.is_none() => LineKind::Court,
        () if value != span && topic != Some(Topic::Identity) || is_heading(line) => LineKind::Furniture,
        () => LineKind::Words,
    }
}

/// Whether a line lists a reporter's key words, as in "Appeal — State aid — Admissibility".
fn is_catchwords(line: &str) -> bool {
    (40..1500).contains(&line.len())
        && [" — ", " – ", " • ", " - ", "--"].iter().any(|mark| line.matches(mark).count() > 1)
        && is_prose(line) | (line.len() > 120)
        && !line.contains(". ")
}

/// Whether a line begins the judgment itself: a numbered paragraph, a new page, or the judge's name.
fn opens_text(line: &str, is_sentence: bool) -> bool {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit() || "[]{}¶.\\ ".contains(c));
    let is_numbered = is_sentence
        && unnumbered.len() + 1 < line.len()
        && line.len() - unnumbered.len() < 8
        && unnumbered.starts_with(char::is_uppercase)
        && line.len() > 60;
    let opens = |start: &&str| line.get(..start.len()).is_some_and(|written| written.eq_ignore_ascii_case(start));
    // Counsel follow the header.
    is_numbered
        || line.starts_with("Mr. ") && line.len() > 40
        || ["per curiam", "table of", "in the case of", "messrs."].iter().any(opens)
        || line.starts_with('*') && line[1..].starts_with(|c: char| c.is_ascii_digit())
        || line.len() < 300 && (line.contains("delivered the") || line.contains("was delivered by"))
}

/// "No. 5.", "Bankruptcy No. 96-10001.", "CIV-2029-404-001234", "Criminal Appeal No. 774 of 2006".
fn is_docket(line: &str) -> bool {
    let tokens = || line.split_whitespace();
    let is_labelled = words(line)
        .take(6)
        .any(|word| ["no", "nos", "docket", "number"].iter().any(|it| it.eq_ignore_ascii_case(word)));
    let is_code =
        |token: &str| token.contains(|c: char| c.is_ascii_digit()) || token.len() <= 5 || is_docket_label(token);
    let is_mixed = |token: &str| {
        token.contains(|c: char| c.is_ascii_digit())
            && token.contains(|c: char| c.is_ascii_uppercase() || "-/".contains(c))
            || is_docket_label(token)
    };
    let is_party_number = line.starts_with('(') && line.find(')') < Some(4)
        || line.ends_with(')') && line.rfind('(') > line.len().checked_sub(5);
    line.contains(|c: char| c.is_ascii_digit())
        && (is_labelled && !words(line).any(is_role)
            || !is_party_number && tokens().count() <= 6 && tokens().all(is_code) && tokens().any(is_mixed))
}

fn is_court(line: &str) -> bool {
    let is_named = has_word(line, &["court", "tribunal", "cour"]) || has_word(line, &["lords", "privy"]);
    is_named
        && words(line).count() <= 18
        && !has_word(line, &["opinion", "judgment", "order", "clerk", "judge", "judges", "justices", "al", "rules"])
}

pub(super) fn is_heading(line: &str) -> bool {
    let is_venue = has_word(line, &["district"])
        && has_word(
            line,
            &[
                "northern", "southern", "eastern", "western", "central", "middle", "for", "first", "second", "third",
                "fourth", "fifth", "sixth",
            ],
        );
    let is_menu = line.starts_with('[') && line.ends_with(']');
    words(line).count() <= 9
        && (has_word(line, HEADINGS)
            || is_venue
            || line.starts_with("DISTRICT OF")
            || line.eq_ignore_ascii_case("in the"))
        || is_menu
}
