//! A web page that was saved as one file, with its pictures, in the form of a mail.

use std::path::Path;

use super::decode::decode;
use crate::error::ReadError;
use crate::util::catch_panic::catch_panic;

pub(super) fn is_mhtml(bytes: &[u8]) -> bool {
    let mut lines = bytes[..bytes.len().min(4096)].split(|&byte| byte == b'\n').take(10);
    lines.any(|line| line.get(..13).is_some_and(|name| name.eq_ignore_ascii_case(b"MIME-Version:")))
}

/// The page's HTML.
pub(super) fn page(path: &Path, bytes: &[u8]) -> Result<String, ReadError> {
    let damaged = |error| format!("it is damaged ({error})");
    let (page, charset) = catch_panic(|| {
        let mail = mailparse::parse_mail(bytes).map_err(damaged)?;
        let page = mail.parts().find(|part| part.ctype.mimetype == "text/html").ok_or("it holds no web page")?;
        Ok((page.get_body_raw().map_err(damaged)?, page.ctype.params.get("charset").cloned()))
    })
    .map_err(|cause| ReadError::new(path, cause))?;
    decode(path, &page, charset.and_then(|name| name.parse().ok()))
}
