use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::cite::{self, Header, Opinions};
use crate::document::Extent;

/// `A`, `B` and `C` stand for citations.
fn read(template: &str) -> (String, Readings) {
    let cases = [
        ("{A}", "Holt v. Marsh, 300 U.S. 10 (1937)"),
        ("{B}", "Vale v. Ames, 310 U.S. 20 (1940)"),
        ("{C}", "Kent v. Lyle, 320 U.S. 30"),
    ];
    let text = cases.iter().fold(template.to_owned(), |text, (letter, case)| text.replace(letter, case));
    let header = Header::read(&text, &Default::default());
    let header =
        if text.contains("\n\n") { header } else { Header { jurisdiction: header.jurisdiction, ..Header::default() } };
    let mentions = cite::find(&text, &header);
    let sentences = crate::text::sentences(&text, &Vec::from_iter(mentions.iter().map(|mention| mention.span.clone())));
    let opinions = &Opinions::of(&text, &sentences, Extent::Whole);
    let readings =
        Decision { text: &text, sentences: &sentences, mentions: &mentions, opinions, header: &header }.read();
    (text, readings)
}

/// The label of each mention, with `!` where the case is reported as overruled, and `?` as reversed.
fn labels(template: &str) -> String {
    let label = |reading: &Reading| {
        let mark = reading.reported.map_or("", |fall| if fall == Treatment::Overruled { "!" } else { "?" });
        format!("{}{mark}", reading.treatment.as_str())
    };
    read(template).1.mentions.iter().map(label).collect::<Vec<_>>().join(" ")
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
        (&format!("{course} The decree is affirmed in part."), "history reversed"),
        (&format!("{course} A new trial ended as the first had, 30 F.2d 9. Reversed."), "history history cited"),
        (&format!("{course} The writ of certiorari is dismissed."), "history history"),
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
        ("We follow {A}. JUSTICE VALE, dissenting. {A}, was wrongly decided.", "followed criticized"),
        ("It is so. JUSTICE VALE, dissenting. Today the Court overrules {A}.", "cited!"),
        ("{A} is old. JUSTICE VALE, dissenting. Today the Court overrules Holt.", "cited cited!"),
        ("{A} was wrongly decided. JUSTICE VALE, dissenting. Today the Court overrules Holt.", "overruled cited!"),
        ("It is so.\n\nVALE, J.\n\nI dissent. {A} should be overruled.", "criticized"),
        ("United States District Court\n\nWe have weighed the matter, and {A} is no longer good law.", "cited!"),
        (
            "Mr. Ames: {A} must be overruled.\nMR. JUSTICE VALE delivered the opinion of the Court. We follow {B}.",
            "cited followed",
        ),
    ]);
}

#[test]
fn words_that_only_look_like_a_treatment_give_none() {
    assert_labels(&[
        ("A like contention was overruled in {A}.", "cited"),
        ("The same objection was considered and overruled in {A}, and in {B}.", "cited cited"),
        ("See {A}; {B}, overruled by {C}.", "cited cited! cited"),
        ("See {A}, overruling {B}; {C}.", "cited cited! cited"),
        ("So it was held in {A}, overruling its decision in this case.", "cited"),
        ("The State argues that {B} overruled {A}.", "cited cited"),
        ("The court held as follows in {A}:", "cited"),
        ("The judge, applying {A}, found for the tenant.", "cited"),
        ("That accords with the principles affirmed in {A}.", "cited"),
        ("The suit was dismissed. See {A}. This appeal followed.", "cited"),
    ]);
}

#[test]
fn a_verdict_may_come_some_sentences_after_the_case() {
    let (text, readings) = read("The State relies on {A}. There the driver had consented. That case is not in point.");
    let reading = &readings.mentions[0];
    assert_eq!((reading.treatment, reading.passage.clone()), (Treatment::Distinguished, 0..text.len()));
    assert!(reading.confidence.is_some_and(|confidence| (50..100).contains(&confidence)));
}

#[test]
fn printed_lists_are_read_in_each_countrys_shape() {
    let reasons = "The judgment of the Court was delivered by Vale J. The tax is due.";
    assert_labels(&[
        (
            &format!("Cases Cited Applied: {{A}}; distinguished: {{B}}; {{C}}. {reasons}"),
            "applied distinguished distinguished",
        ),
        (&format!("Cases Cited Referred to: {{A}}. {reasons} We therefore follow Holt v. Marsh."), "cited cited"),
        (
            "The levy is void. [12 A-C] {A} and {B}, relied on. {C}, explained and distinguished.",
            "applied applied distinguished",
        ),
        ("Held, that it is void. {A}, not followed; {B}, overruled.", "criticized overruled"),
        (
            "Cases cited:\nHolt v Marsh (1990) 170 CLR 91 cited\nVale v Ames [2001] FCA 9001\nKent v Lyle [2002] FCA 9002 - followed\n",
            "cited cited followed",
        ),
        (
            "The tax is void. 12 F.2d 80, reversed.\nJUSTICE VALE delivered the opinion of the Court. It is so.",
            "reversed",
        ),
    ]);
    let dissent =
        read(&format!("Cases Cited By Vale J. Applied: {{A}}. By Kent J. (dissenting) Overruled: {{B}}. {reasons}")).1;
    let said = Vec::from_iter(dissent.mentions.iter().map(|it| (it.treatment, it.voice)));
    assert_eq!(said, [(Treatment::Applied, Voice::Reporter), (Treatment::Criticized, Voice::Dissent)]);
}

