//! The text of an HTML page: a paragraph to a line, and never a break inside one.

use std::convert::Infallible;
use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::navigation::without_menus;
use crate::document::{Document, Jurisdiction, Metadata};
use crate::text::one_line;

/// Reads HTML, or the XML of case law publishers, however ill-formed.
pub(super) fn document(html: &str) -> Document {
    read(html, Page::default())
}

/// As [`document`], without the elements that `is_left_out` picks.
pub(super) fn document_without(html: &str, is_left_out: fn(&Tag) -> bool) -> Document {
    read(html, Page { is_left_out: Some(is_left_out), ..Page::default() })
}

/// A start tag.
#[derive(Default)]
pub(super) struct Tag {
    pub name: Vec<u8>,
    pub class: Vec<u8>,
    pub id: Vec<u8>,
    role: Vec<u8>,
    /// The number of a list's item.
    value: Vec<u8>,
}

impl Tag {
    fn attribute(&mut self, name: &[u8]) -> Option<&mut Vec<u8>> {
        match name {
            b"class" => Some(&mut self.class),
            b"id" => Some(&mut self.id),
            b"role" => Some(&mut self.role),
            b"value" => Some(&mut self.value),
            _ => None,
        }
    }

    fn has_class(&self, names: &[&str]) -> bool {
        !self.class.is_empty()
            && self.class.split(u8::is_ascii_whitespace).any(|class| names.iter().any(|name| name.as_bytes() == class))
    }

    /// Scripts, navigation, and Indian Kanoon's counts of citations and advertisements.
    fn is_unseen(&self) -> bool {
        matches!(&self.name[..], b"script" | b"style" | b"title" | b"nav" | b"template" | b"noscript")
            || (self.name == b"div" && (self.role == b"navigation" || self.has_class(&["covers", "ad_doc"])))
    }

    /// Whether it may be a footnote's mark or the number of a printed page.
    fn is_mark(&self) -> bool {
        matches!(&self.name[..], b"sup" | b"footnotemark" | b"page-number")
            || self.has_class(&["footnote", "footnotemark", "star-pagination", "page-label"])
    }
}

/// An element whose end is awaited.
struct Open {
    name: Vec<u8>,
    /// How many elements with its name are open, counting itself.
    depth: usize,
    /// Where its text starts and, once it has ended, ends.
    span: Range<usize>,
}

impl Open {
    fn new(tag: &Tag, text: &str) -> Self {
        Self { name: tag.name.clone(), depth: 1, span: text.trim_end().len()..usize::MAX }
    }

    fn count(&mut self, name: &[u8], is_start: bool, text: &str) {
        if self.depth > 0 && self.name == name {
            self.depth = if is_start { self.depth + 1 } else { self.depth - 1 };
            self.span.end = if self.depth == 0 { text.trim_end().len() } else { usize::MAX };
        }
    }

    fn text<'t>(&self, text: &'t str) -> Option<&'t str> {
        text.get(self.span.start..self.span.end.min(text.len())).map(str::trim).filter(|text| !text.is_empty())
    }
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
    let court = page.court.and_then(|court| court.text(&page.text)).map(one_line);
    // Other sites have a class "judgments" too.
    let judgment = page.judgment.filter(|judgment| judgment.name == b"article" || court.is_some());
    let judgment = judgment.and_then(|judgment| judgment.text(&page.text)).map(str::to_owned);
    let text = judgment.or_else(|| without_menus(&page.text)).unwrap_or(page.text);
    let jurisdiction = court.is_some().then_some(Jurisdiction::In);
    Document { metadata: Metadata { title, court, jurisdiction, ..Metadata::default() }, text }
}

#[rustfmt::skip]
fn is_block(tag: &[u8]) -> bool {
    matches!(tag,
        b"p" | b"div" | b"center" | b"blockquote" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"li" | b"tr" | b"dt"
        | b"dd" | b"table" | b"hr" | b"section" | b"article" | b"aside" | b"header" | b"footer" | b"main" | b"caption"
        | b"address" | b"opinion" | b"author" | b"footnote" | b"parties" | b"docketnumber" | b"court" | b"decisiondate"
        | b"otherdate" | b"attorneys" | b"judges" | b"headnotes" | b"syllabus" | b"summary")
}

