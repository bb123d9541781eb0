use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Each mention as `form citations`, with a back reference's citations taken from its antecedent.
fn read(text: &str) -> String {
    let header = Header { citations: parse("290 U.S. 100").unwrap(), ..Header::default() };
    let mentions = find(text, &header);
    let describe = |mention: &Mention| {
        let source = mention.source(&mentions);
        let citations: Vec<&str> = source.citations.iter().map(Citation::as_str).collect();
        let kind = if mention.kind == Kind::Case { mention.form.as_str() } else { mention.kind.as_str() };
        format!("{kind} {}", citations.join(" = ")).trim().to_owned()
    };
    mentions.iter().map(describe).collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, expected)| assert_eq!(read(text), *expected, "{text}"));
}

#[test]
fn parallel_citations_are_one_mention_under_the_official_one() {
    assert_reads(&[
        ("Holt v. Marsh, 88 S. Ct. 507, 511, 389 U. S. 347 (1967).", "full 389 U.S. 347 = 88 S. Ct. 507"),
        (
            "Holt v. Marsh, 268 Mass. 443; 167 N.E. 757; 270 Mass. 9.",
            "full 268 Mass. 443 = 167 N.E. 757 | full 270 Mass. 9",
        ),
        ("Holt v. Marsh (1999) 21 Cal.4th 12, 20 [87 Cal.Rptr.2d 5].", "full 21 Cal. 4th 12 = 87 Cal. Rptr. 2d 5"),
        ("State v. Holt, 125 Ohio St.3d 40, 2010-Ohio-1017, ¶ 4.", "full 2010-Ohio-1017 = 125 Ohio St. 3d 40"),
        ("Holt v. Marsh, 41 U.S. (16 Pet.) 1 (1842).", "full 41 U.S. 1"),
    ]);
}

#[test]
fn old_and_damaged_spellings_are_read() {
    assert_reads(&[
        ("Holt v. Marsh, 4 Wheat. 316; 1 Cranch C.C. 12.", "full 17 U.S. 316 | full 1 Cranch C.C. 12"),
        ("It was affirmed. 43 Fed. (2d) 170.", "full 43 F.2d 170"),
        ("Holt v. Marsh, 290 *41 U.\nS. 12; Vale v. Ohio, 12F.3d40.", "full 290 U.S. 12 | full 12 F.3d 40"),
        ("Holt v. Marsh, 205, U.S. 183; Vale v. Ames, 12 Vermont 80.", "full 205 U.S. 183 | full 12 Vt. 80"),
        ("Holt v. Marsh, 26 Fed. Cas. No. 15,572.", "full F. Cas. No. 15572"),
        (
            "Holt v. Marsh, 9 Mo. 21; The Marigold, id. 88; Vale v. Ames, 12 id. 5.",
            "full 9 Mo. 21 | full 9 Mo. 88 | full 12 Mo. 5",
        ),
    ]);
}

#[test]
fn back_references_lead_to_their_citation() {
    let cited = "Holt v. Marsh, 300 U.S. 10 (1937); Vale v. Ames, 300 U.S. 200 (1937).";
    for (later, expected) in [
        ("See 300 U.S., at 14.", "short 300 U.S. 10"),
        ("Id., at 204.", "id 300 U.S. 200"),
        ("Id., at 14.", "other"),
        ("Holt, supra, at 12.", "supra 300 U.S. 10"),
        ("The rule in Holt is old.", "name 300 U.S. 10"),
        ("So says the Vale case.", "name 300 U.S. 200"),
        ("See Kent v. Lyle, ante, p. 49.", "short 290 U.S. 49"),
        ("See note 4, supra.", "other"),
    ] {
        assert_eq!(read(&format!("{cited} {later}")), format!("full 300 U.S. 10 | full 300 U.S. 200 | {expected}"));
    }
}

#[test]
fn a_name_is_read_across_what_stands_between_it_and_the_volume() {
    for (text, year) in [
        ("Holt v. Marsh, No. 19 Civ. 1234 (JSR), 2020 WL 333333.", 2020),
        ("Holt v. Marsh, Civ. A. No. 18-cv-01111-LHK, 2019 WL 1234567, at *3 (N.D. Cal. Mar. 18, 2019).", 2019),
        ("Holt v. Marsh, ___ U.S. ___, 134 S. Ct. 2120 (2014).", 2014),
        ("Holt v. Marsh, --- F.4th ----, 2023 WL 555555.", 2023),
        ("So in Holt v. Marsh (32 NY3d 491, 495 [2018]).", 2018),
    ] {
        let found: Vec<_> =
            find(text, &Header::default()).into_iter().map(|mention| (mention.name, mention.year)).collect();
        assert_eq!(found, [(Some("Holt v. Marsh".into()), Some(year))], "{text}");
    }
}

#[test]
fn a_documents_own_page_heads_are_no_mentions() {
    assert_reads(&[("It is\n[290 U.S. 104]\nvoid. Cite as: 290 U. S. ____ (1933) [291 U.S. 5]", "full 291 U.S. 5")]);
}

#[test]
fn history_is_its_own_mention() {
    assert_reads(&[(
        "Holt v. Marsh, 12 F.2d 80 (2d Cir. 1926), aff'd, 275 U.S. 9 (1927). Id. at 82. Holt, supra.",
        "full 12 F.2d 80 | history 275 U.S. 9 | id 12 F.2d 80 | supra 12 F.2d 80",
    )]);
}

