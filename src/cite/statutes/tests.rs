use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::document::Jurisdiction::{Au, Ca, Echr, Eu, In, Uk, Us};

fn references(text: &str, jurisdiction: Jurisdiction) -> Vec<Reference> {
    let header = Header { jurisdiction, ..Header::default() };
    find(text, &header, &crate::cite::find(text, &header))
}

/// The provisions in `text`, with `?` for an act that cannot be told.
fn cited(text: &str, jurisdiction: Jurisdiction) -> String {
    let cited = |reference: &Reference| {
        let act = reference.act.as_ref().map_or("?".to_owned(), Act::to_string);
        reference.provision.as_ref().map_or("?".to_owned(), |provision| provision.cited_in(&act, reference.has_sign))
    };
    references(text, jurisdiction).iter().map(cited).collect::<Vec<_>>().join(" | ")
}

#[rustfmt::skip]
const PASSAGES: &[(Jurisdiction, &str, &str)] = &[
    (Us, "Under 42 U. S. C. § 1983 and 29 CFR 1630.2(g).", "42 U.S.C. § 1983 | 29 C.F.R. § 1630.2"),
    (Us, "See 20 U.S.C. §§ 6311, 6312. Id., § 6315.", "20 U.S.C. § 6311 | 20 U.S.C. § 6312 | 20 U.S.C. § 6315"),
    (Us, "See 9 U.S.C. §§ 201-03.", "9 U.S.C. § 201 | 9 U.S.C. § 202 | 9 U.S.C. § 203"),
    (Us, "So section 1331 of Title 28 of the United States Code.", "28 U.S.C. § 1331"),
    (Us, "The Fifth and Fourteenth Amendments apply.", "U.S. Const. amend. V | U.S. Const. amend. XIV"),
    (Us, "See U.S. Const. amend. XIV, § 1; U. S. Const., Art. I, § 8, cl. 3.", "U.S. Const. amend. XIV | U.S. Const. art. I, § 8"),
    (Us, "By § 8 of Article 1 of the Constitution and § 5 of the 14th Amendment.", "U.S. Const. art. I, § 8 | U.S. Const. amend. XIV"),
    (Us, "See La. Const., Art. VII, § 41.", "La. Const. art. VII"),
    (Us, "Act of July 1, 1898, c. 541, § 61, 30 Stat. 562.", "Act of July 1, 1898 § 61 | ?"),
    (Us, "Article 14 of the Constitution, and article 2 of the state constitution.", "?, art. 14 | ?, art. 2"),
    (In, "Convicted u/ss. 302 and 323 read with S. 34 I.P.C. in Appeal No. 204 of 1952.", "Indian Penal Code 1860, s. 302 | Indian Penal Code 1860, s. 323 | Indian Penal Code 1860, s. 34"),
    (In, "Under S. 302/149, Indian Penal Code.", "Indian Penal Code 1860, s. 302 | Indian Penal Code 1860, s. 149"),
    (In, "Section 498-A IPC and s. 161 Cr. P.C.", "Indian Penal Code 1860, s. 498A | Code of Criminal Procedure, s. 161"),
    (In, "Arts. 14 and 19 (1) (g) of the Constitution.", "Constitution of India, art. 14 | Constitution of India, art. 19"),
    (In, "The Fourteenth Amendment and the Constitution (First Amendment) Act, 1951, s. 3.", "Constitution (First Amendment) Act 1951, s. 3"),
    (In, "The Mines Act, 1952 (hereinafter called the Act) and the Boilers Act, 1923 differ: s. 3 of that Act, s. 2 of the Act.", "Boilers Act 1923, s. 3 | Mines Act 1952, s. 2"),
    (In, "Under the Bombay Rents, Hotel and Lodging House Rates Control Act (57 of 1947), see s. 12 of the Bombay Act.", "Bombay Rents, Hotel and Lodging House Rates Control Act 1947, s. 12"),
    (In, "The Mines Act, 1952 was changed by section 2 of the Amending Act VI of 1980.", "?, s. 2"),
    (In, "Section 3 of the Act and section 4 apply.", "?, s. 3 | ?, s. 4"),
    (In, "He paid Rs. 500 under sub-section 2 of the Court's 5 orders.", ""),
    (Uk, "Theft Act 1968, s 1(1) and section 5 of the Fraud Act 2006; ss 2 to 4 of the 1968 Act.", "Theft Act 1968, s. 1 | Fraud Act 2006, s. 5 | Theft Act 1968, s. 2 | Theft Act 1968, s. 3 | Theft Act 1968, s. 4"),
    (Uk, "Sections 1 to 900 of the Companies Act 2006.", "Companies Act 2006, s. 1 | Companies Act 2006, s. 900"),
    (Uk, "The Pension Schemes Act 1993 (“the Pensions Act”): s.46 of the Pensions Act, s.47 PSA 1993.", "Pension Schemes Act 1993, s. 46 | Pension Schemes Act 1993, s. 47"),
    (Uk, "Section 1 of the Theft Act 1968 is short. Section 1 says so. Under section 9, 12 men were tried.", "Theft Act 1968, s. 1 | Theft Act 1968, s. 1 | ?, s. 9"),
    (Uk, "So s. 1 of the Theft Act 1968 and s. 1 of the Fraud Act 2006. Section 1 is short.", "Theft Act 1968, s. 1 | Fraud Act 2006, s. 1 | ?, s. 1"),
    (Uk, "Article 8 ECHR, but article 3 of the Hague Convention and article 13 of the Convention.", "ECHR, art. 8 | Hague Convention, art. 3 | Hague Convention, art. 13"),
    (Au, "Migration Act 1958 (Cth) s 36(2), and s 65 of the Migration Act.", "Migration Act 1958 (Cth), s. 36 | Migration Act 1958 (Cth), s. 65"),
    (Ca, "Criminal Code, RSC 1985, c C-46, s 718.", "Criminal Code, s. 718"),
    (Eu, "Article 4(2) of Regulation (EC) No 1049/2001 and Article 6 of that regulation.", "Regulation 1049/2001, art. 4 | Regulation 1049/2001, art. 6"),
    (Eu, "Article 2 of Directive 95/46/EC; Article 263, fourth paragraph, TFEU; Article 88 EC.", "Directive 95/46, art. 2 | TFEU, art. 263 | EC Treaty, art. 88"),
    (Echr, "Article 6 §§ 1 and 3 (c) of the Convention, § 45, and Article 1 of Protocol No. 1.", "ECHR, art. 6 | ECHR Protocol 1, art. 1"),
    (Echr, "Holt v. Malta, no. 1/96, § 34, ECHR 2002-II; Rule 77 § 2 of the Rules of Court; ARTICLE 5 OF THE CONVENTION", "Rules of Court, r. 77 | ECHR, art. 5"),
    (Eu, "Article 107 TFEU and Regulation No 659/1999.", "TFEU, art. 107"),
    (Uk, "Directive 92/43/EEC on habitats (“the Habitats Directive”). See article 6 of the Habitats Directive.", "Directive 92/43, art. 6"),
    (Uk, "So s. 1 of the Theft Act 1968 and s. 2 of the Fraud Act 2006. Section 1 is short.", "Theft Act 1968, s. 1 | Fraud Act 2006, s. 2 | ?, s. 1"),
    (Us, "See Fla. Stat. Ann., 1944, § 909.21; Compiled Laws, 1915, § 7.", "Fla. Stat. Ann. § 909.21 | ?"),
    (Us, "By § 2 of the Revenue *153 Act of 1921.", "Revenue Act 1921 § 2"),
    (Us, "See Ill. Rev. Stat. §§ 3-1 to 3-12.", "Ill. Rev. Stat. § 3-1 | Ill. Rev. Stat. § 3-12"),
    (Echr, "Article 43 of the Civil Code and Article 106 of the Constitution.", "?, art. 43 | ?, art. 106"),
    (Eu, "See Article 7 of Regulation (EEC) No 1408/71, and Article 9 thereof. The contract and Article 2 thereof.", "Regulation 1408/71, art. 7 | Regulation 1408/71, art. 9 | ?, art. 2"),
    (Eu, "Having regard to Directive 95/46/EC, and in particular Article 6(1) thereof.", "Directive 95/46, art. 6"),
    (Us, "Under 50 U.S.C. app. § 7, 18 U.S.C. § 4, 18 U.S.C. App. § 4 and 46 App. U.S.C. § 688.", "50 U.S.C. App. § 7 | 18 U.S.C. § 4 | 18 U.S.C. App. § 4 | 46 U.S.C. App. § 688"),
    (Us, "See 42 U.S.C. § 285t–2(a); 42 U.S.C. §§ 2000e–2, 2000e–3; 9 U.S.C. §§ 9–11.", "42 U.S.C. § 285t-2 | 42 U.S.C. § 2000e-2 | 42 U.S.C. § 2000e-3 | 9 U.S.C. § 9 | 9 U.S.C. § 10 | 9 U.S.C. § 11"),
    (Us, "Under section 1985 of title 42. See Section 31136(a) of 49 U.S.C. for the rest.", "42 U.S.C. § 1985 | 49 U.S.C. § 31136"),
    (Us, "Under section 95 of Title 12 of the Oklahoma Statutes, and section 96 of Title 12.", "?, s. 95 | ?, s. 96"),
    (Us, "Rule 56(c) of the Federal Rules of Civil Procedure, Rule 10b-5 and Chapter 11 of the Bankruptcy Code.", "Federal Rules of Civil Procedure, r. 56 | ?, r. 10b-5 | Bankruptcy Code, ch. 11"),
    (Us, "Part II of this opinion, clause 4 of the lease, Schedule 2, Executive Order 9066 and the rule 30 years ago.", ""),
    (In, "Under Order 7 Rule 11 CPC, or O. VII, r. 11(d) of the Code of Civil Procedure.", "Code of Civil Procedure, O. 7, r. 11 | Code of Civil Procedure, O. 7, r. 11"),
    (In, "Under Order 39 Rules 1 and 2 CPC.", "Code of Civil Procedure, O. 39, r. 1 | Code of Civil Procedure, O. 39, r. 2"),
    (Ca, "The Born Alive Rule\n104 It is in chapter 148 of the Revised Statutes.", ""),
    (In, "Part IXA of the Constitution and the Fifth Schedule to the Constitution.", "Constitution of India, pt. 9A | Constitution of India, sch. 5"),
    (In, "P.W.s 2 and 4 prove the offence under Section - 273 of IPC.", "Indian Penal Code 1860, s. 273"),
    (Uk, "Schedule 2 to the Theft Act 1968, reg. 4 of the Working Time Regulations 1998 and Regulation 1/2003.", "Theft Act 1968, sch. 2 | Working Time Regulations 1998, reg. 4"),
];

