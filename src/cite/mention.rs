//! One place where a document refers to an authority.

use serde::{Deserialize, Serialize};

use super::aside::CourtAndDate;
use super::names::Name;
use super::{Citation, Court, Parties};
use crate::document::{Date, Span};

/// What sort of authority is mentioned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A decision.
    Case,
    /// A code, a session law or a regulation.
    Statute,
    /// A journal, a treatise, or a back reference to something else than a case.
    Other,
}

/// How a mention is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// With its volume and first page.
    Full,
    /// With its volume and a later page, or as `ante` or `post`.
    Short,
    /// As `Id.` or `Ibid.`.
    Id,
    /// By name and `supra`.
    Supra,
    /// By name alone.
    Name,
    /// As a step in another case's history, such as `cert. denied`.
    History,
}

impl Kind {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Case => "case",
            Self::Statute => "statute",
            Self::Other => "other",
        }
    }
}

impl Form {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Short => "short",
            Self::Id => "id",
            Self::Supra => "supra",
            Self::Name => "name",
            Self::History => "history",
        }
    }
}

/// A reference to one authority. Parallel citations are one mention.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    /// Its text, from the case's name to the year.
    pub span: Span,
    /// What it refers to.
    pub kind: Kind,
    /// How it is written.
    pub form: Form,
    /// The citations written here, the one that names the authority first. A back reference has none of its own.
    pub citations: Vec<Citation>,
    /// The case's name as written, on one line.
    pub name: Option<String>,
    /// The words of that name, for comparing it with others.
    pub parties: Parties,
    /// The year written with it.
    pub year: Option<i16>,
    /// The day of decision, if that is written too.
    pub day: Option<Date>,
    /// The court in the brackets after it.
    pub court: Court,
    /// The pages or paragraphs pointed to, as written.
    pub pin: Option<String>,
    /// For a short form, the book and the page pointed to, written as if that were a first page.
    pub within: Option<Citation>,
    /// For a back reference, the position among the document's mentions of the one that it repeats.
    pub antecedent: Option<usize>,
}

impl Mention {
    pub(super) fn new(span: Span, kind: Kind, form: Form) -> Self {
        Self {
            span,
            kind,
            form,
            citations: Vec::new(),
            name: None,
            parties: Parties::default(),
            year: None,
            day: None,
            court: Court::default(),
            pin: None,
            within: None,
            antecedent: None,
        }
    }

    /// A citation that a publisher lists, and that has no place in the text.
    pub fn outside_text(citations: Vec<Citation>) -> Self {
        Self { citations, ..Self::new(0..0, Kind::Case, Form::Full) }
    }

    /// Whether it has a case citation of its own, as opposed to referring back to another mention.
    pub fn is_case_address(&self) -> bool {
        self.kind == Kind::Case && !self.citations.is_empty()
    }

    /// Whether back references may lead to it.
    pub(super) fn can_be_antecedent(&self) -> bool {
        self.is_case_address() && self.form != Form::Supra
    }

    /// The one of the document's `mentions` that has its citation: itself, unless it is a back reference.
    pub fn source<'m>(&'m self, mentions: &'m [Self]) -> &'m Self {
        self.antecedent.map_or(self, |at| &mentions[at])
    }

    /// Sets the name, and extends the span back over it.
    pub(super) fn set_name(&mut self, text: &str, name: &Name) {
        let written = name.written(text);
        self.span.start = self.span.start.min(name.span.start);
        self.parties = Parties::of(&written);
        self.name = Some(written);
    }

    /// Adds the court and the date that stand beside its name or its citation.
    pub(super) fn set_particulars(&mut self, CourtAndDate { year, day, court }: CourtAndDate) {
        self.day = self.day.or(day);
        self.year = self.day.map(Date::year).or(self.year).or(year);
        self.court = self.court.and(court);
    }

    /// The first page pointed to.
    pub(super) fn pin_page(&self) -> Option<u32> {
        let pin = self.pin.as_deref()?;
        pin[..crate::text::marks::digits(pin.as_bytes())].parse().ok()
    }
}
