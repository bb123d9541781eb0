//! The text layer of a PDF.

mod columns;
mod furniture;
mod guard;
mod layout;
mod lines;

use crate::document::Document;
use crate::util::catch_panic::catch_panic;

/// A scan may have a stamp or a page number in text, but not this many letters a page.
const MIN_LETTERS: usize = 10;

pub(super) fn document(bytes: &[u8]) -> Result<Document, String> {
    let start = memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").ok_or("it is not a PDF")?;
    let bytes = &bytes[start..];
    let last = |word: &str| memchr::memmem::rfind(bytes, word.as_bytes());
    if last("%%EOF") <= last("endobj") {
        return Err("the PDF has no end; it may have been cut short".into());
    }
    guard::check_unpacked_size(bytes)?;
    let pages = catch_panic(|| pages(bytes))?;
    if pages.is_empty() {
        return Err("the PDF is damaged: it has no pages".into());
    }
    let fewest = MIN_LETTERS * pages.len();
    let text = layout::text(pages);
    if text.chars().filter(|c| c.is_alphabetic()).take(fewest).count() < fewest {
        return Err("the PDF has no text layer; if it is a scan, run OCR on it first".into());
    }
    Ok(Document { text, ..Document::default() })
}

fn pages(bytes: &[u8]) -> Result<Vec<Vec<lines::Line>>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the PDF is damaged ({error})");
    let mut pdf = pdf_extract::Document::load_mem(bytes).map_err(|error| damaged(&error))?;
    if pdf.is_encrypted() {
        pdf.decrypt("").map_err(|_| "the PDF needs a password")?;
    }
    guard::empty_images(&mut pdf);
    guard::check_nesting(&pdf)?;
    let mut collector = lines::Collector::default();
    pdf_extract::output_doc(&pdf, &mut collector).map_err(|error| damaged(&error))?;
    Ok(collector.pages)
}
