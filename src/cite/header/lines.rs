//! Splits the top of a document into logical lines, separating columns and lines that were run together.

use super::line_kind::{Segment, is_prose};
use super::names::is_role;
use crate::cite::aside::is_docket_label;
use crate::cite::parties::is_versus;
use crate::cite::reference::Reader;
use crate::cite::scan;
use crate::document::Span;
use crate::text::{reach_forward, sentences};

/// A header lies within this many bytes of the start.
const REACH: usize = 8000;

/// A longer line may be several that were run together.
const LONGEST_LINE: usize = 200;

/// The first lines that hold a letter or a digit.
pub(super) fn segments<'t>(text: &'t str, reader: Reader<'t>) -> impl Iterator<Item = Segment> + 't {
    let reach = reach_forward(text, 0, REACH);
    let (mut offset, mut columns) = (0, CaptionColumns::of(text));
    let lines = text[..reach].split_inclusive('\n').flat_map(move |raw| {
        let (start, line) = (offset, trimmed(text, offset..offset + raw.len()));
        offset += raw.len();
        if line.len() > LONGEST_LINE {
            let parts = run_together(text, line, reader).into_iter();
            return parts.map(|span| Segment { span: trimmed(text, span), is_in_margin: false }).collect();
        }
        columns.cut(start, line)
    });
    // New York rules off a caption with a line that ends in "X".
    let has_words = |written: &str| {
        written.contains(char::is_alphanumeric) && !written.ends_with("---X") && !written.ends_with("---x")
    };
    lines.filter(move |segment| has_words(&text[segment.span.clone()]))
}

fn trimmed(text: &str, span: Span) -> Span {
    let written = &text[span.clone()];
    let start = span.start + written.len() - written.trim_start().len();
    start..start + written.trim().len()
}

/// Separates a typed caption from the column beside it.
struct CaptionColumns<'t> {
    text: &'t str,
    /// The mark that is typed down the page between them.
    gutter: Option<char>,
    /// The offset within its line at which the right-hand column last began.
    margin: Option<usize>,
    /// Whether the last line ended with a party's role.
    follows_role: bool,
}

impl<'t> CaptionColumns<'t> {
    fn of(text: &'t str) -> Self {
        const CAPTION: usize = 2000;
        let top = &text[..reach_forward(text, 0, CAPTION)];
        let marks: Vec<char> = top.lines().filter_map(|line| lone_last_mark(line.trim_end())).collect();
        // Labels end with a colon too, but no "v." does.
        let has_versus = |mark: char| {
            top.lines().any(|line| line.contains(mark) && line.split_whitespace().next().is_some_and(opens_with_versus))
        };
        let gutter = marks.iter().copied().find(|&mark| marks.iter().filter(|&&it| it == mark).count() > 1);
        Self { text, gutter: gutter.filter(|&mark| has_versus(mark)), margin: None, follows_role: false }
    }

    /// The columns of a `line` whose indent begins at `start`.
    fn cut(&mut self, start: usize, line: Span) -> Vec<Segment> {
        let written = &self.text[line.clone()];
        let segment = |span, is_in_margin| Segment { span: trimmed(self.text, span), is_in_margin };
        let follows_role = self.follows_role;
        if let Some(last) = written.split_whitespace().next_back() {
            self.follows_role = is_role(last);
        }
        if follows_role && (written.starts_with("AND ") || written.starts_with("AND:")) {
            let end = line.start + "AND".len();
            return vec![segment(line.start..end, false), segment(end + 1..line.end, false)];
        }
        if let Some((at, mark)) = self.gutter.and_then(|mark| Some((line.start + lone_mark(written, mark)?, mark))) {
            return vec![segment(line.start..at, false), segment(at + mark.len_utf8()..line.end, true)];
        }
        // A label, a number or a "v." is set apart from what it belongs to.
        let is_column = |&gap: &usize| {
            let (left, right) = written.split_at(gap);
            let is_docket = |word: &str| is_docket_label(word) || word.contains(':');
            gap > 3 && !left.ends_with(':') && !left.eq_ignore_ascii_case("between")
                || opens_with_versus(left) && right.split_whitespace().next().is_some_and(is_docket)
        };
        let Some(gap) = written.find("   ").filter(is_column) else {
            let is_in_margin = !line.is_empty() && self.margin == Some(line.start - start);
            return vec![segment(line, is_in_margin)];
        };
        let margin = segment(line.start + gap..line.end, true);
        self.margin = Some(margin.span.start - start);
        vec![segment(line.start..line.start + gap, false), margin]
    }
}

fn opens_with_versus(word: &str) -> bool {
    is_versus(word.trim_matches('-'))
}

/// The mark that ends a line, if it stands alone and could be a gutter's.
fn lone_last_mark(line: &str) -> Option<char> {
    [')', ':', '§']
        .into_iter()
        .find(|&mark| line.strip_suffix(mark).is_some_and(|rest| rest.is_empty() || rest.ends_with(' ')))
}

/// Where `mark` first stands with no word against it.
fn lone_mark(line: &str, mark: char) -> Option<usize> {
    let is_lone = |&at: &usize| at == 0 || line[..at].ends_with(' ');
    line.match_indices(mark).map(|found| found.0).find(is_lone)
}

/// The parts of a line that starts like a header: it is cut after its first citation, before labels, and into sentences.
fn run_together(text: &str, line: Span, reader: Reader<'_>) -> Vec<Span> {
    const OPENING: usize = 260;
    let opening = line.start..reach_forward(&text[..line.end], line.start, OPENING);
    let mut cuts: Vec<usize> = labels(&text[line.clone()]).map(|at| line.start + at).collect();
    let is_labelled = cuts.first().is_some_and(|&first| first < opening.end) && cuts.len() > 1;
    let cited = scan::listed(text, opening.clone(), reader).into_iter().next();
    let cited = cited.filter(|mention| {
        let opens =
            !is_prose(&text[line.start..mention.span.start]) && mention.span.start - line.start < 100 || is_labelled;
        opens && text[mention.span.end..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase))
    });
    if cited.is_none() && (!is_labelled || is_prose(&text[line.start..cuts[0]])) {
        return vec![line];
    }
    cuts.extend(cited.iter().map(|mention| mention.span.end));
    // Sentences would cut a caption at its initials, so they start with the docket number.
    let after = cited.map_or(line.start, |mention| mention.span.end);
    if let Some(docket) =
        [" No. ", " Nos. ", " No.:", " Nos.:"].iter().filter_map(|label| text[after..line.end].find(label)).min()
    {
        let from = after + docket;
        cuts.extend(text[from..line.end].find(". on appeal ").map(|at| from + at + 1));
        cuts.extend(sentences(&text[from..line.end], &[]).into_iter().map(|sentence| from + sentence.start));
    }
    cuts.extend([line.start, line.end]);
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Where each label such as "Date:" or "Indexed as:" starts.
fn labels(line: &str) -> impl Iterator<Item = usize> + '_ {
    memchr::memchr_iter(b':', line.as_bytes()).filter_map(|colon| {
        let mut words = line[..colon].trim_end().rsplit(' ').take(3);
        let first = words
            .find(|word| !word.starts_with(char::is_lowercase))
            .filter(|word| word.starts_with(char::is_uppercase))?;
        Some(first.as_ptr() as usize - line.as_ptr() as usize)
    })
}
