//! Turns a file's bytes into text.

use std::path::Path;
use std::str::FromStr;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::error::ReadError;

/// A page or an XML file declares its encoding within so many bytes.
const DECLARATION: usize = 4096;

/// A character encoding, by any name that browsers know, such as `windows-1250` or `latin2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| "write a name such as windows-1250, iso-8859-7, utf-16le or shift_jis".into())
    }
}

/// The text in `bytes`, which came from `path`. What is not UTF-8 is in the encoding that was given, or else declared.
pub(super) fn decode(path: &Path, bytes: &[u8], given: Option<Encoding>) -> Result<String, ReadError> {
    let text = match str::from_utf8(bytes) {
        Ok(text) if wide_encoding(bytes, given).is_none() => text.strip_prefix('\u{feff}').unwrap_or(text).into(),
        _ => given.or_else(|| declared(bytes)).map_or(WINDOWS_1252, |encoding| encoding.0).decode(bytes).0,
    };
    check(path, &text)?;
    Ok(text.into_owned())
}

/// The encoding of a file that starts with `head`, if that is UTF-16 or another in which ASCII is not itself.
pub(super) fn wide_encoding(head: &[u8], given: Option<Encoding>) -> Option<&'static encoding_rs::Encoding> {
    let marked = encoding_rs::Encoding::for_bom(head).map(|(encoding, _)| encoding);
    marked.or(given.map(|encoding| encoding.0)).filter(|encoding| !encoding.is_ascii_compatible())
}

/// What the XML declaration or a `meta` element says.
fn declared(bytes: &[u8]) -> Option<Encoding> {
    let head = UTF_8.decode(&bytes[..bytes.len().min(DECLARATION)]).0.to_ascii_lowercase();
    head.trim_start().strip_prefix('<')?.split('<').find_map(|tag| {
        let key = [("?xml", "encoding"), ("meta", "charset")].iter().find(|(name, _)| tag.starts_with(name))?.1;
        let value = tag.split('>').next()?.split_once(key)?.1.trim_start().strip_prefix('=')?;
        let name = value.split([' ', '"', '\'', ';', '/', '?']).find(|name| !name.is_empty())?;
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        name.parse().ok().map(|Encoding(encoding)| Encoding(encoding.output_encoding()))
    })
}

/// Fails if what was decoded is not text.
pub(super) fn check(path: &Path, text: &str) -> Result<(), ReadError> {
    if text.contains('\0') {
        let cause = "it holds zero bytes, so it is not text; if it is UTF-16, pass `encoding=utf-16le`";
        return Err(ReadError::new(path, cause));
    }
    Ok(())
}
