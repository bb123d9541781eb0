use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const HEAD: &str =
    "REGULATION (EU) 2099/2\nof 1 May 2099\nTHE COUNCIL,\nWhereas:\n(1) Bees matter,\nHAS ADOPTED THIS REGULATION:\n";

fn read(text: &str) -> Document {
    let mut document = Document { text: text.into(), ..Document::default() };
    recognise(&mut document);
    document
}

fn ids(text: &str) -> String {
    read(text).metadata.parts.iter().map(|part| &*part.id).collect::<Vec<_>>().join(" ")
}

fn words(text: &str, id: &str) -> String {
    let part = read(text).metadata.parts.into_iter().find(|part| part.id == id).unwrap();
    text[part.body..part.span.end].into()
}

#[test]
fn every_language_gives_the_same_ids() {
    for (article, annex, signature, [a, b]) in [
        ("Artikel #", "ANHANG I", "Geschehen zu Brüssel am 1. Mai 2099.", ["a)", "b)"]),
        ("Άρθρο #", "ΠΑΡΑΡΤΗΜΑ Ι", "Βρυξέλλες, 1 Μαΐου 2099.", ["α)", "β)"]),
        ("Член #", "ПРИЛОЖЕНИЕ I", "Съставено в Брюксел на 1 май 2099 година.", ["а)", "б)"]),
        ("#. cikk", "I. MELLÉKLET", "Kelt Brüsszelben, 2099. május 1-jén.", ["a)", "b)"]),
        ("#\u{a0}artikla", "LIITE I", "Tehty Brysselissä 1 päivänä toukokuuta 2099.", ["a)", "b)"]),
        ("#. pants", "I PIELIKUMS", "Briselē, 2099. gada 1. maijā", ["a)", "b)"]),
        ("# straipsnis", "I PRIEDAS", "Priimta Briuselyje 2099 m. gegužės 1 d.", ["a)", "b)"]),
        ("Članak #.", "PRILOG I.", "Sastavljeno u Bruxellesu 1. svibnja 2099.", ["(a)", "(b)"]),
        ("Článek #", "PŘÍLOHA I", "V Bruselu dne 1. května 2099.", ["a)", "b)"]),
        ("Artigo #.o", "ANEXO I", "Feito em Bruxelas, em 1 de maio de 2099.", ["a)", "b)"]),
        ("Airteagal #", "IARSCRÍBHINN I", "Arna dhéanamh sa Bhruiséil, 1 Bealtaine 2099.", ["(a)", "(b)"]),
    ] {
        let [one, two] = ["1", "2"].map(|number| article.replace('#', number));
        let text = format!("{HEAD}{one}\nHives\n1. These:\n{a} x;\n{b} y.\n{two}\nLast.\n{signature}\n{annex}\nList.");
        assert_eq!(ids(&text), "R1 A1 A1.1 A1.1.a A1.1.b A2 ANNEX-I", "{article}");
        assert_eq!(words(&text, "A2"), "Last.", "{article}");
    }
}

#[test]
fn quoted_articles_are_not_the_acts_own() {
    for end in ["’;", ""] {
        let text = format!(
            "{HEAD}Article 1\nIt is amended:\n(1) this is inserted:\n‘Article 7\nNew\n1. One.\nArticle 8\n1. Two.{end}\n\
             (2) Article 9 is deleted.\nArticle 2\nIt applies."
        );
        assert_eq!(ids(&text), "R1 A1 A1.1 A1.2 A2", "{end}");
    }
}

#[test]
fn what_follows_tells_the_letter_i_from_the_numeral() {
    let list: String = ('a'..='h').map(|letter| format!("({letter}) x;\n")).collect();
    let found = ids(&format!("{HEAD}Article 1\nThese:\n{list}(i) y;\n(ii) z;\n(i) w."));
    assert!(found.ends_with("A1.h A1.h.i A1.h.ii A1.i"), "{found}");
}

#[test]
fn words_after_a_list_are_the_paragraphs_and_a_second_list_gets_ids_of_its_own() {
    let text = format!(
        "{HEAD}Article 1\n1. These:\n(a) x;\n(b) y.\nAnd these:\n(a) z.\n3. Next.\nCHAPTER II\nEnd\nArticle 2\nSo."
    );
    assert_eq!(ids(&text), "R1 A1 A1.1 A1.1.a A1.1.b A1.1.a_2 A1.3 A2");
    assert_eq!([words(&text, "A1.1.b"), words(&text, "A1.3")], ["y.", "Next."]);
}

