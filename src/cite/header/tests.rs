use super::*;

fn summary(text: &str) -> String {
    let header = Header::read(text, &Metadata::default());
    let citations: Vec<&str> = header.citations.iter().map(Citation::as_str).collect();
    let date = header.date.map(|date| date.to_string());
    let cells = [header.name, Some(citations.join("; ")), header.court, date].map(Option::unwrap_or_default);
    format!("{} | {}", cells.join(" | "), text[header.end..].trim_start().split(' ').next().unwrap())
}

#[test]
fn publishers_headers_give_name_citations_court_and_date() {
    let lawbox = "\n512 U.S. 201 (1994)\nHOLT ET AL.\nv.\nMARSH IRON CO.\nNo. 5.\nSupreme Court of United States.\n\
        Argued December 1, 2, 1993.\nDecided May 2, 1994.\nMr. Vale argued that the tax was void and so could not be laid.";
    let expected = "Holt v. Marsh Iron Co. | 512 U.S. 201 | Supreme Court of United States | 1994-05-02 | Mr.";
    assert_eq!(summary(lawbox), expected);
    assert_eq!(summary(&lawbox.replace('\n', "\r\n")), expected);
    assert_eq!(summary(&lawbox.trim().replace('\n', " ")), expected);
    assert_eq!(
        summary(
            "114 S. Ct. 9\n  512 U.S. 201\n  Ann HOLT, plaintiff in error,v.Bo MARSH.\n  May 2, 1994\n  Dismissed for want of a question."
        ),
        "Holt v. Marsh | 512 U.S. 201; 114 S. Ct. 9 |  | 1994-05-02 | Dismissed"
    );
    assert_eq!(
        summary(
            "In re Holt, 12 F.4th 88 (8th Cir. 2021)\nCourt of Appeals\nFiled: May 3rd, 2021\n\nWe affirm the order."
        ),
        "In re Holt | 12 F.4th 88 | Court of Appeals | 2021-05-03 | We"
    );
}

#[test]
fn courts_own_layouts_are_read_past_notices_rules_and_columns() {
    let slip = "(Slip Opinion)     OCTOBER TERM, 2019     1\n\nNOTE: The syllabus is not\nthe opinion. See Kent v. Lyle, 200 U. S. 321.\n\n\
        SUPREME COURT OF THE UNITED STATES\n____\nSyllabus\nHOLT v. OHIO\nNo. 18–5. Argued October 7, 2019—Decided April 20, 2020\n\
        We hold that a jury in a state court must be of one mind before it may convict anybody of a serious offence.\nCite as: 590 U. S. ____ (2020)";
    assert_eq!(summary(slip), "Holt v. Ohio | 590 U.S. ___ | Supreme Court of the United States | 2020-04-20 | We");
    let typed = "FOR PUBLICATION\nUNITED STATES COURT OF APPEALS\nFOR THE NINTH CIRCUIT\nHOLT LABS, INC.,    )   No. 17-1\n\
        Plaintiff,    )\n   D.C. No. 5\n-against-    )\nMARSH CORPORATION,    )\nDefendant.\nFiled September 9, 2019\nWe affirm it.";
    assert_eq!(
        summary(typed),
        "Holt Labs, Inc. v. Marsh Corporation |  | United States Court of Appeals for the Ninth Circuit | 2019-09-09 | We"
    );
    let database = "Holt v. Ohio\nApril 29, 2014, Argued; June 25, 2014, Decided\nReporter\n573 U.S. 373 *; 134 S. Ct. 2473 **\nWe affirm it.";
    assert_eq!(summary(database), "Holt v. Ohio | 573 U.S. 373; 134 S. Ct. 2473 |  | 2014-06-25 | We");
}

#[test]
fn other_countries_headers_are_known_by_their_words() {
    let indian = "RAO v. STATE OF BIHAR [1963] INSC 17; AIR 1963 SC 637 (10 May 1963)\nCITATOR INFO :\nR 1971 SC1132 (83)\nThe levy fails.";
    assert_eq!(summary(indian), "Rao v. State of Bihar | [1963] INSC 17; AIR 1963 SC 637 |  | 1963-05-10 | The");
    let english = "Neutral Citation Number: [2020] EWCA Civ 16\nIN THE COURT OF APPEAL\nDate: 04/02/2020\nPELL Appellant\n- and -\nORME Respondent";
    assert_eq!(summary(english), "Pell v Orme | [2020] EWCA Civ 16 | Court of Appeal | 2020-02-04 | ");
    let european =
        "CASE OF AMES v. POLAND\n(Application no. 160/90)\nSTRASBOURG\n22 September 2009\nFINAL text\n01/03/2010";
    assert_eq!(summary(european), "Ames v. Poland | no. 160/90 | European Court of Human Rights | 2009-09-22 | ");
}

