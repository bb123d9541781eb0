use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{self as cite, Citation, Header, Kind, Mention};
use crate::document::Jurisdiction::{self, Au, Ca, Echr, Eu, In, Nz, Uk, Us};

fn find(text: &str, jurisdiction: Jurisdiction) -> Vec<Mention> {
    cite::find(text, &Header { jurisdiction, ..Header::default() })
}

#[track_caller]
fn assert_reads(jurisdiction: Jurisdiction, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let mentions = find(text, jurisdiction);
        let describe = |mention: &Mention| {
            let source = mention.source(&mentions);
            source.citations.iter().map(Citation::as_str).collect::<Vec<_>>().join(" = ")
        };
        let found: Vec<String> = mentions.iter().filter(|mention| mention.kind == Kind::Case).map(describe).collect();
        assert_eq!(found.join(" | "), *expected, "{text}");
    }
}

#[test]
fn indian_spellings_have_one_canonical_form() {
    for (canonical, spellings) in [
        ("(1994) 3 SCC 569", &["[1994] 3 S.C.C. 569", "1994 (3) SCC 569", "1994 SCC (3) 569"][..]),
        ("[1964] 1 SCR 332", &["(1964) 1 SCR 332", "[1964]1 S. C. R. 332", "[1964] I S.C.R. 332", "1964 SCR (1) 332"]),
        ("[1963] Supp 1 SCR 953", &["[1963] Supp. 1 S.C.R. 953", "1963 SCR Supl. (1) 953", "1963 Supp. (1) SCR 953"]),
        (
            "AIR 1967 SC 1643",
            &["A. I. R. (1967) S. C. 1643", "1967 AIR 1643", "A.I.R. 1967 Supreme Court 1643", "1967 SC 1643"],
        ),
        ("AIR 1960 Bom 296", &["A.I.R. 1960 Bombay 296", "[1960] AIR Bom. 296"]),
        ("ILR 53 All 868", &["(1931) I.L.R. 53 All. 868", "ILR 53 All. 868"]),
        ("LR 3 HL 330", &["(1868) L.R. 3 H.L. 330", "LR 3 HL 330"]),
        ("(1991) 1 JT 216", &["JT 1991 (1) SC 216", "1991 (1) JT 216"]),
        ("2022 SCC OnLine SC 1376", &["2022 SCC Online SC 1376"]),
        ("36 ITR 65", &["(1959) 36 I.T.R. 65", "36 ITR 65"]),
        ("2024 INSC 835", &["2024 INSC 835"]),
        ("[1973] INSC 91", &["[1973] INSC 91"]),
    ] {
        spellings.iter().for_each(|written| assert_reads(In, &[(&format!("See Rao v. Das, {written}."), canonical)]));
    }
}

#[test]
fn parallels_are_joined_only_where_they_can_be_one_decision() {
    assert_reads(
        In,
        &[
            (
                "Rao v. Das [[1962] INSC 145]; [[1963] 2 S.C.R. 111] = AIR 1963 SC 255",
                "[1963] 2 SCR 111 = [1962] INSC 145 = AIR 1963 SC 255",
            ),
            (
                "Rao v. Das ([1960] 2 S.C.R. 906, 909 1960 Indlaw SC 58). So Rao's case (supra).",
                "[1960] 2 SCR 906 = 1960 Indlaw SC 58 | [1960] 2 SCR 906 = 1960 Indlaw SC 58",
            ),
            ("See [1952] SCR 89; AIR 1970 SC 564; AIR 1971 SC 2.", "[1952] SCR 89 | AIR 1970 SC 564 | AIR 1971 SC 2"),
        ],
    );
    assert_reads(
        Uk,
        &[
            (
                "Pell v Orme [2015] UKSC 30 at [43], [2016] A.C. 811; [2015] EWHC 12 (admin).",
                "[2015] UKSC 30 = [2016] AC 811 | [2015] EWHC 12 (Admin)",
            ),
            ("Pell v Orme (1889) 14 App Cas 337 and (2002) 35 EHRR 1", "14 App Cas 337 | 35 EHRR 1"),
        ],
    );
    assert_reads(Nz, &[("Pell v R [2009] NZCA 61, [2010] 3 NZLR 33.", "[2009] NZCA 61 = [2010] 3 NZLR 33")]);
}

#[test]
fn the_citing_jurisdiction_settles_clashes_and_foreign_cases_are_still_found() {
    assert_reads(
        Ca,
        &[(
            "R. c. Roy, 2012 CSC 26, [2012] 2 R.C.S. 60; Roy v. Lee (1990), 70 D.L.R. (4th) 385",
            "2012 SCC 26 = [2012] 2 SCR 60 | 70 DLR (4th) 385",
        )],
    );
    assert_reads(In, &[("See 1972 SCC 26; Holt v. Marsh, 263 U.S. 41; 12 Cal. 45.", "(1972) SCC 26 | 263 U.S. 41")]);
    assert_reads(Au, &[("Pell v Orme (1990) 95 ALR 1", "95 ALR 1")]);
    assert_reads(Us, &[("Pell v. Orme, [1932] A.C. 562; see 95 A.L.R. 1 (1935).", "[1932] AC 562 | 95 A.L.R. 1")]);
}

