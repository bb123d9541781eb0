//! Builds a document's text: a paragraph to a line, an empty line between, and footnotes at the end.

/// Text that is being written.
#[derive(Default)]
pub(super) struct Paragraphs {
    text: String,
    notes: String,
    /// The line holds only a paragraph's number so far, and its text belongs beside it.
    awaits_text: bool,
}

impl Paragraphs {
    /// Adds to the open paragraph. Any run of white space is one space.
    pub fn write(&mut self, text: &str) {
        for c in text.chars() {
            if !c.is_whitespace() && !c.is_control() {
                self.text.push(c);
                self.awaits_text = false;
            } else if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
        }
    }

    /// Starts a paragraph with its number.
    pub fn label(&mut self, label: &str) {
        self.end();
        self.write(label);
        self.write(" ");
        self.awaits_text |= !label.trim().is_empty();
    }

    /// Adds `text` and ends the paragraph.
    pub fn line(&mut self, text: &str) {
        self.write(text);
        self.end();
    }

    /// What has been written, without the footnotes.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Keeps only the first `length` bytes of [`as_str`](Self::as_str), and the footnotes.
    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
    }

    /// Adds a footnote's mark, or its label.
    pub fn mark(&mut self, mark: &str) {
        self.write(&format!("[{}]", mark.trim().trim_matches(['[', ']'])));
    }

    /// Adds raised text. A small number is a footnote mark: without brackets, "U.S. 201³" would be page 2013.
    pub fn superscript(&mut self, text: &str) {
        if is_note_number(text.trim()) {
            self.mark(text);
            self.write(&text[text.trim_end().len()..]);
        } else {
            self.write(text);
        }
    }

    /// Adds a footnote's mark here, and the note at the end of the text.
    pub fn note(&mut self, mark: &str, write_note: impl FnOnce(&mut Self)) {
        self.mark(mark);
        self.add_note(mark, write_note);
    }

    /// Adds a footnote at the end of the text.
    pub fn add_note(&mut self, mark: &str, write_note: impl FnOnce(&mut Self)) {
        let mut note = Self::default();
        note.start_note(mark);
        write_note(&mut note);
        self.notes.push_str(&note.finish());
        self.notes.push_str("\n\n");
    }

    /// Starts a paragraph with a footnote's label.
    pub fn start_note(&mut self, mark: &str) {
        self.label(&format!("[{}]", mark.trim().trim_matches(['[', ']'])));
    }

    /// Breaks the line, as in a caption, and stays in the paragraph.
    pub fn break_line(&mut self) {
        self.close("\n");
    }

    /// Ends the open paragraph, if there is one.
    pub fn end(&mut self) {
        self.close("\n\n");
    }

    /// Ends the open paragraph, even if it has only its number.
    pub fn end_numbered(&mut self) {
        self.awaits_text = false;
        self.end();
    }

    fn close(&mut self, gap: &str) {
        if !self.awaits_text && !self.text.is_empty() && !self.text.ends_with("\n\n") {
            let gap = if self.text.ends_with('\n') { "\n\n" } else { gap };
            self.text.truncate(self.text.trim_end().len());
            self.text.push_str(gap);
        }
    }

    /// The text, with the footnotes at its end.
    pub fn finish(mut self) -> String {
        self.end_numbered();
        self.text.push_str(&self.notes);
        self.text.truncate(self.text.trim_end().len());
        self.text
    }
}

pub(super) fn is_note_number(text: &str) -> bool {
    (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text in which each of `lines` is a paragraph.
pub(super) fn from_lines<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> String {
    let mut text = Paragraphs::default();
    for line in lines {
        text.line(line.as_ref());
    }
    text.finish()
}
