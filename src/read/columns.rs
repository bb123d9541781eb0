//! Which column of a table, or field of a record, holds what.

use std::str::FromStr;

use super::attributes::{CITATION, DATE, NAME};
use super::delimited::heading;
use crate::document::Jurisdiction;
use crate::util::options::named;

/// CourtListener's fields for an opinion's text, best first.
pub(super) const OPINION_TEXT: &[&str] =
    &["htmlwithcitations", "xmlharvard", "xmlscan", "htmllawbox", "htmlcolumbia", "htmlanon2020", "html", "plaintext"];

/// A data set with headings that would mean other things elsewhere.
struct Publisher {
    /// Any of these headings shows that it is this one.
    marks: &'static [&'static str],
    jurisdiction: Jurisdiction,
    headings: &'static [(Role, &'static [&'static str])],
}

const PUBLISHERS: &[Publisher] = &[
    // A2AJ, and the Refugee Law Lab before it
    Publisher {
        marks: &["unofficialtexten", "unofficialtextfr", "unofficialtext"],
        jurisdiction: Jurisdiction::Ca,
        headings: &[
            (Role::Text, &["unofficialtexten", "unofficialtextfr", "unofficialtext"]),
            (Role::Name, &["nameen", "namefr"]),
            (Role::Date, &["documentdateen", "documentdatefr", "documentdate"]),
            (Role::Court, &["dataset"]),
            (Role::Citation, &["citationen", "citation2en", "citationfr", "citation2fr", "citation2"]),
        ],
    },
    // Indian Kanoon
    Publisher {
        marks: &["docsource"],
        jurisdiction: Jurisdiction::In,
        headings: &[
            (Role::Id, &["tid"]),
            (Role::Text, &["doc"]),
            (Role::Date, &["publishdate"]),
            (Role::Court, &["docsource"]),
        ],
    },
    // The Open Australian Legal Corpus
    Publisher { marks: &["whenscraped"], jurisdiction: Jurisdiction::Au, headings: &[(Role::Id, &["versionid"])] },
];

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Id,
    Text,
    Name,
    Date,
    Court,
    Citation,
    Decision,
    Type,
    Source,
    Target,
    Weight,
    Layer,
}

/// The heading that the user gives to a role, written as `text=body`.
#[derive(Debug, Clone, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct ColumnName {
    role: Role,
    heading: String,
}

impl FromStr for ColumnName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('=')
            .filter(|(_, name)| !heading(name).is_empty())
            .and_then(|(role, name)| Some(Self { role: named(role.trim())?, heading: name.trim().to_owned() }));
        let roles = "id, text, name, date, court, citation, decision, type, source, target, weight, layer";
        parsed.ok_or_else(|| format!("write ROLE=HEADING, where ROLE is one of {roles}"))
    }
}

impl TryFrom<String> for ColumnName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Nothing if the user did not name the column for `role`; else where among `headings` it is.
pub(super) fn named_column(headings: &[&str], role: Role, given: &[ColumnName]) -> Option<Option<usize>> {
    given.iter().rfind(|name| name.role == role).map(|name| position(headings, &name.heading))
}

/// The headings of a table of documents.
pub(super) struct Headings<'g> {
    /// In the form that [`heading`] gives.
    found: Vec<String>,
    given: &'g [ColumnName],
    publisher: Option<&'static Publisher>,
}

impl<'g> Headings<'g> {
    pub fn new(headings: &[&str], given: &'g [ColumnName]) -> Self {
        let found: Vec<String> = headings.iter().map(|written| heading(written)).collect();
        let is_marked = |publisher: &&Publisher| found.iter().any(|heading| publisher.marks.contains(&&**heading));
        Self { publisher: PUBLISHERS.iter().find(is_marked), found, given }
    }

    /// The column that the user gave to `role`, or else those with its usual headings, best first.
    pub fn columns(&self, role: Role) -> Vec<usize> {
        if let Some(name) = self.given.iter().rfind(|name| name.role == role) {
            return self.position(&heading(&name.heading)).into_iter().collect();
        }
        let usual: &[&[&str]] = match role {
            Role::Id => &[&["id", "docid", "documentid", "caseid", "opinionid"]],
            Role::Text => {
                &[&["text", "fulltext", "opiniontext", "judgmenttext", "casetext"], OPINION_TEXT, &["content", "body"]]
            }
            Role::Name => &[&["casename"], &NAME[1..], &["casenamefull", "casenameshort"]],
            Role::Date => &[DATE],
            Role::Court => &[&["court", "courtname", "courtfullname"]],
            Role::Citation => &[CITATION, &["neutralcitation", "ecli"]],
            Role::Decision => &[&["clusterid"]],
            Role::Type => &[&["opiniontype", "type"]],
            Role::Source | Role::Target | Role::Weight | Role::Layer => &[],
        };
        let publishers = self.publisher.into_iter().flat_map(|publisher| publisher.headings);
        let publishers = publishers.filter(|(meaning, _)| *meaning == role).map(|(_, names)| names);
        usual.iter().chain(publishers).copied().flatten().filter_map(|name| self.position(name)).collect()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.found.iter().position(|heading| heading == name)
    }

    pub fn is_of_markup(&self, column: usize) -> bool {
        let heading = &self.found[column];
        heading.starts_with("html") || heading.starts_with("xml") || (heading == "doc" && self.publisher.is_some())
    }

    pub fn jurisdiction(&self) -> Option<Jurisdiction> {
        self.publisher.map(|publisher| publisher.jurisdiction)
    }
}

/// Whether the headings are those of documents. The tables of `cites` and `split` have a text too, but only a piece,
/// and so have CourtListener's parentheticals.
pub(super) fn head_documents(headings: &[&str], given: &[ColumnName]) -> bool {
    let is_of_pieces = ["document", "start", "end"].iter().all(|name| headings.contains(name))
        || headings.contains(&"described_opinion_id");
    let is_asked = given.iter().any(|name| name.role == Role::Text);
    (is_asked || !is_of_pieces) && !Headings::new(headings, given).columns(Role::Text).is_empty()
}

/// Fails if the user gave a heading that is not among `headings`.
pub(super) fn check(headings: &[&str], given: &[ColumnName]) -> Result<(), String> {
    match given.iter().find(|name| position(headings, &name.heading).is_none()) {
        Some(name) => Err(format!("no column is headed \"{}\"; there are: {}", name.heading, headings.join(", "))),
        None => Ok(()),
    }
}

fn position(headings: &[&str], name: &str) -> Option<usize> {
    let name = heading(name);
    headings.iter().position(|written| heading(written) == name)
}