#[test]
fn european_cases_are_read_with_their_names_before_or_after() {
    assert_reads(
        Eu,
        &[
            (
                "Joined Cases C-6/90 and C-9/90 P Rossi v Italy [1991] ECR I-5357, paragraph 3",
                "C-6/90 = C-9/90 = [1991] ECR I-5357",
            ),
            (
                "Rossi, C-41/10, EU:C:2012:18, paragraph 4, and Case 26/62; 62012CJ0131.",
                "ECLI:EU:C:2012:18 = C-41/10 | Case 26/62 | C-131/12",
            ),
            (
                "Cases 67/85 and 70/85 Kooy v Italy [1988] ECR 219; Case C-5/11P",
                "Case 67/85 = Case 70/85 = [1988] ECR 219 | C-5/11",
            ),
            ("Regulation No 1408/71 and Directive 77/388/EEC", ""),
        ],
    );
    assert_reads(
        Echr,
        &[
            (
                "See Ames v. Poland [GC], nos. 305/04 and 306/04, § 3, ECHR 2008; Law no. 12/99. See Ames, cited above, § 4.",
                "no. 305/04 = no. 306/04 | no. 305/04 = no. 306/04",
            ),
            (
                "See Ames v. Finland, 23 September 1994, § 55, Series A no. 299-A. It was so in Finland.",
                "Series A no. 299-A",
            ),
        ],
    );
    for (text, jurisdiction, name, year) in [
        ("in R (Pell Bank Limited) v Orme [2002] UKHL 2", Uk, "R (Pell Bank Limited) v Orme", 2002),
        ("Case C-5/89 Commission v Ruritania [1990] ECR I-3437", Eu, "Commission v Ruritania", 1990),
        (
            "in Ames and Vale v. the United Kingdom (dec.), no. 777/01, § 74, 13 September 2005",
            Echr,
            "Ames and Vale v. the United Kingdom",
            2005,
        ),
        (
            "in R (on the application of Pell) v Orme plc [2019] EWCA Civ 5",
            Uk,
            "R (on the application of Pell) v Orme plc",
            2019,
        ),
    ] {
        let mention = find(text, jurisdiction).remove(0);
        assert_eq!((mention.name.as_deref(), mention.year), (Some(name), Some(year)));
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "Rao", "v.", "v", "Émile", "[", "]", "(", ")", "1994", "3", "569", "SCC", "AIR", "ILR", "JT", "SC", "Supp.", "I", "EWHC", "(Ch)",
    "ECR", "Case", "C", "-", "/", "05", "62", "P", "ECLI", "EU", ":", "no.", "Series A no.", "Reports", "§", "at", "and", ",", ";",
    ".", "\n", "\u{a0}", "cited above", "supra", "62012CJ0131", "CITATION:", "In Case", "U.S.", "application",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_ordered_mentions(
        pieces in prop::collection::vec((prop::sample::select(PIECES), prop::sample::select(&["", " "][..])), 0..40),
        jurisdiction in prop::sample::select(&[Us, In, Eu, Echr][..]),
    ) {
        let text: String = pieces.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect();
        let header = Header::read(&text, &crate::document::Metadata { jurisdiction: Some(jurisdiction), ..Default::default() });
        let spans: Vec<_> = cite::find(&text, &header).into_iter().map(|mention| mention.span).collect();
        prop_assert!(spans.iter().all(|span| text.get(span.clone()).is_some()));
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}

#[test]
fn any_common_law_countrys_citations_are_read() {
    for (canonical, written) in [
        ("[2020] SGHC 12 = [2020] 2 SLR 332", "[2020] SGHC 12; [2020] 2 SLR 332"),
        ("[2009] 2 SLR(R) 332", "[2009] 2 SLR(R) 332"),
        ("[2001] IEHC 7 = [2001] 2 IR 40", "[2001] IEHC 7, [2001] 2 I.R. 40"),
        ("[2004] CSIH 3 = 2004 SC 210 = 2004 SLT 12", "[2004] CSIH 3, 2004 SC 210, 2004 S.L.T. 12"),
        (
            "[1995] ZACC 3 = 1995 (3) SA 391 = 1995 (6) BCLR 665",
            "[1995] ZACC 3; 1995 (3) SA 391 (CC); 1995 (6) BCLR 665 (CC)",
        ),
        ("[2024] EWCR 3", "[2024] EWCR 3"),
        ("[2018] EWFC B7", "[2018] EWFC B7"),
        ("44 EHRR SE4", "(2007) 44 EHRR SE4"),
        ("11 A & E 859", "(1840) 11 A. & E. 859"),
        ("[1984] 2 NSWLR 12", "[1984] 2 NSWLR 12"),
    ] {
        assert_reads(Uk, &[(&format!("See Pell v Orme {written}."), canonical)]);
    }
    assert_reads(
        In,
        &[
            (
                "So in Iyer v. State, 2023:DHC:4120, and Rao v. Das, MANU/SC/0412/2009.",
                "2023:DHC:4120 | MANU/SC/0412/2009",
            ),
            ("So in Rao v. Das [Criminal Appeal No.98 of 2021] and Civil Appeal No. 12 of 2001.", "CrlA No. 98/2021"),
        ],
    );
    assert_reads(
        Ca,
        &[("R. v. Tollis, 1994 CanLII 80 (SCC), [1994] 2 S.C.R. 311.", "[1994] 2 SCR 311 = 1994 CanLII 80")],
    );
    assert_eq!(find("It is settled by AIR 1957 SC 434 (Rao v. Das).", In)[0].name.as_deref(), Some("Rao v. Das"));
}

#[test]
fn articles_and_statutes_are_no_cases() {
    assert_reads(Uk, &[("See Vale, “A Note on Pell v Orme” (1974) 90 LQR 12 and Kent, “Tolls” [2001] JBL 33.", "")]);
    assert_reads(Ca, &[("Royal Proclamation (1763), R.S.C. 1985, c. 5; APPLICATION OF ARTICLES 41 AND 46", "")]);
}

#[test]
fn a_name_that_the_document_defines_or_points_back_with_is_a_mention() {
    assert_reads(
        Uk,
        &[
            (
                "R (Harbour Users Group) v Orme [2017] UKSC 12 (“HUG”) is in point. HUG rejects that view.",
                "[2017] UKSC 12 | [2017] UKSC 12",
            ),
            (
                "Pell v Orr [2009] NZCA 12 is older. Pell, above n 1, at [20]; Pell (n 1).",
                "[2009] NZCA 12 | [2009] NZCA 12 | [2009] NZCA 12",
            ),
        ],
    );
    assert_reads(
        Ca,
        &[(
            "Voir Roy c. Gagnard, 2016 QCCA 412. Il faut un préjudice : Roy, précité, par. 33.",
            "2016 QCCA 412 | 2016 QCCA 412",
        )],
    );
}

#[test]
fn all_of_a_loose_leaf_page_tells_one_case_from_the_next() {
    assert_reads(
        Au,
        &[
            ("Pell v Orme (1993) 6 NZCLC 68,123; Re Vale (2003) 21 NZTC 18,010.", "6 NZCLC 68123 | 21 NZTC 18010"),
            ("Pell v Orme (1999) 17 ACLC 1,234; Re Vale (1999) 17 ACLC 85,102.", "17 ACLC 1234 | 17 ACLC 85"),
            (
                "Pell v Orme (2005) ATPR ¶42-051; Re Vale [2005] ATPR 42 -070.",
                "(2005) ATPR 42-051 | (2005) ATPR 42-070",
            ),
            ("Pell v Orme (1966) 84 WN (Pt 1) (NSW) 557.", "84 WN (Pt 1) (NSW) 557"),
            ("Pell v Orme (1996) 186 CLR 404; 96 ATC 5201; 34 ATR 183.", "186 CLR 404 = 96 ATC 5201 = 34 ATR 183"),
        ],
    );
    assert_reads(
        In,
        &[("Rao v. Das, 174 (2010) DLT 279; Om v. Ali, 167 (2010) DLT 279.", "174 DLT 279 | 167 DLT 279")],
    );
}

#[test]
fn a_file_number_and_a_judge_on_a_cover_sheet_are_no_citation() {
    let mentions = find("ANN PELL v BO ORME\nVID 955 OF 2007\nVALE J\n19 JUNE 2008\nSYDNEY", Au);
    assert!(mentions.iter().all(|mention| mention.citations.is_empty()), "{mentions:?}");
}

#[test]
fn any_word_of_a_name_stands_for_the_case_before_a_pin() {
    for (name, later) in [
        ("Re Minister for Health; Ex parte Orme", "In Orme at [37] it was so."),
        ("The State (Pell) v Harbour Tribunal", "In Pell at p. 658 it was so."),
        ("Minister for Health v Pell-Orme Ltd", "In Pell-Orme at [39] it was so."),
        ("Pell Engineering Pte Ltd v Orme", "See Pell ([12] supra) at [77]."),
    ] {
        assert_reads(Au, &[(&format!("See {name} (2003) 214 CLR 1. {later}"), "214 CLR 1 | 214 CLR 1")]);
    }
    assert_reads(Au, &[("See The State (Pell) v Harbour Tribunal (2003) 214 CLR 1. We met in Pell.", "214 CLR 1")]);
}

#[test]
fn a_minister_who_was_a_party_before_keeps_the_whole_title() {
    let text = "See Pell v Minister for Health [2006] HCA 63. See Minister for Health and Ageing v Orme [2009] HCA 39.";
    assert_eq!(find(text, Au)[1].name.as_deref(), Some("Minister for Health and Ageing v Orme"));
}
