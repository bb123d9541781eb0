//! The documents in a word processor's file. Westlaw and Lexis deliver many in one, each closed by "End of Document".

use super::paragraphs::Paragraphs;
use crate::document::Document;

#[derive(Default)]
pub(super) struct Delivery {
    /// The document that is being written.
    pub text: Paragraphs,
    /// How much of it has been searched for its end.
    searched: usize,
    finished: Vec<String>,
}

impl Delivery {
    /// Ends a paragraph or a table. If that closes the document, the rest of it is the publisher's notice.
    pub fn end_block(&mut self) {
        self.text.end();
        let written = self.text.as_str();
        let mut start = self.searched;
        self.searched = written.trim_end().len();
        for line in written.get(start..).unwrap_or_default().split_inclusive('\n') {
            let notice = line.strip_prefix("End of Document").map(str::trim);
            if notice.is_some_and(|notice| notice.is_empty() || notice.starts_with('©')) {
                self.text.truncate(start);
                self.finished.push(std::mem::take(&mut self.text).finish());
                self.searched = 0;
                return;
            }
            start += line.len();
        }
    }

    pub fn finish(mut self) -> Vec<Document> {
        self.end_block();
        let rest = self.text.finish();
        if self.finished.is_empty() || !rest.is_empty() {
            self.finished.push(rest);
        }
        let cover = cover_length(&self.finished[0]).unwrap_or(0);
        self.finished[0].drain(..cover);
        self.finished.into_iter().map(|text| Document { text, ..Document::default() }).collect()
    }
}

/// Lexis may put a numbered list of the documents first. It ends where the first one's title comes again.
fn cover_length(text: &str) -> Option<usize> {
    text.lines().take(10).find(|line| line.starts_with("Job Number:"))?;
    let (_, list) = text.split_once("\n1.")?;
    let (title, rest) = list.trim_start().split_once('\n')?;
    Some(text.len() - rest.len() + rest.find(&format!("\n{title}\n"))? + 1)
}
