use super::*;
use crate::cite::{self, Header};
use crate::document::Extent;

/// The label of each mention, with `!` where the case is reported as overruled. `A`, `B` and `C` stand for citations.
fn labels(template: &str) -> String {
    let cases = [
        ("{A}", "Holt v. Marsh, 300 U.S. 10 (1937)"),
        ("{B}", "Vale v. Ames, 310 U.S. 20 (1940)"),
        ("{C}", "Kent v. Lyle, 320 U.S. 30"),
    ];
    let text = cases.iter().fold(template.to_owned(), |text, (letter, case)| text.replace(letter, case));
    let mentions = cite::find(&text, &Header::default());
    let sentences = crate::text::sentences(&text, &Vec::from_iter(mentions.iter().map(|mention| mention.span.clone())));
    let readings = read(
        &text,
        &sentences,
        &mentions,
        &Opinions::of(&text, &sentences, Extent::Whole),
        &Header::read(&text, &Default::default()),
    );
    let label = |reading: &Reading| {
        format!("{}{}", reading.treatment.as_str(), if reading.is_reported_overruled { "!" } else { "" })
    };
    readings.iter().map(label).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_labels(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, expected)| (text, labels(text), expected))
        .filter(|(_, found, expected)| found != *expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_label_has_its_words() {
    assert_labels(&[
        ("See {A}.", "cited"),
        ("We therefore follow {A}.", "followed"),
        ("This case is controlled by {A}.", "followed"),
        ("Applying the test of {A}, we find no error.", "applied"),
        ("{A}, on which the State relies, is plainly distinguishable.", "distinguished"),
        ("Petitioner's reliance on {A} is misplaced.", "distinguished"),
        ("We think that {A} was wrongly decided.", "criticized"),
        ("{A} must be, and it is, overruled.", "overruled"),
        ("The judgment below, 12 F.2d 80, is affirmed.", "affirmed"),
        ("We reverse the judgment in Holt v. Marsh, 12 F.2d 80.", "reversed"),
        ("The question is that in {A}, and the judgment is affirmed.", "cited"),
        ("It follows from {A} that the tax is void.", "cited"),
        ("The Court of Appeals affirmed. 12 F.2d 80. See {A}, aff'd, 305 U.S. 5.", "history cited history"),
    ]);
}

#[test]
fn the_courts_last_word_falls_on_the_one_decision_under_review() {
    let course = "The District Court dismissed the bill, 10 F.2d 5, and the Court of Appeals affirmed. 12 F.2d 80.";
    assert_labels(&[
        (&format!("{course} That was error. Reversed."), "history reversed"),
        (
            &format!("{course} The decree below is affirmed. JUSTICE VALE, dissenting. The decree should be reversed."),
            "history affirmed",
        ),
        (&format!("{course} The decree is affirmed in part."), "history history"),
        (
            &format!("{course} In a second suit the Court of Appeals reversed. 13 F.2d 9. Affirmed."),
            "history history history",
        ),
    ]);
}

#[test]
fn a_denial_a_question_or_a_partys_plea_overrules_nothing() {
    assert_labels(&[
        ("We decline to overrule {A}.", "followed"),
        ("We do not overrule {A}.", "cited"),
        ("Nor do we overrule {A}.", "cited"),
        ("We need not decide whether {A} should be overruled.", "cited"),
        ("{A} should not be overruled.", "cited"),
        ("Petitioner argues that {A} must be overruled.", "cited"),
        ("We are asked to overrule {A}.", "cited"),
        ("If {A} is overruled, much will fall.", "cited"),
        ("We do not think that {A}, should be overruled.", "cited"),
        ("Neither {A}, nor {B}, is overruled.", "cited cited"),
        ("Until {A}, is overruled, it binds us.", "cited"),
        ("{A} binds us till it is reconsidered or overruled.", "cited"),
        ("In petitioner's view, {A} is no longer good law.", "cited"),
        ("The motion, which relies on {A}, is overruled.", "cited"),
        ("The court below wrote:\n\n    We now overrule {A}.", "cited"),
        ("Should we overrule {A}?", "cited"),
        ("Under {A}, the demurrer is overruled.", "cited"),
        ("On the strength of {A}, the objection is overruled.", "cited"),
        ("The brief says: \"It is old. {A} is overruled.\"", "cited"),
    ]);
}

#[test]
fn another_decisions_act_is_only_reported() {
    assert_labels(&[
        ("See {A}, overruled on other grounds by {B}.", "cited! cited"),
        ("See {B} (overruling {A}).", "cited cited!"),
        ("In {B}, we overruled {A}.", "cited cited!"),
        ("See {A}, overruling {B}; {C}, in part overruling a rule.", "cited cited! cited"),
        ("We weighed this objection in {A} and overruled it.", "cited"),
        ("{A} has since been overruled.", "cited!"),
        ("See {B}, which overruled {A}.", "cited cited!"),
        ("{A} is overruled by {B}.", "cited! cited"),
        ("{A} has never been overruled.", "cited"),
    ]);
}

#[test]
fn one_verb_covers_a_list_and_spares_bystanders() {
    assert_labels(&[
        ("We overrule {A}; {B}; and {C}.", "overruled overruled overruled"),
        ("Insofar as {A}, and {B}, conflict with {C}, they are overruled.", "overruled overruled cited"),
        ("{A}, which relied on {B}, is overruled.", "overruled cited"),
        ("Although the State urges otherwise, we overrule {A}.", "overruled"),
        ("The court relied on {A}, which we now overrule.", "overruled"),
        ("We overrule {A}, and {B} remains the law.", "overruled cited"),
        ("We follow {A} but distinguish nothing in {B}.", "followed cited"),
    ]);
}

#[test]
fn a_case_may_be_named_without_its_citation_or_only_pointed_to() {
    assert_labels(&[
        ("The rule comes from {A}. Much has changed. Holt v. Marsh is overruled.", "cited overruled"),
        ("The rule comes from {A}. We now overrule Marsh.", "cited overruled"),
        ("The rule comes from {A}. See {B}. That decision is now overruled.", "overruled cited"),
        ("The rule comes from {A}. Any earlier cases, so far as they differ, are overruled.", "cited"),
    ]);
}

#[test]
fn only_the_court_overrules() {
    assert_labels(&[
        ("It is so. JUSTICE VALE, dissenting. {A} should be overruled. I would overrule {B}.", "criticized criticized"),
        ("It is so. JUSTICE VALE, dissenting. Today the Court overrules {A}.", "cited"),
        ("{A} is old. JUSTICE VALE, dissenting. Today the Court overrules Holt.", "cited cited"),
        ("{A} has been rejected by time. JUSTICE VALE, dissenting. Today the Court overrules Holt.", "overruled cited"),
        ("It is so.\n\nVALE, J.\n\nI dissent. {A} should be overruled.", "criticized"),
        ("United States District Court\n\nWe have weighed the matter, and {A} is no longer good law.", "cited!"),
        (
            "Mr. Ames: {A} must be overruled.\nMR. JUSTICE VALE delivered the opinion of the Court. We follow {B}.",
            "cited followed",
        ),
    ]);
}