#[test]
fn passages_give_their_known_provisions() {
    let wrong = PASSAGES.iter().map(|&(jurisdiction, text, known)| (text, cited(text, jurisdiction), known));
    let wrong: Vec<_> = wrong.filter(|(_, found, known)| found != known).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_members_of_a_list_divide_its_text() {
    let text = "Tried u/ss. 302(1) and 323 I.P.C. at once.";
    let found = references(text, In);
    assert_eq!(Vec::from_iter(found.iter().map(|it| &text[it.mention.span.clone()])), ["u/ss. 302(1)", "323 I.P.C."]);
    assert_eq!(found[0].mention.pin.as_deref(), Some("(1)"));
}

#[test]
fn the_subsections_of_a_code_are_its_pin() {
    let pins = references("See 15 U.S.C. § 78j(b)(1) (1994); 5 U.S.C. § 2 (2000).", Us)
        .into_iter()
        .map(|found| found.mention.pin);
    assert_eq!(Vec::from_iter(pins), [Some("(b)(1)".into()), None]);
}

#[test]
fn spellings_share_a_key() {
    let key = |name| Act::named(name).key();
    assert_eq!(key("Indian Income-tax Act"), key("Income Tax Act"));
    assert_eq!(key("Code of Civil Procedure"), key("Civil Procedure Code"));
    assert_ne!(key("Regulation 1/2003"), key("Regulation 12/003"));
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "section ", "ss. ", "s", "§", "§§ ", "Art. ", "u/", "1", "302", "1968", "999999", "XIV", "A", "-", "–", "/", ",", ".",
    " ", " ", "\n", "(", ")", "(1)", " of ", "the ", " and ", " to ", "Act", "Code", "Theft ", "I.P.C.", "Const.", "é", "’",
    "“", "Fifth ", "Amendment", "Regulation ", "Protocol ", "42 U.S.C. ", "Id., ", "hereinafter ", "5 U.S. 1", "\u{a0}",
    "Rule ", "Order ", "Schedule ", " thereof", "title ", "App. ", "U.S.C. ",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_ordered_spans_within_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40),
        jurisdiction in prop::sample::select(&[Us, In, Echr][..]),
    ) {
        let text = pieces.concat();
        let spans = Vec::from_iter(references(&text, jurisdiction).into_iter().map(|reference| reference.mention.span));
        prop_assert!(spans.iter().all(|span| text.get(span.clone()).is_some_and(|written| !written.is_empty())));
        prop_assert!(spans.windows(2).all(|pair| pair[0] == pair[1] || pair[0].end <= pair[1].start), "{text}: {spans:?}");
    }
}
