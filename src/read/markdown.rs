//! Markdown without its markup, which would otherwise split names and citations.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::columns::document_column;
use super::paragraphs::Paragraphs;
use super::{html, records};
use crate::document::{Document, Metadata};

/// A line that is shorter than this was not wrapped: it is one of a caption's.
const SHORTEST_WRAP: usize = 50;

pub(super) fn document(markdown: &str) -> Document {
    let options = Options::ENABLE_FOOTNOTES | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let (metadata, markdown) = front_matter(markdown).unwrap_or((Metadata::default(), markdown));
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
    Document { metadata, text: text.finish() }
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
fn front_matter(markdown: &str) -> Option<(Metadata, &str)> {
    let (block, rest) = markdown.strip_prefix("---")?.split_once("\n---")?;
    let is_field = |(key, _): &(&str, &str)| !key.contains(' ');
    block.lines().nth(1)?.split_once(':').filter(is_field)?;
    let (keys, values): (Vec<&str>, Vec<&str>) = block.lines().filter_map(|line| line.split_once(':')).unzip();
    let field = |role| Some(values[document_column(&keys, role, &[])?].trim().trim_matches(['"', '\'']).to_owned());
    Some((records::document(field).ok()?.metadata, rest))
}
