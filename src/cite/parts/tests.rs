use super::*;
use crate::document::PartKind;

fn whole(text: &str, heading: Option<&str>) -> [Part; 1] {
    let heading = heading.map(str::to_owned);
    [Part { id: "A99".into(), kind: PartKind::Article, heading, span: 0..text.len(), body: 0, parent: None }]
}

fn written(references: Vec<Reference>) -> String {
    let address = |address: &Address| {
        address.path.join(".") + &address.last.as_ref().map_or(String::new(), |last| format!("-{last}"))
    };
    let reference = |reference: &Reference| {
        Vec::from_iter(
            reference.act.iter().map(|act| format!("[{act}]")).chain(reference.addresses.iter().map(address)),
        )
        .join(" ")
    };
    Vec::from_iter(references.iter().map(reference)).join("; ")
}

#[track_caller]
fn check(language: &str, rows: &[(&str, &str)]) {
    let grammar = Grammar::of(language.parse().unwrap()).unwrap();
    for (text, expected) in rows {
        assert_eq!(written(grammar.references(text, &whole(text, None))), *expected, "{text}");
    }
}

#[test]
fn english_lists_ranges_and_insides() {
    check(
        "en",
        &[
            ("Articles 8, 11, 25 to 39 and 42 and 43;", "A8 A11 A25-A39 A42 A43"),
            ("point (a) or (g) of Article 9(2) applies", "A9.2.a A9.2.g"),
            ("Article 58(1), (2) and (3) and the fines", "A58.1 A58.2 A58.3"),
            ("Article 5(1), first subparagraph, points (a) to (c), and Annex III", "A5.1.a-c ANNEX-III"),
            ("point (b) of the second subparagraph of Article 10a(1)", "A10a.1.b"),
            ("Article 6 and paragraph 2 of this Article", "2; A6"),
            ("Article 9(2) and point (a) of Article 6(1)", "A9.2 A6.1.a"),
            ("Under Article 33, 72 hours are allowed", "A33"),
            ("Article 7 applies, except paragraph 2 of that Article", "A7; A7.2"),
            ("section 5(2) and Schedule 1", "S5.2 ANNEX-1"),
        ],
    );
}

#[test]
fn another_acts_article_is_never_the_acts_own() {
    check(
        "en",
        &[
            ("Article 25(6) or Article 26(4) of Directive 95/46/EC", "[Directive 95/46] A25.6 A26.4"),
            ("Article 3 of this Regulation and Article 16(1) TFEU", "A3; [TFEU] A16.1"),
            (
                "Council Regulation (EC) No 45/2001, and Article 5 thereof",
                "[Regulation 45/2001]; [Regulation 45/2001] A5",
            ),
            (
                "Directive 2000/31/EC and Articles 12 to 15 of that Directive",
                "[Directive 2000/31]; [Directive 2000/31] A12-A15",
            ),
            ("Regulations (EU, Euratom) No 1/2012 and (EU) 2018/858", "[Regulation 1/2012]; [Regulation 2018/858]"),
            ("Directive 2020/1828. Annex I to that Directive", "[Directive 2020/1828]; [Directive 2020/1828] ANNEX-I"),
            ("Article 2 of the Treaty on European Union, Article 7 A of the Treaty", "[TEU] A2"),
            ("Annex I to Directive 2013/36/EU", "[Directive 2013/36] ANNEX-I"),
            ("Article 8(1) of the Charter of Fundamental Rights", "[Charter] A8.1"),
            ("Article 6 of the Berne Convention, Article 8 ECHR, section 2 of the Bees Act 1980", ""),
            ("Article 2 of the Annex to Recommendation 2003/361/EC", "[Recommendation 2003/361]"),
            ("section 3 of the Trade in Honey and Wax Act", ""),
            ("section 9 of the Bees, Wasps and Ants (Wales) Act 2007, section 4(1) of such Act", ""),
            ("section 2 of Public Law 85–536 and section 3 of the 1985 Act", ""),
            ("section 7(6) (so far as it is void) or section 8 (sums payable) of that Act", ""),
            ("section 7 (sums payable) and section 8 (but see section 9)", "S7 S8; S9"),
            ("The Bees Act 1980 is amended as follows. Section 2 yields; see section 9 of this Act", "S9"),
            ("Article 22(1) of the sixth Council Directive 77/388/EEC", "[Directive 77/388] A22.1"),
            ("by Article 5 Directive 97/66/EC;", "[Directive 97/66] A5"),
            ("In the Bees Act 1980 omit section 2, subject to section 9 of this Act", "S9"),
        ],
    );
    let (heading, grammar) = ("Amendment to Directive 2009/22/EC", Grammar::of(Language::ENGLISH).unwrap());
    let text = format!("{heading}\nIn Article 5, paragraph 2 is deleted.");
    let found = grammar.references(&text, &whole(&text, Some(heading)));
    assert_eq!(written(found), "[Directive 2009/22]; [Directive 2009/22] A5.2");
}

