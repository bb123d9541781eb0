//! Checks the citations and the quotations of a draft against a corpus.

mod identity;
mod pins;
mod quotations;
mod sources;

use rayon::prelude::*;

use self::identity::{Identity, wrong_year};
pub(crate) use self::sources::Sources;
use crate::cite::treatment::Treatment;
use crate::cite::{Form, Kind};
use crate::corpus::{AuthorityId, Draft};
use crate::document::Span;
use crate::error::Result;
use crate::network::{Fall, falls};
use crate::text::Places;
use crate::write::{CheckedDraft, Finding, Verdict};

/// A finding, at a span of the draft's clean text.
struct Remark {
    span: Span,
    case: Option<AuthorityId>,
    verdict: Verdict,
    detail: String,
}

/// At least one finding for each citation of a case, and one for each quotation that could be compared with its source.
pub(crate) fn review(sources: &Sources<'_>, draft: &Draft) -> Result<CheckedDraft> {
    let mentions = &draft.mentions.list;
    let identity = |place: usize| (mentions[place].kind == Kind::Case).then(|| Identity::of(sources, draft, place));
    let identities: Vec<Option<Identity>> = (0..mentions.len()).into_par_iter().map(identity).collect();
    let cases = Vec::from_iter(identities.iter().map(|identity| identity.as_ref()?.case));
    let on_citation = |(place, identity): (usize, &Option<Identity>)| {
        identity.as_ref().map_or(Ok(Vec::new()), |identity| of_citation(sources, draft, place, identity))
    };
    let remarks: Vec<_> = identities.par_iter().enumerate().map(on_citation).collect::<Result<_>>()?;
    let mut remarks = Vec::from_iter(remarks.into_iter().flatten().chain(quotations::remarks(sources, draft, &cases)?));
    remarks.sort_by_key(|remark| (remark.span.start, remark.verdict));
    let (mut written, places) = (draft.text.source(), Places::new(&draft.text, None));
    let finding = |Remark { span, case, verdict, detail }| Finding {
        text: written.get(&span).to_owned(),
        place: places.name_at(span.start),
        span: written.characters(&span),
        id: case.map(|case| sources.case(case).id.clone()).unwrap_or_default(),
        verdict,
        detail,
    };
    let findings = remarks.into_iter().map(finding).collect();
    Ok(CheckedDraft {
        id: draft.entry.metadata.id.clone(),
        text: written.as_str().to_owned(),
        findings,
        lacking: Vec::new(),
    })
}

fn of_citation(sources: &Sources<'_>, draft: &Draft, place: usize, identity: &Identity) -> Result<Vec<Remark>> {
    let mention = &draft.mentions.list[place];
    let remark = |(verdict, detail)| Remark { span: mention.span.clone(), case: identity.case, verdict, detail };
    let Some(case) = identity.case else { return Ok(vec![remark((Verdict::Unknown, identity.detail.clone()))]) };
    let mut faults = Vec::new();
    // A step in a case's history has that case's name.
    match identity::wrong_name(sources, draft, mention, case)? {
        Some(detail) if mention.form != Form::History => faults.push((Verdict::WrongName, detail)),
        _ => {}
    }
    faults.extend(wrong_year(sources, mention, case).map(|detail| (Verdict::WrongYear, detail)));
    faults.extend(pins::wrong_pin(sources, draft, mention, case)?.map(|detail| (Verdict::WrongPin, detail)));
    for (fall, verdict) in [(Treatment::Overruled, Verdict::Overruled), (Treatment::Reversed, Verdict::Reversed)] {
        let found = falls(sources.network, Some(&sources.evidence), case, fall)?;
        let details = found.iter().filter(|it| Some(it.by) != draft.same_as).map(|it| fall_detail(sources, it, fall));
        let mut details: Vec<String> = details.collect::<Result<_>>()?;
        let reading = &draft.readings()[place];
        if !details.is_empty() {
            details.extend(
                (reading.reported.unwrap_or(reading.treatment) == fall).then(|| "The draft says so.".to_owned()),
            );
            faults.push((verdict, details.join(" ")));
        }
    }
    if faults.is_empty() {
        faults.push(match sources.case(case).is_held() {
            true => (Verdict::Ok, format!("{}.{}", sources.name(case), identity.detail)),
            false => (
                Verdict::NotHeld,
                format!(
                    "{}. Without its text, no quotation can be checked.{}",
                    sources.as_cited(case),
                    identity.detail
                ),
            ),
        });
    }
    Ok(faults.into_iter().map(remark).collect())
}

fn fall_detail(sources: &Sources<'_>, Fall { by, is_reported, mention }: &Fall<'_>, fall: Treatment) -> Result<String> {
    let (by, fall) = (sources.name(*by), fall.as_str());
    let what = if *is_reported {
        format!("{by} says that it was {fall}")
    } else {
        format!("It was {fall}, in whole or in part, by {by}")
    };
    let Some(mention) = mention else { return Ok(what + ".") };
    let [sentence, place] = mention.evidence(sources.corpus)?.quoted(sources.corpus)?;
    Ok(format!("{what}{}{place}: “{sentence}”", if place.is_empty() { "" } else { ", at " }))
}
