//! The manual stays true.

use std::path::Path;

use crate::{Desk, PROJECT};

fn page(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(PROJECT).join(path)).unwrap()
}

#[test]
fn the_guide_shows_what_each_command_prints() {
    let (desk, guide) = (Desk::with(&[]), page("docs/guide.md"));
    let steps = Vec::from_iter(guide.split("\n$ lexgraph ").skip(1).map(|step| step.split("\n```").next().unwrap()));
    assert!(steps.len() > 10);
    for step in steps {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let outcome = desk.ok(line);
        let printed = (outcome.err + &outcome.out).replace(&format!("{PROJECT}/"), "");
        let printed = Vec::from_iter(printed.trim_matches('\n').lines().map(str::trim_end)).join("\n");
        let is_true = shown.strip_suffix('…').map_or(printed == shown, |start| printed.starts_with(start));
        assert!(is_true, "lexgraph {line} now prints:\n{printed}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = std::fs::read_dir(Path::new(PROJECT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(PROJECT).join(name)));
    let anchor = |line: &str| {
        let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        Some(heading.replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
    };
    let mut broken = Vec::new();
    for path in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = page(&path);
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|it| !it.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            if !target.exists()
                || !heading.is_empty() && !page(target).lines().filter_map(anchor).any(|it| it == heading)
            {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
