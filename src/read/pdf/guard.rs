//! Refuses what would exhaust the memory or the stack in pdf-extract, since neither can be caught as a panic can.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use pdf_extract::content::Content;
use pdf_extract::{Dictionary, Document, Object};

use crate::read::limits::{self, NESTING_DEPTH};

/// Drawing one form inside another takes much of the stack.
const FORM_DEPTH: usize = 16;

/// Each use of a form counts as at least so many bytes of the document.
const SMALLEST_FORM: usize = 256;

const ENDLESS: &str = "the PDF is damaged: its parts are nested without end";

/// Unpacks each deflated stream and keeps nothing of it. Images are left out, since they are never unpacked.
pub(super) fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let (mut left, mut rest) = (limits::DOCUMENT, bytes);
    while let Some(at) = memchr::memmem::find(rest, b"stream") {
        let dictionary = &rest[memchr::memmem::rfind(&rest[..at], b"obj").unwrap_or(0)..at];
        let has = |name: &str| memchr::memmem::find(dictionary, name.as_bytes()).is_some();
        rest = rest[at + "stream".len()..].trim_ascii_start();
        if has("/FlateDecode") && !(has("/Image") && has("/Width")) {
            let mut unpacked = ZlibDecoder::new(&mut rest).take(left);
            // A damaged stream is the parser's to report.
            std::io::copy(&mut unpacked, &mut std::io::sink()).ok();
            left = unpacked.limit();
        }
        if left == 0 {
            return Err(limits::too_large(limits::DOCUMENT));
        }
    }
    Ok(())
}

/// pdf-extract would read an image's pixels as drawing commands.
pub(super) fn empty_images(pdf: &mut Document) {
    for stream in pdf.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
        if stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image") {
            stream.set_plain_content(Vec::new());
        }
    }
}

/// Follows each page's parents and forms as pdf-extract will.
pub(super) fn check_nesting(pdf: &Document) -> Result<(), String> {
    let mut forms_left = limits::DOCUMENT as usize;
    for page in pdf.page_iter() {
        let lineage = std::iter::successors(pdf.get_dictionary(page).ok(), |node| entry(pdf, node, b"Parent"));
        if lineage.clone().nth(NESTING_DEPTH).is_some() {
            return Err(ENDLESS.into());
        }
        if let Some(resources) = lineage.clone().find_map(|node| entry(pdf, node, b"Resources")) {
            check_forms(pdf, &|| pdf.get_page_content(page).unwrap_or_default(), resources, 0, &mut forms_left)?;
        }
    }
    Ok(())
}

fn check_forms(
    pdf: &Document,
    content: &dyn Fn() -> Vec<u8>,
    resources: &Dictionary,
    depth: usize,
    left: &mut usize,
) -> Result<(), String> {
    let Some(forms) = entry(pdf, resources, b"XObject") else { return Ok(()) };
    let operations = Content::decode(&content()).map(|content| content.operations).unwrap_or_default();
    for operation in operations.iter().filter(|operation| operation.operator == "Do") {
        let name = operation.operands.first().and_then(|name| name.as_name().ok()).unwrap_or_default();
        let Ok(form) = forms.get_deref(name, pdf).and_then(Object::as_stream) else { continue };
        *left =
            left.checked_sub(form.content.len().max(SMALLEST_FORM)).filter(|_| depth < FORM_DEPTH).ok_or(ENDLESS)?;
        let resources = entry(pdf, &form.dict, b"Resources").unwrap_or(resources);
        let content = || form.get_plain_content().unwrap_or_else(|_| form.content.clone());
        check_forms(pdf, &content, resources, depth + 1, left)?;
    }
    Ok(())
}

fn entry<'p>(pdf: &'p Document, node: &'p Dictionary, key: &[u8]) -> Option<&'p Dictionary> {
    node.get_deref(key, pdf).and_then(Object::as_dict).ok()
}