#[test]
fn the_outcome_is_read_in_each_countrys_words() {
    const ENGLISH: &str = "Neutral Citation Number: [2021] EWCA Civ 9001\n\n1. ";
    for (text, expected) in [
        ("We hold that it was error, and therefore reverse and remand.", "reversed"),
        ("We will affirm if any ground supports the order. The judgment is vacated.", "reversed"),
        ("We affirm the conviction. We reverse the sentence.", "mixed"),
        ("We reverse the Court of Appeals and affirm the district court.", "reversed"),
        ("Judgment of Circuit Court of Appeals affirmed.", "affirmed"),
        ("The appeal is dismissed as untimely.", "dismissed"),
        ("The trial court dismissed the bill, and its decree was affirmed. The motion is denied.", ""),
        ("We reject all other arguments and affirm.", "affirmed"),
        ("We will reverse where the ruling is clearly erroneous. We affirm.", "affirmed"),
        ("The judgment should be reversed. Respectfully submitted, Counsel.", ""),
        (
            &format!("{ENGLISH}For the appeal to succeed, he must show an error. I would dismiss the appeal."),
            "affirmed",
        ),
        (&format!("{ENGLISH}I would allow the amendment but dismiss the appeal."), "affirmed"),
        ("He argues that the judgment should be reversed.", ""),
        (&format!("{ENGLISH}If my Lords agree, I would allow the appeal."), "reversed"),
        (&format!("{ENGLISH}I would dismiss the appeal, and allow the cross-appeal."), "affirmed"),
        (&format!("{ENGLISH}The appeal is allowed in part."), "mixed"),
        (&format!("{ENGLISH}The appeal is dismissed as moot."), "dismissed"),
    ] {
        assert_eq!(read(text).1.outcome.map_or("", |outcome| outcome.0.as_str()), expected, "{text}");
    }
}

#[test]
fn the_decision_below_may_be_cited_in_the_header_or_the_text() {
    let (header, end) = ("Neutral Citation Number: [2021] EWCA Civ 9001\n", "\n\n2. I would allow the appeal.");
    assert_labels(&[
        (
            &format!("{header}ON APPEAL FROM THE HIGH COURT\n[2020] EWHC 9002 (Ch)\n\n1. It is about rent.{end}"),
            "reversed",
        ),
        (
            &format!("{header}\n1. This is an appeal from the order in Pell v Osserby [2020] EWHC 9100 (QB).{end}"),
            "reversed",
        ),
        (&format!("{header}\n1. The judge read Pell v Osserby [2020] EWHC 9100 (QB).{end}"), "cited"),
        ("See Holt v. Marsh, 12 F.2d 80, rev'd, 300 U.S. 5.", "cited? history"),
    ]);
}

#[test]
fn of_two_cases_with_one_name_the_numbered_one_is_overruled() {
    let text = "See Holt v. Marsh (No. 2), 213 U.S. 925, and Holt v. Marsh (No. 1), 213 U.S. 901. The Holt case (No. 2) is overruled.";
    assert_eq!(labels(text), "cited cited overruled");
    assert_eq!(cite::find(text, &Header::default())[2].antecedent, Some(0));
}

#[test]
fn prose_is_no_list_and_a_precedent_is_not_the_decision_below() {
    let (header, recent) = (
        "Doe v. Roe\nUnited States Court of Appeals\nDecided May 2, 2020\n\n",
        "Vale v. Ames, 900 F.3d 80 (9th Cir. 2019)",
    );
    assert_labels(&[
        ("The Court of Appeals, relying on {A}, reversed.\nJUSTICE VALE delivered the opinion of the Court.", "cited"),
        ("The demurrer was, on the authority of {A}, overruled.", "cited"),
        ("The objection is, therefore, overruled: see {A}.", "cited"),
        ("It is void. {A}, applied, and {B}, overruled.", "applied overruled"),
        (&format!("{header}The Ninth Circuit reviews a summary judgment de novo. {recent}. We reverse."), "cited"),
        (&format!("{header}The decision below relied on {recent}. We reverse."), "cited"),
    ]);
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_passage_of_any_text_lies_within_it(
        template in "(\\{[ABC]\\}|12 F\\.2d 80|Id\\.|Holt|We|reverse|is|overruled|[Aa]pplied|rev'd|and|By|appeal from|é|“|[(),;:.]|\n| | | ){0,24}",
    ) {
        let (text, readings) = read(&template);
        let passages = readings.mentions.iter().map(|it| &it.passage).chain(readings.outcome.iter().map(|it| &it.1));
        prop_assert!(passages.cloned().all(|passage| text.get(passage).is_some()));
    }
}
