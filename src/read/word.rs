//! A word processor's file, by what it holds: databases deliver RTF and web pages under the name `.doc`.

use std::path::Path;

use super::decode::decode;
use super::delivery::Delivery;
use super::open_file::Packing;
use super::{docx, html, mhtml, rtf};
use crate::document::Document;
use crate::error::ReadError;

/// How an old `.doc` file starts, and so do Office's newer files if they have a password.
pub(super) const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) fn documents(path: &Path, bytes: &[u8], packing: &Packing) -> Result<Vec<Document>, ReadError> {
    let mut delivery = Delivery::default();
    write(path, bytes, packing, &mut delivery)?;
    Ok(delivery.finish())
}

fn write(path: &Path, bytes: &[u8], packing: &Packing, delivery: &mut Delivery) -> Result<(), ReadError> {
    let fault = |cause: String| ReadError::new(path, cause);
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(fault("it is in Word's old format, or has a password; save it as DOCX without one".into()));
    } else if bytes.starts_with(b"PK") {
        let packing = packing.inner(path)?;
        return docx::write(path, bytes, &packing, delivery, |path, bytes, delivery| {
            write(path, bytes, &packing, delivery)
        });
    } else if rtf::is_rtf(bytes) {
        return rtf::write(bytes, delivery).map_err(fault);
    }
    let text = if mhtml::is_mhtml(bytes) { mhtml::page(path, bytes)? } else { decode(path, bytes, None)? };
    let text = if text.trim_start().starts_with('<') { html::document(&text).text } else { text };
    for line in text.lines() {
        delivery.text.line(line);
        delivery.end_block();
    }
    Ok(())
}
