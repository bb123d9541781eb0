//! The text of an HTML page: a paragraph to a line, and never a break inside one.

use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::document::{Document, Metadata};
use crate::text::one_line;

/// Reads HTML, or the XML of case law publishers, however ill-formed.
pub(super) fn document(html: &str) -> Document {
    read(html, Page::default())
}

/// As [`document`], without the elements that `is_left_out` picks, none of which may hold another of its name.
pub(super) fn document_without(html: &str, is_left_out: fn(&Tag) -> bool) -> Document {
    read(html, Page { is_left_out: Some(is_left_out), ..Page::default() })
}

/// A start tag.
#[derive(Default)]
pub(super) struct Tag {
    pub name: Vec<u8>,
    pub class: Vec<u8>,
    pub id: Vec<u8>,
}

fn read(html: &str, mut page: Page) -> Document {
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| -> Option<Infallible> {
        page.take(event);
        None
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    page.text.truncate(page.text.trim_end().len());
    let title = Some(one_line(&page.title)).filter(|title| !title.is_empty());
    Document { metadata: Metadata { title, ..Metadata::default() }, text: page.text }
}

#[rustfmt::skip]
fn is_block(tag: &[u8]) -> bool {
    matches!(tag,
        b"p" | b"div" | b"center" | b"blockquote" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"li" | b"tr" | b"dt"
        | b"dd" | b"table" | b"hr" | b"section" | b"article" | b"aside" | b"header" | b"footer" | b"main" | b"caption"
        | b"address" | b"opinion" | b"author" | b"footnote" | b"parties" | b"docketnumber" | b"court" | b"decisiondate"
        | b"otherdate" | b"attorneys" | b"judges" | b"headnotes" | b"syllabus" | b"summary")
}

fn is_unseen(tag: &[u8]) -> bool {
    matches!(tag, b"script" | b"style" | b"title" | b"nav" | b"template" | b"noscript")
}

#[derive(Default)]
struct Page {
    text: String,
    title: String,
    /// The start tag being read, and whether the next attribute value is its `class` or its `id`.
    tag: Tag,
    in_class: bool,
    in_id: bool,
    is_left_out: Option<fn(&Tag) -> bool>,
    /// The open element whose text is not part of the document.
    unseen: Option<Vec<u8>>,
    /// The open element that may be a footnote mark or a star page, and where its text starts.
    mark: Option<(Vec<u8>, usize)>,
    /// CourtListener cuts plain text into `<pre class="inline">` pieces around each citation.
    pre_is_inline: bool,
    in_pre: bool,
}

impl Page {
    fn take(&mut self, event: CallbackEvent<'_>) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                name.clone_into(&mut self.tag.name);
                self.tag.class.clear();
                self.tag.id.clear();
            }
            CallbackEvent::AttributeName { name } => (self.in_class, self.in_id) = (name == b"class", name == b"id"),
            CallbackEvent::AttributeValue { value } if self.in_class => value.clone_into(&mut self.tag.class),
            CallbackEvent::AttributeValue { value } if self.in_id => value.clone_into(&mut self.tag.id),
            CallbackEvent::CloseStartTag { self_closing } => self.open(self_closing),
            CallbackEvent::EndTag { name } => self.close(name),
            CallbackEvent::String { value } => match self.unseen.as_deref() {
                None => self.write(&String::from_utf8_lossy(value)),
                Some(b"title") => self.title.push_str(&String::from_utf8_lossy(value)),
                Some(_) => {}
            },
            _ => {}
        }
    }

    fn open(&mut self, self_closing: bool) {
        let is_left_out = self.is_left_out.is_some_and(|is_left_out| is_left_out(&self.tag));
        match (&self.tag.name[..], &self.tag.class[..]) {
            _ if self.unseen.is_some() => {}
            (tag, _) if (is_unseen(tag) || is_left_out) && !self_closing => self.unseen = Some(tag.to_owned()),
            (b"br", _) => self.end_line(self.text.ends_with('\n')),
            (b"td" | b"th", _) => self.write(" "),
            (b"pre", class) => {
                (self.in_pre, self.pre_is_inline) = (true, class == b"inline");
                if !self.pre_is_inline {
                    self.end_line(true);
                }
            }
            (tag, _) if is_block(tag) => self.end_line(true),
            (tag @ (b"sup" | b"footnotemark" | b"page-number"), _) | (tag, b"footnote" | b"star-pagination") => {
                self.mark.get_or_insert((tag.to_owned(), self.text.len()));
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: &[u8]) {
        if self.unseen.is_some() {
            self.unseen.take_if(|open| open == tag);
        } else if let Some((_, start)) = self.mark.take_if(|(open, _)| open == tag) {
            self.set_off_mark(start);
        } else if tag == b"pre" {
            self.in_pre = false;
            if !self.pre_is_inline {
                self.end_line(true);
            }
        } else if is_block(tag) {
            self.end_line(true);
        }
    }

    /// Without its markup, the footnote mark in "U.S. 201<sup>3</sup>" would make the page 2013.
    fn set_off_mark(&mut self, start: usize) {
        let Some(mark) = self.text.get(start..).map(str::trim).filter(|mark| mark.len() <= 8) else { return };
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let written = match mark {
            _ if is_number(mark) && mark.len() <= 3 => format!("[{mark}]"),
            _ if mark.starts_with('*') && is_number(mark.trim_start_matches('*')) => format!(" {mark} "),
            _ => return,
        };
        self.text.truncate(start);
        self.write(&written);
    }

    fn end_line(&mut self, ends_paragraph: bool) {
        self.mark = None;
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() {
            self.text.push_str(if ends_paragraph { "\n\n" } else { "\n" });
        }
    }

    fn write(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                ' ' | '\t' | '\n' | '\r' | '\u{c}' if !self.in_pre => {
                    if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
                        self.text.push(' ');
                    }
                }
                // Publishers who mistook Windows-1252 for Latin-1 left control codes for dashes and quotes.
                '\u{80}'..='\u{9f}' => self.text.push_str(&encoding_rs::WINDOWS_1252.decode(&[c as u8]).0),
                _ => self.text.push(c),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_becomes_paragraphs_and_marks() {
        for (html, text) in [
            (
                "<h1>HOLT<br>\n v.<br>MARSH</h1><p>It is\n  <i>void</i> &amp; bad&#151;so.",
                "HOLT\nv.\nMARSH\n\nIt is void & bad—so.",
            ),
            ("5 U.S. 201<sup>3</sup> F.2<sup>d</sup>", "5 U.S. 201[3] F.2d"),
            ("142<span class=star-pagination>*278</span>Mass. 63", "142 *278 Mass. 63"),
            ("<script>if (a<b) x()</script><nav><p>Home</nav>Held\u{97}no", "Held—no"),
            ("<pre class=inline>See\n</pre><a>5 U.S. 1</a><pre class=inline>, 4.</pre>", "See\n5 U.S. 1, 4."),
        ] {
            assert_eq!(document(html).text, text);
        }
    }

    #[test]
    fn the_title_is_kept_apart_from_the_text() {
        let page = document("<title>Holt v.\n Marsh</title><p>Affirmed.");
        assert_eq!((page.metadata.title.as_deref(), &*page.text), (Some("Holt v. Marsh"), "Affirmed."));
    }
}
