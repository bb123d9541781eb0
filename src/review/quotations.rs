//! Whether the cited case has the words that a draft quotes.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Remark, Sources};
use crate::cite::{Quotation, quotations};
use crate::corpus::{AuthorityId, DocumentId, Draft};
use crate::error::Result;
use crate::network::Evidence;
use crate::text::{Pin, Verbatim};
use crate::write::Verdict;

/// Words that the draft does not plainly attribute are a misquotation only if a passage has this share of their pairs.
const SURELY_MEANT: f64 = 0.7;

/// A passage with less than this share is not worth showing.
const FAIRLY_NEAR: f64 = 0.3;

/// The documents of each case that is quoted.
type Texts = BTreeMap<AuthorityId, Vec<(DocumentId, Verbatim)>>;

/// `cases` gives the case of each of the draft's mentions.
pub(super) fn remarks(sources: &Sources<'_>, draft: &Draft, cases: &[Option<AuthorityId>]) -> Result<Vec<Remark>> {
    let found = quotations(&draft.text, &draft.mentions.list);
    let quoted =
        std::collections::BTreeSet::from_iter(found.iter().flat_map(|it| &cases[it.mentions.clone()]).flatten());
    let searched = |document: DocumentId| {
        Ok((document, Verbatim::new(&sources.corpus.text(document)?, &sources.corpus.mentions(document)?.spans())))
    };
    let of_case = |&case: &AuthorityId| {
        Ok((case, sources.case(case).texts.concat().into_iter().map(searched).collect::<Result<_>>()?))
    };
    let by_case = quoted.into_par_iter().map(of_case).collect::<Result<_>>()?;
    let remarks: Vec<_> =
        found.par_iter().map(|it| remark(sources, &by_case, draft, cases, it)).collect::<Result<_>>()?;
    Ok(remarks.into_iter().flatten().collect())
}

fn remark(
    sources: &Sources<'_>,
    texts: &Texts,
    draft: &Draft,
    cases: &[Option<AuthorityId>],
    quotation: &Quotation,
) -> Result<Option<Remark>> {
    let words = &draft.text[quotation.span.clone()];
    let cited = Vec::from_iter(quotation.mentions.clone().filter_map(|place| Some((place, cases[place]?))));
    let searched = || cited.iter().flat_map(|&(place, case)| texts[&case].iter().map(move |text| (place, case, text)));
    let remark =
        |case, verdict, detail| Ok(Some(Remark { span: quotation.span.clone(), case: Some(case), verdict, detail }));
    let mut found = searched().map(|(place, case, (document, text))| (place, case, *document, text.find(words)));
    if let Some((mention, case, document, spans)) = found.find(|it| !it.3.is_empty()) {
        let text = sources.corpus.text(document)?;
        let places = sources.corpus.entries()[document].places(&text);
        let detail = format!("{} has these words, at {}.", sources.name(case), places.name_at(spans[0].start));
        let pin = draft.mentions.list[mention].pin.as_deref().and_then(Pin::parse).filter(|_| quotation.is_attributed);
        let of_paragraphs = pin.as_ref().is_some_and(|pin| pin.is_of_paragraphs == Some(true));
        let all = if of_paragraphs {
            places.paragraph_range().filter(|_| places.numbers_its_paragraphs())
        } else {
            places.page_range()
        };
        let number = |byte| if of_paragraphs { places.paragraph_at(byte) } else { places.page_at(byte) }.unwrap_or(0);
        // The notes follow the last page, wherever they were printed. A pin outside the case has its own finding.
        let is_elsewhere = pin.zip(all).is_some_and(|(pin, all)| {
            let is_at_pin = |span: &crate::document::Span| {
                number(span.end) == *all.end()
                    || pin
                        .ranges
                        .iter()
                        .any(|it| number(span.start) <= it.end() + 1 && *it.start() <= number(span.end) + 1)
            };
            all.contains(pin.ranges[0].start()) && !spans.iter().any(is_at_pin)
        });
        return remark(case, if is_elsewhere { Verdict::WrongPin } else { Verdict::Ok }, detail);
    }
    let nearest = searched().filter_map(|(_, case, (document, text))| Some((case, *document, text.nearest(words)?)));
    let nearest = nearest.min_by(|a, b| b.2.1.total_cmp(&a.2.1)).filter(|it| it.2.1 >= FAIRLY_NEAR);
    // The words may be those of a case in the same citation whose text is lacking.
    let is_sure = quotation.is_attributed
        && quotation.mentions.clone().all(|it| cases[it].is_some_and(|case| !texts[&case].is_empty()));
    match nearest {
        Some((case, document, (sentence, share))) if is_sure || share >= SURELY_MEANT => {
            let [words, place] = Evidence { document, sentence }.quoted(sources.corpus)?;
            remark(
                case,
                Verdict::Misquoted,
                format!("The nearest words in {}, at {place}, are: “{words}”", sources.name(case)),
            )
        }
        None if is_sure => remark(
            cited[0].1,
            Verdict::Misquoted,
            format!("The text of {} has no words like these.", sources.name(cited[0].1)),
        ),
        _ => Ok(None),
    }
}
