//! The facts that a citation or a header gives about a case, and whether two sets of them can be of the same case.
//!
//! A merge needs agreement, and any contradiction forbids it.

use smallvec::SmallVec;

use super::Authority;
use crate::cite::{Citation, Court, Form, Header, Mention, Parties};
use crate::document::Date;

/// The facts that some mentions, or a header, give about a case.
#[derive(Debug, Clone, Copy)]
pub(super) struct Claim<'c> {
    pub citations: &'c [Citation],
    pub parties: &'c Parties,
    /// The day of decision, or else the year.
    pub date: Option<Date>,
    /// The court that is named, apart from what the citations show.
    pub court: Court,
    /// The date of the earliest document that cites it.
    pub first_cited: Option<Date>,
    /// Whether it is a decision of a few lines, such as a denial of review. Those share their page with others.
    pub is_order: bool,
    /// How many mentions make the claim.
    pub mentions: usize,
}

impl<'c> Claim<'c> {
    /// The claim of a mention in a document of that date.
    pub fn of(mention: &'c Mention, cited_on: Option<Date>) -> Self {
        let Mention { citations, parties, year, day, court, form, .. } = mention;
        let is_order = *form == Form::History && !citations.iter().any(Citation::is_neutral);
        let date = day.or(year.map(Date::from_year));
        Self { citations, parties, date, court: *court, first_cited: cited_on, is_order, mentions: 0 }
    }

    /// What the corpus knows of a case with these parties.
    pub fn of_case(case: &'c Authority, parties: &'c Parties) -> Self {
        let Authority { citations, date, day, decided_by, is_order, .. } = case;
        Self {
            citations,
            parties,
            date: day.or(*date),
            court: *decided_by,
            first_cited: None,
            is_order: *is_order,
            mentions: 0,
        }
    }

    /// What a document says of itself.
    pub fn of_header(Header { citations, parties, date, .. }: &'c Header) -> Self {
        let court = Court::default();
        Self { citations, parties, date: *date, court, first_cited: None, is_order: false, mentions: 0 }
    }

    pub fn year(&self) -> Option<i16> {
        self.date.map(Date::year)
    }

    pub fn day(&self) -> Option<Date> {
        self.date.filter(|date| date.is_day())
    }
}

/// A case in the registry.
pub(super) struct RegisteredCase<'c> {
    pub citations: SmallVec<[&'c Citation; 3]>,
    /// The first name that it was given.
    pub parties: &'c Parties,
    pub date: Option<Date>,
    court: Court,
    pub is_held: bool,
    /// Whether it is a document that only its name and date can identify.
    had_no_citation: bool,
    /// Whether it was first cited without a page.
    has_blank: bool,
    pub is_order: bool,
    pub mentions: usize,
    /// The claim that it was added for.
    pub first_claim: Claim<'c>,
}

impl<'c> RegisteredCase<'c> {
    /// The caller adds its citations.
    pub fn new(claim: Claim<'c>, is_held: bool) -> Self {
        let Claim { parties, date, court, is_order, mentions, .. } = claim;
        let (had_no_citation, has_blank) = (claim.citations.is_empty(), claim.citations.iter().any(Citation::is_blank));
        Self {
            citations: SmallVec::new(),
            parties,
            date,
            court,
            is_held,
            had_no_citation,
            has_blank,
            is_order,
            mentions,
            first_claim: claim,
        }
    }

    /// Merges in a claim's count, date and parties. The caller adds its citations.
    pub fn learn(&mut self, claim: Claim<'c>) {
        self.mentions += claim.mentions;
        let is_finer = !self.is_held && claim.day().is_some() && claim.year() == self.year() && self.day().is_none();
        self.date = if is_finer { claim.date } else { self.date.or(claim.date) };
        let is_fuller = claim.parties.is_versus() && !self.parties.is_versus() && self.parties.is_within(claim.parties);
        if (self.parties.is_empty() || is_fuller) && !self.is_held {
            self.parties = claim.parties;
        }
    }

    pub fn year(&self) -> Option<i16> {
        self.date.map(Date::year)
    }

    pub fn day(&self) -> Option<Date> {
        self.date.filter(|date| date.is_day())
    }