#[test]
fn tables_of_contents_and_of_correlations_hold_no_articles() {
    let text = format!(
        "{HEAD}Article 1 Scope\nArticle 2 End\nArticle 1\nScope\nBees.\nArticle 2\nEnd\nSoon.\nANNEX\nArticle 3\nGone.\nAnnex II"
    );
    assert_eq!(ids(&text), "R1 A1 A2 ANNEX");
    assert_eq!(words(&text, "A1"), "Scope\nBees.");
}

#[test]
fn wrapping_the_lines_changes_no_part() {
    let text = include_str!("../../examples/act.txt");
    let parts = |text: &str| {
        let of_part = |part: Part| (part.id, part.heading, crate::text::one_line(&text[part.span]));
        read(text).metadata.parts.into_iter().map(of_part).collect::<Vec<_>>()
    };
    assert_eq!(parts(text).len(), 15 + 12 + 23 + 15 + 1);
    for width in 60..100 {
        let mut wrapped = String::new();
        for word in text.split_inclusive([' ', '\n']) {
            if wrapped.rsplit('\n').next().unwrap().chars().count() + word.trim_end().chars().count() > width {
                wrapped.push('\n');
            }
            wrapped.push_str(word);
        }
        assert_eq!(parts(&wrapped.replace('\n', "\r\n")), parts(text), "{width}");
    }
}

#[test]
fn an_enacting_formula_that_runs_on_is_not_the_last_recitals() {
    assert_eq!(words(&format!("{}Article 1\nBees.", HEAD.replace(",\nHAS", ", HAS")), "R1"), "Bees matter,");
}

#[test]
fn a_judgment_or_a_contract_with_articles_is_no_act() {
    let articles = "Article 1\nEveryone may keep bees.\nArticle 2\nNobody may keep wasps.";
    let prose = "The parties agree on the facts, which can be stated shortly, and differ only on what the law makes of the \
        hives that stood in the orchard.";
    for head in
        ["Holt v. Marsh\nRegulation (EU) 2099/2\nIT PROVIDES:", "JUDGMENT OF THE COURT\nDirective 2099/2/EU", prose]
    {
        assert_eq!(ids(&format!("{head}\n{articles}")), "", "{head}");
    }
    assert_eq!(ids(&format!("The Bees Act\n{articles}")), "A1 A2");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn parts_nest_and_have_unique_ids_whatever_the_text(pieces in prop::collection::vec(prop::sample::select(&[
        "\n", "\n", "\n", "\n\n", " ", "\u{a0}", "Article 2", "Άρθρο 3α", "4. cikk", "ANNEX", "II", "(1)", "1.", "2.", "(a)", "β)",
        "(i)", "(ii)", "é", "Words.", ":", "‘", "’;", "(", ")", ".", "4294967295", "Article ", "Done at Ys, 2099.", "(1) OJ",
    ][..]), 0..80)) {
        let document = read(&format!("{HEAD}Article 1\nBees.\n{}", pieces.concat()));
        let parts = &document.metadata.parts;
        for (at, part) in parts.iter().enumerate() {
            prop_assert!(document.text.get(part.span.start..part.body).and(document.text.get(part.body..part.span.end)).is_some());
            prop_assert!(part.parent.is_none_or(|parent| parent < at && part.span.end <= parts[parent].span.end));
            prop_assert!(parts[..at].iter().all(|other| other.id != part.id && other.span.start <= part.span.start));
        }
    }
}

#[test]
fn an_act_in_columns_has_the_parts_that_it_has_in_one() {
    let article = |number: usize| {
        format!(
            "Article {number}\nMember States shall ensure that a carrier\nwho is bound by Article {} of this act can\n\
            claim the costs of the journey, and that\nthe claim is heard within {number}0 days by the\ncourt of the place.\n",
            number % 5 + 1
        )
    };
    let title = "COUNCIL DIRECTIVE 93/13/EEC of 5 April 1993 on carriers\nHAS ADOPTED THIS DIRECTIVE:\n\n\n";
    let body = String::from_iter((1..=5).map(article));
    let lines = Vec::from_iter(body.lines());
    let rows = String::from_iter(lines.iter().zip(&lines[15..]).map(|(left, right)| format!("{left:48}{right}\n")));
    let [one, two] = [body.trim_end(), rows.trim_end()].map(|text| {
        let mut document = Document { text: format!("{title}{text}"), ..Document::default() };
        split(&mut document);
        let (text, mut parts) = (clean(&document.text), document.metadata.parts);
        move_to_clean(&mut parts, &text);
        Vec::from_iter(parts.iter().map(|part| text[part.span.clone()].to_owned()))
    });
    assert_eq!((one.len(), one[2].trim_end()), (5, article(3).trim_end()));
    assert_eq!(one, two);
}