#[test]
fn prose_and_lists_of_authorities_are_no_header() {
    assert_eq!(summary("Holt v. Marsh, 512 U.S. 201 (1994), held the tax void."), " |  |  |  | Holt");
    assert_eq!(summary("They rely on this.\n\nHolt v. Marsh, 512 U.S. 201\n(1994)."), " |  |  |  | They");
    assert_eq!(summary("Holt v. Marsh, 512 U.S. 201,\n209 (1994)."), " |  |  |  | Holt");
    assert_eq!(summary("Holt v. Marsh, 512 U.S. 201 (1994)."), " |  |  |  | Holt");
    assert_eq!(summary("Holt v. Marsh, 512 U.S. 201\nVale v. Ohio, 513 U.S. 9\n"), " |  |  |  | Holt");
}

#[test]
fn a_first_paragraph_that_names_the_parties_and_a_case_is_not_swallowed() {
    let text = "United States Court of Appeals, Third Circuit.\nNo. 14-1854.\nAl FLORA, Appellant v. COUNTY OF VALE.\n\
        Filed: Jan. 15, 2015.\nThe former defender, Al Flora, Appellant here, challenges an order on the ground that it was \
        made before the recent decision in Lane v. Franks came down.\nI. Background\n1\nHe worked there.";
    assert_eq!(
        summary(text),
        "Flora v. County of Vale |  | United States Court of Appeals, Third Circuit | 2015-01-15 | The"
    );
}

#[test]
fn a_header_that_is_run_into_one_line_is_cut_at_its_labels() {
    let text = format!(
        "SUPREME COURT OF CANADA Citation: R. v. Roy, 2014 SCC 26, [2014] 1 S.C.R. 575 Date: 20140411 Docket: 35339 {}",
        "Held: the appeal should be dismissed, as the judge was right in all that he did and said. ".repeat(3)
    );
    assert_eq!(
        summary(&text),
        "R. v. Roy | 2014 SCC 26; [2014] 1 SCR 575 | Supreme Court of Canada | 2014-04-11 | Held:"
    );
}

#[test]
fn key_words_and_editors_notes_do_not_end_a_header() {
    let european = "CASE OF AMES v. POLAND\n(Application no. 160/90)\nArt 8 • Respect for family life • Positive obligations • \
        Dismissal of a father’s application for the return of his infant daughter\nSTRASBOURG\n5 May 2020\nFINAL\n12/10/2020";
    assert_eq!(summary(european), "Ames v. Poland | no. 160/90 | European Court of Human Rights | 2020-05-05 | ");
    let american = "No. 6179.\n(116 P. 2d 766.)\nSee notes to 12 A. L. R. 1396.\nSTATE v. WALKER.\nDecided September 10, 1941.\nWe affirm it.";
    assert_eq!(summary(american), "State v. Walker | 116 P.2d 766 |  | 1941-09-10 | We");
}

#[test]
fn captions_become_names() {
    for (caption, name) in [
        ("HOLT, SECRETARY OF STATE, ET AL. v. MARSH IRON COMPANY.", "Holt v. Marsh Iron Company"),
        ("UNITED STATES EX REL. McHOLT v. O'MARSH, MARSHAL.[1]", "United States ex rel. McHolt v. O'Marsh"),
        ("CHICAGO, VALE & QUINCY R. CO. v. ACME, INC., ET AL.", "Chicago, Vale & Quincy R. Co. v. Acme, Inc."),
        ("Ann B. HOLT et al., plaintiffs in error, v. The STATE OF OHIO, defendant", "Holt v. State of Ohio"),
        ("HOLT v. UNITED STATES. VALE v. SAME.", "Holt v. United States"),
        ("EX PARTE HOLT.", "Ex parte Holt"),
        ("Holt v. NLRB", "Holt v. NLRB"),
        ("In the Matter of Al VALE, Debtor. ACME BANK, Plaintiff, v. Al VALE, Defendant.", "Acme Bank v. Vale"),
        ("ACME v. UNICO", "Acme v. UNICO"),
    ] {
        assert_eq!(names::shortened(caption, "It was sold by Acme to UNICO.", Jurisdiction::Us), name);
    }
}