#[test]
fn four_more_languages_give_the_same_addresses() {
    let expected = "A6.1.a A6.1.e A15-A22; [Regulation 45/2001] A1.2; [Regulation 45/2001] A5";
    for (language, text) in [
        (
            "fr",
            "l'article 6, paragraphe 1, points a) et e), et aux articles 15 à 22; l'article 1er, paragraphe 2, du règlement (CE) no 45/2001; l'article 5 dudit règlement",
        ),
        (
            "it",
            "all'articolo 6, paragrafo 1, lettere a) ed e), e agli articoli da 15 a 22; l'articolo 1, paragrafo 2, del regolamento (CE) n. 45/2001; l'articolo 5 di tale regolamento",
        ),
        (
            "de",
            "Artikel 6 Absatz 1 Buchstaben a und e sowie den Artikeln 15 bis 22; Artikel 1 Absatz 2 Unterabsatz 3 der Verordnung (EG) Nr. 45/2001; Artikel 5 der genannten Verordnung",
        ),
        (
            "es",
            "el artículo 6, apartado 1, letras a) y e), y los artículos 15 a 22; el artículo 1, apartado 2, párrafo segundo, del Reglamento (CE) n.o 45/2001; el artículo 5 de dicho Reglamento",
        ),
    ] {
        check(language, &[(text, expected)]);
    }
    check("it", &[("gli articoli 2-septies e 2-septies-decies, comma 1", "A2f A2p.1")]);
    check(
        "de",
        &[
            ("nach Artikel 33 der Behörde gemeldet", "A33"),
            ("Artikel 70 Absatz 1 Buchstabe b und Absatz 2", "A70.1.b A70.2"),
        ],
    );
}

#[test]
fn any_run_of_these_words_is_read_without_a_panic() {
    use rand::seq::IndexedRandom;
    let words = "Article|paragraph|point|Annex|1|(2)|(a)|b)|II|to|of|and|,|that|this|the|thereof|Directive|95/46|second|(|)|.|é";
    let (words, grammar) = (Vec::from_iter(words.split('|')), Grammar::of(Language::ENGLISH).unwrap());
    let mut generator = <rand_xoshiro::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(1);
    for _ in 0..20_000 {
        let text = Vec::from_iter((0..8).map(|_| *words.choose(&mut generator).unwrap())).join(" ");
        let found = grammar.references(&text, &whole(&text, None));
        assert!(found.iter().all(|reference| reference.act.is_some() || !reference.addresses.is_empty()), "{text}");
    }
}

#[test]
fn a_definition_is_a_quoted_term_that_is_explained() {
    let terms = |text: &'static str| {
        Vec::from_iter(definitions(text, &whole(text, None)).into_iter().map(|defined| &text[defined.term]))
    };
    assert_eq!(terms("‘keeper’s hive’ means a box, and “swarm” includes a cast"), ["keeper’s hive", "swarm"]);
    assert_eq!(terms("«ruche d'élevage», toute boîte à abeilles"), ["ruche d'élevage"]);
    assert_eq!(terms("„Stock“ jeder Kasten mit Bienen"), ["Stock"]);
    assert!(terms("the word ‘hive’ is deleted").is_empty() && terms("‘Hives are red.’;").is_empty());
}
