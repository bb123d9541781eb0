//! Markdown without its markup, which would otherwise split names and citations.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::dates::BadDates;
use super::html;
use super::paragraphs::Paragraphs;
use super::record::Roles;
use super::records::Records;
use crate::document::{Document, Metadata};

/// A line that is shorter than this was not wrapped: it is one of a caption's.
const SHORTEST_WRAP: usize = 50;

pub(super) fn records(markdown: &str) -> Records {
    let mut bad_dates = BadDates::default();
    let options = Options::ENABLE_FOOTNOTES | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let (metadata, markdown) = front_matter(markdown, &mut bad_dates).unwrap_or((Metadata::default(), markdown));
    let mut text = Paragraphs::default();
    let (mut is_raised, mut is_preformatted) = (false, false);
    for (event, span) in Parser::new_ext(markdown, options).into_offset_iter() {
        match event {
            Event::Text(words) if is_raised => text.superscript(&words),
            Event::Text(lines) if is_preformatted => write_lines(&lines, &mut text),
            Event::Text(words) | Event::Code(words) => text.write(&words),
            Event::SoftBreak if ends_short_line(&markdown[..span.start]) => text.break_line(),
            Event::SoftBreak | Event::End(TagEnd::TableCell) => text.write(" "),
            Event::HardBreak => text.break_line(),
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.break_line(),
            Event::InlineHtml(tag) if tag.starts_with("<sup") || &*tag == "</sup>" => {
                is_raised = tag.starts_with("<sup")
            }
            Event::FootnoteReference(mark) => text.mark(&mark),
            Event::Start(Tag::FootnoteDefinition(mark)) => text.start_note(&mark),
            // The parser would number the items afresh, and a judgment's numbers are cited.
            Event::Start(Tag::Item) => {
                let marker = markdown[span].split_whitespace().next();
                text.label(marker.filter(|marker| marker.starts_with(char::is_numeric)).unwrap_or_default());
            }
            Event::Start(Tag::HtmlBlock) => {
                write_lines(&html::document(&markdown[span]).text, &mut text);
                text.end();
            }
            Event::Start(Tag::CodeBlock(_)) => is_preformatted = true,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image) => {}
            Event::End(_) => {
                (is_raised, is_preformatted) = (false, false);
                text.end();
            }
            _ => {}
        }
    }
    Records { documents: vec![Document { metadata, text: text.finish() }], bad_dates, ..Records::default() }
}

fn ends_short_line(before: &str) -> bool {
    before.len() < SHORTEST_WRAP || before.bytes().rev().take(SHORTEST_WRAP).any(|byte| byte == b'\n')
}

fn write_lines(lines: &str, text: &mut Paragraphs) {
    for line in lines.lines() {
        text.write(line);
        text.break_line();
    }
}

/// The `key: value` lines between two `---` at the start, and what follows them.
fn front_matter<'m>(markdown: &'m str, bad_dates: &mut BadDates) -> Option<(Metadata, &'m str)> {
    let (block, rest) = markdown.strip_prefix("---")?.split_once("\n---")?;
    let is_field = |(key, _): &(&str, &str)| !key.contains(' ');
    block.lines().nth(1)?.split_once(':').filter(is_field)?;
    let (keys, values): (Vec<&str>, Vec<&str>) = block.lines().filter_map(|line| line.split_once(':')).unzip();
    let value = |column: usize| Some(values[column].trim().trim_matches(['"', '\'']).into());
    Some((Roles::of(&keys, &[]).metadata(value, bad_dates), rest))
}