#[test]
fn statutes_journals_and_quantities_are_not_cases() {
    assert_reads(&[
        (
            "See 42 U.S.C. § 1983; 39 Stat. 756; 40 Harv. L. Rev. 943.",
            "statute 42 U.S.C. § 1983 | statute 39 Stat. 756 | other 40 Harv. L. Rev. 943",
        ),
        ("Thence N. 80 W. 1,400 feet, on 12 May 1930 and 12 Mar. 2019, to 14 Main St. 200 men came.", ""),
    ]);
}

#[test]
fn a_number_that_nothing_supports_is_no_case() {
    assert_reads(&[("Under clause 8A.\n\n24 days pass. See 3A.1, patent 17 US 15564161, and 1935 NW 87 Avenue.", "")]);
    assert_reads(&[("Holt v. Marsh, 12 Xyz. 34. It was 13 Xyz. 5 that fell.", "full 12 Xyz 34 | full 13 Xyz 5")]);
}

#[test]
fn local_styles_are_read() {
    assert_reads(&[
        ("Holt v. State, 281 Ga. 410, 412 (2) (637 SE2d 715) (2006).", "full 281 Ga. 410 = 637 S.E.2d 715"),
        ("Holt v. Vale (2013 NY Slip Op 50021[U]).", "full 2013 NY Slip Op 50021(U)"),
        ("Holt v. Commissioner, T.C. Summary Opinion 2015-31.", "full T.C. Summary Opinion 2015-31"),
        ("Holt v. Vale, Fed. Sec. L. Rep. (CCH) ¶ 98,211 (S.D.N.Y. 1994).", "full Fed. Sec. L. Rep. (CCH) ¶ 98211"),
        ("Holt v. State, 43 Fla. L. Weekly S412 (Fla. Oct. 4, 2018).", "full 43 Fla. L. Weekly S412"),
        ("Holt v. Vale, 2015-NCCOA-12, ¶ 4.", "full 2015-NCCOA-12"),
        ("Holt v. Vale, [D.C. Pa. 1954], 122 F.Supp. 551.", "full 122 F. Supp. 551"),
    ]);
}

#[test]
fn stages_of_one_suit_and_names_with_a_pin_lead_to_their_citation() {
    let cited = "Holt v. Marsh, 300 U.S. 10 (1937), came back as Holt v. Marsh, 310 U.S. 20 (1940).";
    for (later, expected) in [
        ("So says Holt I, supra.", "supra 300 U.S. 10"),
        ("It was left alone in Holt II.", "name 310 U.S. 20"),
        ("Notice is due. Holt at 14.", "name 300 U.S. 10"),
    ] {
        assert_eq!(read(&format!("{cited} {later}")), format!("full 300 U.S. 10 | full 310 U.S. 20 | {expected}"));
    }
    assert_reads(&[(
        "Natural Waters Defense League v. Vale, 455 F.3d 210 (9th Cir. 2006) (NWDL), governs. NWDL, supra, at 214.",
        "full 455 F.3d 210 | supra 455 F.3d 210",
    )]);
}

#[test]
fn a_mention_has_its_name_pin_and_year() {
    let text = "But see Holt Mfg. Co. v. Marsh, 512 U.S. 201, 209-210 (1994) (dictum).";
    let mention = find(text, &Header::default()).remove(0);
    assert_eq!(&text[mention.span], "Holt Mfg. Co. v. Marsh, 512 U.S. 201, 209-210 (1994)");
    assert_eq!(
        (mention.name.unwrap(), mention.pin.unwrap(), mention.year),
        ("Holt Mfg. Co. v. Marsh".into(), "209-210".into(), Some(1994))
    );
}

#[test]
fn every_spelling_in_reporters_db_is_found() {
    let reporters = reporters_db::get_reporters().values().flat_map(|reporters| reporters.iter());
    let spellings = reporters.flat_map(|reporter| {
        reporter.editions.keys().chain(reporter.variations.into_iter().flat_map(|map| map.keys()))
    });
    let is_missed = |spelling: &&&str| {
        let text = format!("Holt v. Marsh, 12 {spelling} 345 (1950).");
        !find(&text, &Header::default())
            .iter()
            .any(|mention| mention.span.end == text.len() - 1 && mention.citations.len() == 1)
    };
    assert_eq!(spellings.filter(is_missed).collect::<Vec<_>>(), [&"T.C. at"], "that one is a short form");
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "Holt", "Marsh", "Émile", "v.", "Co.", "In re", "The", "case", "12", "345", "1994", "U.S.", "F.2d", "Wall.", "U.S.C.", "§",
    "¶", "Id.", "id.", "supra", "ante", "at", "p.", "No.", ",", ";", ".", "(", ")", "[", "]", "*7", "—", "___", "\n", "\n\n",
    "\u{a0}", "’", "\"", "cert. denied", "Fed. Cas.", "Decided May 2, 1994", "-", "&", "overruled", "not",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_ordered_mentions_that_no_sentence_cuts(
        pieces in prop::collection::vec((prop::sample::select(PIECES), prop::sample::select(&["", " ", " ", ", "][..])), 0..40),
    ) {
        let text: String = pieces.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect();
        let header = Header::read(&text, &Default::default());
        let spans: Vec<_> = find(&text, &header).into_iter().map(|mention| mention.span).collect();
        prop_assert!(spans.iter().all(|span| text.get(span.clone()).is_some_and(|written| !written.is_empty())));
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
        for sentence in crate::text::sentences(&text, &spans) {
            prop_assert!(!spans.iter().any(|span| span.start < sentence.end && sentence.end < text[..span.end].trim_end().len()));
        }
    }
}