    /// Whether a claim that has one of its citations can be about it. A full decision may be cited under a companion
    /// case's name, and then keeps one party at least.
    pub fn could_be(&self, claim: Claim<'_>) -> bool {
        // A case number covers the judgment, the orders and the Advocate General's opinion; an ECLI is one of them.
        let is_rival = |known: &Citation, cited: &Citation| {
            known.is_neutral() && known.series() == cited.series() && known.key() != cited.key()
        };
        if claim.citations.iter().any(|cited| self.citations.iter().any(|known| is_rival(known, cited))) {
            return false;
        }
        let shares_its_page = self.is_order || (claim.is_order && !self.is_held);
        !claim.parties.contradicts(self.parties) || (!shares_its_page && claim.parties.shares_a_party(self.parties))
    }

    /// A decision appears once in a series, and has one neutral citation.
    pub fn has_room_for(&self, citation: &Citation) -> bool {
        let is_rival =
            |known: &Citation| known.series() == citation.series() || known.is_neutral() && citation.is_neutral();
        self.citations.iter().all(|known| !is_rival(known) || known.key() == citation.key() || known.is_blank())
    }

    /// Whether a claim that shares no citation with it is still about it: the parties agree, nothing contradicts that,
    /// and the date or the volume confirms it.
    pub fn is_namesake(&self, claim: Claim<'_>) -> bool {
        let cited = &claim.citations[0];
        if !self.is_held && claim.day().is_none() && !cited.is_blank() && !self.has_blank {
            return false;
        }
        let is_unpaged = |known: &&Citation| known.volume() == cited.volume() && (known.is_blank() || cited.is_blank());
        // A report that is known by its year may appear in the year after the decision.
        let lag = i16::from(cited.volume_number().is_none() && !cited.is_neutral());
        let is_of_its_year =
            self.year().zip(claim.year()).is_some_and(|(year, cited)| (year..=year + lag).contains(&cited));
        let is_of_its_day = self.day().is_some() && self.day() == claim.day();
        let is_of_one_court = || {
            cited.is_of_highest_court() && self.citations.iter().any(|it| it.is_of_highest_court()) && !self.is_order
        };
        // The number of a case says nothing of when it was decided.
        let is_undated = claim.date.is_none() && cited.is_docket() && self.had_no_citation;
        let is_dated = is_of_its_day
            || is_undated
            || is_of_its_year && self.is_held && (self.had_no_citation || is_of_one_court());
        // One court has one official report, so a second is that of another stage of the case.
        let is_reported =
            || cited.is_official() && self.citations.iter().any(|known| known.is_official() && !known.is_docket());
        let has_room = || {
            claim.citations.iter().all(|it| self.has_room_for(it) || it.is_blank())
                && (cited.is_docket() || !is_reported())
        };
        // Many matters have one name, so "In re Holt" needs the court's seat too.
        let is_named = || {
            claim.parties.is_versus()
                || claim.parties.is_distinctive() && claim.court.has_seat() && self.court.has_seat()
        };
        let is_shown = || is_dated && !claim.is_order && is_named() && has_room();
        let agrees = || claim.parties.agrees_with(self.parties);
        self.citations.iter().any(is_unpaged) && agrees() || is_shown() && agrees() && !self.is_contradicted_by(claim)
    }

    /// Whether a claim is about another court's decision or another day's, or was made before this one existed.
    pub fn is_contradicted_by(&self, claim: Claim<'_>) -> bool {
        let is_of_another_day = self.day().zip(claim.day()).is_some_and(|(day, cited)| day != cited);
        // A citation made on the day of a decision means an earlier decision between the same parties.
        let is_too_early = self.date.zip(claim.first_cited).is_some_and(|(decided, cited)| {
            cited.is_before(decided) == Some(true)
                || cited == decided && cited.is_day() && !claim.citations.iter().all(Citation::is_blank)
        });
        let court = |named: Court, citations: &mut dyn Iterator<Item = &Citation>| {
            citations.map(Citation::court).fold(named, Court::and)
        };
        is_of_another_day
            || is_too_early && self.is_held
            || court(self.court, &mut self.citations.iter().copied())
                .contradicts(court(claim.court, &mut claim.citations.iter()))
    }
}
