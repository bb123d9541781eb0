//! An act as EUR-Lex shows it. Its four markups differ, but the printed words are the same, so they are what is split.

use super::html::{self, Tag};
use super::paragraphs::Paragraphs;
use crate::acts;
use crate::document::Document;

/// The page as an act if it is one, and otherwise as any other page.
pub(super) fn document(markup: &str) -> Document {
    let page = html::document(markup);
    if !acts::may_be_act(&page.text) {
        return page;
    }
    let mut act = html::document_without(markup, is_editorial);
    act.text = without_markers(&act.text);
    if is_marked_as_act(&act, markup) {
        acts::split(&mut act);
    } else {
        acts::recognise(&mut act);
    }
    act.metadata.language = language(&act, markup);
    if act.metadata.parts.is_empty() { page } else { act }
}

/// By the class of an article's number, or in the oldest markup by a CELEX number of the sector for legislation.
fn is_marked_as_act(page: &Document, markup: &str) -> bool {
    page.metadata.title.as_ref().is_some_and(|title| title.starts_with("EUR-Lex - 3"))
        || ["\"oj-ti-art\"", "\"ti-art\"", "\"title-article-norm\""].iter().any(|class| markup.contains(class))
}

/// Footnotes, their marks, and the lines that say which amendment a passage comes from.
fn is_editorial(tag: &Tag) -> bool {
    match &tag.name[..] {
        b"p" => matches!(&tag.class[..], b"oj-note" | b"note" | b"footnote" | b"modref" | b"arrow"),
        b"a" => [&b"ntc"[..], b"src.E"].iter().any(|start| tag.id.starts_with(start)),
        _ => false,
    }
}

/// Without "►M1", "◄", the rule that stands for repealed words, and the brackets of a footnote's mark.
fn without_markers(text: &str) -> String {
    let mut clean = Paragraphs::default();
    for line in text.lines() {
        for (place, mut piece) in line.split(['►', '▼']).enumerate() {
            if place > 0 {
                piece = piece
                    .strip_prefix(['B', 'M', 'C', 'A'])
                    .unwrap_or(piece)
                    .trim_start_matches(|c: char| c.is_ascii_digit());
            }
            let piece = crate::text::one_line(&piece.replace('◄', "").replace("—————", ""));
            clean.write(&piece.replace(" ( )", "").replace(" ()", "").replace("()", ""));
            clean.write(" ");
        }
        clean.end();
    }
    clean.finish()
}

/// EUR-Lex puts the language's code in the page's title, or in the masthead. Other sites use `lang`.
fn language(act: &Document, markup: &str) -> Option<String> {
    let title = act.metadata.title.as_deref().unwrap_or_default();
    let in_title = title.split(|c: char| !c.is_alphabetic()).filter(|_| title.contains(['_', '-', '—']));
    let printed = in_title
        .chain(act.text.lines().take(20))
        .find(|code| !code.contains(char::is_lowercase) && acts::is_language(code));
    let declared = || {
        markup.split_once("<html")?.1.split_once('>')?.0.split_once("lang=")?.1.trim_start_matches(['"', '\'']).get(..2)
    };
    printed.or_else(declared).map(str::to_lowercase)
}
