//! The menus around a judgment on the pages of BAILII, AustLII and the other legal information institutes.

/// The trail of links to a page starts within so many bytes of its text, and its footer within so many of the end.
const MARGIN: usize = 4000;

/// The text of a page without them, if it has their trail. "Cite as:" stays, since it gives the case's citations.
pub(super) fn without_menus(text: &str) -> Option<String> {
    let trail = memchr::memmem::find(&text.as_bytes()[..text.len().min(MARGIN)], b"You are here:")?;
    let (trail, page) = text[trail..].split_once('\n')?;
    if !trail.contains(">>") {
        return None;
    }
    let footer = page.rmatch_indices('\n').map(|(at, _)| at).take_while(|at| page.len() - at < MARGIN);
    let end = footer.into_iter().find(|&at| is_footer(page[at + 1..].lines().next().unwrap_or_default()));
    let page = &page[..end.unwrap_or(page.len())];
    let mut lines = page.split_inclusive('\n').peekable();
    let mut kept = String::with_capacity(page.len());
    // The judgment starts at the first line that is none of these.
    while let Some(line) = lines.next_if(|line| is_menu(line.trim()) || line.starts_with("Cite as:")) {
        if !is_menu(line.trim()) {
            kept.extend([line.trim(), "\n\n"]);
        }
    }
    kept.extend(lines);
    kept.truncate(kept.trim_end().len());
    Some(kept)
}

/// "[New search] [Help]", or the page's address.
fn is_menu(line: &str) -> bool {
    let is_bracketed =
        line.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic) && rest.ends_with(']'));
    line.is_empty() || is_bracketed || line.starts_with("URL:")
}

/// "BAILII: Copyright Policy | Disclaimers | …"
fn is_footer(line: &str) -> bool {
    line.split_once(": Copyright Policy").is_some_and(|(site, _)| !site.contains(' '))
}