const TEXT: &str = "\n\nThis is an appeal against the orders that were made at first instance, where the facts were \
    not in dispute and so may be stated shortly.\n\n";

#[track_caller]
fn assert_header(header: &str, closing: &str, expected: &str) {
    let found = summary(&format!("{header}{TEXT}{closing}"));
    assert_eq!(found.rsplit_once(" | ").unwrap().0, expected);
}

#[test]
fn what_is_typed_beside_a_caption_is_no_party() {
    let court = "UNITED STATES DISTRICT COURT\n";
    for caption in [
        "----------X\nANN HOLT, :\nPlaintiff, : 18-CV-1234 (AB)\n-v- : OPINION AND ORDER\nACME CORP., :\nDefendant. :\n----------X",
        "ANN HOLT, )\nPlaintiff, )\n) S222732\nv. )\n) Ct.App. 2/7 B249546\nACME CORP., )\nDefendant. )",
        "ANN HOLT,        No. 17-1\n  Plaintiff,\n                 OPINION AND ORDER\n  v.             3:17-cv-03301\nACME CORP.,\n  Defendant.",
    ] {
        let expected = "Ann Holt v. Acme Corp. |  | United States District Court | 2019-03-12";
        assert_header(&format!("{court}{caption}"), "Dated: March 12, 2019\n", expected);
        assert_header(&format!("Filed 3/12/19\n{court}{caption}"), "", expected);
    }
}

#[test]
fn indian_high_courts_name_their_parties_among_counsel_and_addresses() {
    let expected = "Ram Rao v. Union of India |  | High Court of Kerala | 2023-02-05";
    for caption in [
        "Date of decision: 05.02.2023\nRAM RAO ..... Petitioner\nThrough: Mr. A. Das, Advocate\nversus\nUNION OF INDIA ..... Respondent",
        "DATED : 05.02.2023\nPETITIONER/S:\nRAM RAO\nAGED 50 YEARS\nRESPONDENT/S:\n1 UNION OF INDIA\nJUDGMENT",
        "DATED : 05.02.2023\nPetitioner :- Ram Rao\nRespondent :- Union of India",
        "DATED : 05.02.2023\nRAM RAO S/O OM RAO ... Petitioner\nVs.\n1.Union of India,\nNew Delhi.",
        "Ram Rao vs Union of India on 5 February, 2023",
    ] {
        assert_header(&format!("IN THE HIGH COURT OF KERALA\n{caption}"), "", expected);
    }
    assert_header(
        "Bombay High Court\nRam Rao vs State on 12 March, 2004\nEquivalent citations: AIR2004BOM321, 110 (2004) DLT 55",
        "",
        "Ram Rao v. State | AIR 2004 Bom 321; 110 DLT 55 | Bombay High Court | 2004-03-12",
    );
}

#[test]
fn a_wrapped_notice_gives_neither_the_citation_nor_the_court() {
    assert_header(
        "NOTE: ANY REPORT OF THIS PROCEEDING MUST COMPLY WITH SECTIONS 11B AND\n11D OF THE FAMILY COURT ACT 1980. SEE [2019] NZHC 999.\n\
        IN THE SUPREME COURT OF NEW ZEALAND\nSC 12/2020\n[2020] NZSC 7\nBETWEEN    ANN PELL\n   Appellant\nAND   ORME LIMITED\n   \
        Respondent\nHearing: 13 June 2020\nJudgment: 28 November 2020",
        "",
        "Ann Pell v Orme Limited | [2020] NZSC 7 | Supreme Court of New Zealand | 2020-11-28",
    );
}

#[test]
fn the_day_of_decision_may_follow_the_hearing_unlabelled_or_stand_on_a_second_cover_sheet() {
    for dates in ["10 April 2020\n28 August 2020", "10 April 2020\n28 August 2020 Judgment reserved."] {
        assert_header(&format!("Tan v Lim\n[2020] SGHC 48\n{dates}"), "", "Tan v Lim | [2020] SGHC 48 |  | 2020-08-28");
    }
    assert_header(
        "FEDERAL COURT OF AUSTRALIA\nCITATION : PELL -v- ORME [2008] FCA 105",
        "DATE OF ORDER: 19 JUNE 2008\n",
        "Pell v Orme | [2008] FCA 105 | Federal Court of Australia | 2008-06-19",
    );
}