#[derive(Default)]
struct Page {
    text: String,
    title: String,
    /// The start tag being read, and the name of its last attribute.
    tag: Tag,
    attribute: Vec<u8>,
    is_left_out: Option<fn(&Tag) -> bool>,
    /// The open element whose text is not part of the document.
    unseen: Option<Open>,
    /// The element that holds all of the judgment, on the pages of AustLII and Indian Kanoon.
    judgment: Option<Open>,
    /// The one in which Indian Kanoon names the court.
    court: Option<Open>,
    /// A paragraph's number, which is written before its first word.
    label: Option<String>,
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
                let Tag { class, id, role, value, .. } = &mut self.tag;
                [class, id, role, value].into_iter().for_each(Vec::clear);
            }
            CallbackEvent::AttributeName { name } => name.clone_into(&mut self.attribute),
            CallbackEvent::AttributeValue { value } => {
                if let Some(attribute) = self.tag.attribute(&self.attribute) {
                    value.clone_into(attribute);
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => self.open(self_closing),
            CallbackEvent::EndTag { name } => self.close(name),
            CallbackEvent::String { value } => match self.unseen.as_ref().map(|open| &open.name[..]) {
                None => self.write(&String::from_utf8_lossy(value)),
                Some(b"title") => self.title.push_str(&String::from_utf8_lossy(value)),
                Some(_) => {}
            },
            _ => {}
        }
    }

    fn open(&mut self, self_closing: bool) {
        let is_left_out = self.is_left_out.is_some_and(|is_left_out| is_left_out(&self.tag));
        if let Some(unseen) = &mut self.unseen {
            if !self_closing {
                unseen.count(&self.tag.name, true, "");
            }
            return;
        }
        if (self.tag.is_unseen() || is_left_out) && !self_closing {
            self.unseen = Some(Open::new(&self.tag, ""));
            return;
        }
        for (element, classes) in
            [(&mut self.judgment, &["the-document", "judgments"][..]), (&mut self.court, &["docsource_main"])]
        {
            match element {
                Some(element) => element.count(&self.tag.name, true, &self.text),
                None => *element = self.tag.has_class(classes).then(|| Open::new(&self.tag, &self.text)),
            }
        }
        if self.tag.name == b"li" {
            let number =
                str::from_utf8(&self.tag.value).ok().and_then(|value| value.trim_end_matches('.').parse::<u32>().ok());
            self.label = number.map(|number| format!("{number}. "));
        }
        match (&self.tag.name[..], &self.tag.class[..]) {
            (b"br", _) => self.end_line(self.text.ends_with('\n')),
            (b"td" | b"th", _) => self.write(" "),
            (b"pre", class) => {
                (self.in_pre, self.pre_is_inline) = (true, class == b"inline");
                if !self.pre_is_inline {
                    self.end_line(true);
                }
            }
            (tag, _) if is_block(tag) => self.end_line(true),
            (tag, _) if self.tag.is_mark() => {
                self.mark.get_or_insert((tag.to_owned(), self.text.len()));
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: &[u8]) {
        if let Some(unseen) = &mut self.unseen {
            unseen.count(tag, false, "");
            // A paragraph or a link need not be closed, and holds no other.
            self.unseen.take_if(|open| open.depth == 0 || (open.name == tag && matches!(tag, b"p" | b"a")));
            return;
        }
        for element in [&mut self.judgment, &mut self.court].into_iter().flatten() {
            element.count(tag, false, &self.text);
        }
        if let Some((_, start)) = self.mark.take_if(|(open, _)| open == tag) {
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
        if let Some(label) = self.label.take_if(|_| !text.trim().is_empty()) {
            self.text.push_str(&label);
        }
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
