use super::*;
use crate::document::{Document, Metadata};
use crate::progress::Silent;

fn corpus(documents: &[(&str, &str)]) -> Corpus {
    let document = |&(id, text): &(&str, &str)| Document {
        metadata: Metadata { id: id.into(), ..Metadata::default() },
        text: text.into(),
    };
    Corpus::new(documents.iter().map(document).collect(), &Silent)
}

/// Where the mentions of the document called "z" lead.
fn targets(documents: &[(&str, &str)]) -> Vec<String> {
    let corpus = corpus(documents);
    let name = |target: &Target| match *target {
        Target::Case(case) => corpus.authorities()[case as usize].id.clone(),
        other => format!("{other:?}"),
    };
    corpus.mentions(documents.len() - 1).unwrap().targets.iter().map(name).collect()
}

const HOLT: &str =
    "512 U.S. 201 (1994)\nHOLT v. MARSH\nNo. 5.\nThe tax is void, as was held long ago in Kent v. Lyle, 9 How. 10.";
const VALE: &str = "512 U.S. 201 (1993)\nVALE v. OHIO\nNo. 6.\nThe petition is denied for want of a question.";

#[test]
fn a_parallel_seen_once_teaches_an_alias() {
    let text = "See 114 S. Ct. 9. See Holt v. Marsh, 512 U.S. 201, 114 S. Ct. 9. And see 114 S. Ct. 9, 129 L. Ed. 2d 7. So 129 L. Ed. 2d 7.";
    assert_eq!(targets(&[("holt", HOLT), ("z", text)]), ["holt"; 4]);
}

#[test]
fn a_misprinted_parallel_merges_no_cases() {
    let text = "See Kent v. Lyle, 400 U.S. 1, 91 S. Ct. 50. See Ames v. Ohio, 401 U.S. 7, 91 S. Ct. 50. See Dunn v. Iowa, 91 S. Ct. 50.";
    assert_eq!(targets(&[("z", text)]), ["400 U.S. 1", "401 U.S. 7", "91 S. Ct. 50"]);
}

#[test]
fn a_shared_page_is_settled_by_name_or_year_or_not_at_all() {
    let text =
        "See Vale v. Ohio, 512 U.S. 201. See 512 U.S. 201 (1994). See 512 U.S. 201. See Ames v. Ohio, 512 U.S. 201.";
    let found = targets(&[("holt", HOLT), ("vale", VALE), ("z", text)]);
    assert_eq!(found, ["vale", "holt", "Ambiguous", "512 U.S. 201 (Ames v. Ohio)"]);
}

#[test]
fn a_companion_case_is_the_same_decision_but_two_denials_on_a_page_are_not() {
    let text = "See Kent v. Ohio, 300 U.S. 1. See Ames v. Ohio, 300 U.S. 1.";
    assert_eq!(targets(&[("z", text)]), ["300 U.S. 1"; 2]);
    let text =
        "See Kent v. Ohio, 5 F.2d 1, cert. denied, 300 U.S. 650; Ames v. Ohio, 6 F.2d 1, cert. denied, 300 U.S. 650.";
    assert_eq!(targets(&[("z", text)]), ["5 F.2d 1", "300 U.S. 650 (Kent v. Ohio)", "6 F.2d 1", "300 U.S. 650"]);
}

#[test]
fn a_blank_page_merges_only_by_name() {
    let text = "See Holt v. Marsh, 512 U.S. ___ (1994); Kent v. Lyle, 512 U.S. ___; Ames v. Ohio, 512 U.S. ___. So 512 U.S. ___.";
    let found = targets(&[("holt", HOLT), ("z", text)]);
    assert_eq!(found, ["holt", "512 U.S. ___ (Kent v. Lyle)", "512 U.S. ___ (Ames v. Ohio)", "Unknown"]);
}

#[test]
fn a_document_is_found_by_name_under_a_citation_that_it_did_not_yet_have() {
    let opinion = "\nThe tax is void for the reasons that follow.".repeat(100);
    let (slip, advance) = (
        format!("Cite as: 590 U. S. ____ (2020)\nHOLT v. OHIO{opinion}"),
        format!("138 S. Ct. 22 (2018)\nVALE v. IOWA{opinion}"),
    );
    let text = "See Holt v. Ohio, 590 U.S. 83; Vale v. Iowa, 585 U.S. 296 (2018); Vale v. Iowa, 880 F.3d 5 (2018).";
    assert_eq!(targets(&[("holt", &slip), ("vale", &advance), ("z", text)]), ["holt", "vale", "880 F.3d 5"]);
}

#[test]
fn one_wrong_digit_is_mended_only_where_the_parties_prove_it() {
    let text = "See Holt v. Marsh, 513 U.S. 201; Holt v. Marsh, 512 U.S. 208; Holt v. Ohio, 514 U.S. 201.";
    assert_eq!(targets(&[("holt", HOLT), ("z", text)]), ["holt", "512 U.S. 208", "514 U.S. 201"]);
}

#[test]
fn a_short_form_with_no_full_citation_finds_the_document_by_name() {
    assert_eq!(
        targets(&[("holt", HOLT), ("z", "See Holt, 512 U.S., at 209; Kent, 512 U.S., at 209.")]),
        ["holt", "Unknown"]
    );
}

#[test]
fn copies_and_separate_opinions_are_one_case_with_two_texts() {
    let copy = HOLT.replace("No. 5.", "114 S. Ct. 9");
    let dissent = "512 U.S. 201\nHolt v. Marsh\nI dissent, since nobody today believes Kent v. Lyle, 50 U.S. 10.";
    let corpus = corpus(&[("b", &copy), ("a", HOLT), ("c", dissent)]);
    assert_eq!((corpus.held().len(), &*corpus.held()[0].id, corpus.distinct_documents().len()), (1, "a", 2));
}

#[test]
fn a_cited_case_takes_its_commonest_name_and_year() {
    let text =
        "See Kent v. Lyle Co., 9 How. 10 (1850); Kent v. Lyle, 50 U.S. 10 (1849); Kent v. Lyle, 9 How. 10 (1850).";
    let corpus = corpus(&[("z", text)]);
    let Authority { id, name, date, .. } = &corpus.authorities()[1];
    assert_eq!((&**id, name.as_deref(), *date), ("50 U.S. 10", Some("Kent v. Lyle"), Some(Date::from_year(1850))));
}

#[test]
fn documents_that_share_an_id_are_told_apart_in_any_order() {
    let ids = |documents: &[(&str, &str)]| {
        Vec::from_iter(corpus(documents).entries().iter().map(|entry| entry.metadata.id.clone()))
    };
    let forwards = ids(&[("1", HOLT), ("1", VALE), ("1", HOLT)]);
    assert_eq!(forwards, ids(&[("1", VALE), ("1", HOLT)]));
    assert!(forwards.len() == 2 && forwards[0] != forwards[1] && forwards[0].starts_with("1-"));
}
