use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::clean;

fn assert_cleans(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(clean(*source).as_str(), *expected, "{source:?}");
    }
}

fn assert_kept(source: &str) {
    assert_eq!(clean(source).as_str(), source);
}

#[test]
fn characters_get_one_spelling() {
    assert_cleans(&[
        ("socie\u{301}te\u{ad}\u{301} a\u{300} \u{212b}", "société à Å"),
        ("Griﬃn ﬂed the ſtate （Ａ）", "Griffin fled the state (A)"),
        ("\u{feff}over\u{ad}rules 338 \u{200b}U.S.\u{2060} 25\u{200e}", "overrules 338 U.S. 25"),
        ("338\u{2007}U.S.\u{a0}25\tand\u{3000}so\u{16}on", "338 U.S. 25 and so on"),
        ("a\r\nb\rc\u{b}d\u{85}e\u{2028}f\u{2029}g\n\n\u{c}h", "a\nb\nc\nd\ne\nf\n\ng\nh"),
        ("\u{93}Held\u{94}\u{97}at 4\u{96}5\u{81}", "“Held”—at 4–5 "),
        ("C\u{2011}41/10, Rule 12b\u{ad}2", "C-41/10, Rule 12b-2"),
    ]);
}

#[test]
fn what_carries_meaning_stays_and_is_not_copied() {
    let source = "512 U.S. 201³, § 4 ¶ 2, 2½%, № 5, 1º — “so” ‘so’ … 4–5 ™\n\n  Άρθρο 3 ©".to_owned();
    let (expected, place) = (source.clone(), source.as_ptr());
    let text = clean(source);
    assert_eq!((text.as_str(), text.as_ptr()), (&*expected, place));
}

#[test]
fn a_broken_word_is_joined_as_the_text_spells_it_elsewhere() {
    assert_cleans(&[
        ("We over-\n  rule the con\u{ad}\r\nsti\u{2010}\n\ntution.", "We overrule the constitution."),
        ("A third-\nparty claim. Third-party claims fail.", "A third-party claim. Third-party claims fail."),
        ("By e-\nmail", "By e-mail"),
        ("ASH-\nGROVE v. PELL\nAshgrove sued.", "ASHGROVE v. PELL\nAshgrove sued."),
        ("Smith-\nJones sued. Smith-Jones lost.", "Smith-Jones sued. Smith-Jones lost."),
    ]);
    for source in
        ["at 418-\n19", "It is as follows-\nThe tax", "It requires-\na) notice", "-iv-\n\nand so", "Ex. P-\n25."]
    {
        assert_kept(source);
    }
}

/// Wrapped lines of which no two are alike.
fn prose(lines: std::ops::Range<usize>) -> Vec<String> {
    let word = |line: usize| String::from_iter([line / 26, line % 26].map(|letter| char::from(b'a' + letter as u8)));
    lines.map(|line| format!("the carrier says that the {} goods were badly packed and", word(line))).collect()
}

fn numbered(lines: &[String], line: impl Fn(usize, &str) -> String) -> String {
    lines.iter().zip(1..).map(|(text, number)| line(number, text)).collect()
}

#[test]
fn line_numbers_go_however_they_were_extracted() {
    let lines = prose(0..28);
    let layouts: [fn(usize, &str) -> String; 5] = [
        |number, text| format!("{number:2}   {text}\n"),
        |number, text| format!("{number}\t{text}\r\n\r\n"),
        |number, text| format!("{number}\n{text}\n"),
        |number, text| if number % 5 == 0 { format!("{number} {text}\n") } else { format!("{text}\n") },
        |number, text| {
            format!(
                "{}{text}\n",
                if number == 9 { numbered(&prose(0..28), |n, _| format!("{n}\n\n")) } else { String::new() }
            )
        },
    ];
    for layout in layouts {
        assert_eq!(clean(numbered(&lines, layout)).trim_end(), lines.join("\n"));
    }
}

#[test]
fn a_caption_page_is_numbered_as_the_others_are_and_a_word_is_joined_across_a_number() {
    let caption = ["SUPERIOR COURT", "Quill v. Dorran", "No. 12", "", "ORDER", "We over-"].map(String::from);
    let mut body = prose(0..6);
    body[0] = "rule it, 556".into();
    let page = |lines: &[String]| numbered(lines, |number, text| format!("{number} {text}\n"));
    let source = format!("{}ORDER - 1\n{}ORDER - 2\n", page(&caption), page(&body));
    let expected = format!("SUPERIOR COURT\nQuill v. Dorran\nNo. 12\nORDER\nWe over{}", body.join("\n"));
    assert_eq!(clean(source).as_str(), expected);
}

#[test]
fn a_short_last_page_loses_its_numbers_too() {
    let page = |lines| numbered(&prose(lines), |number, text| format!("{number} {text}\n"));
    assert_eq!(clean(page(0..28) + &page(28..30)).trim_end(), prose(0..30).join("\n"));
}

#[test]
fn numbered_paragraphs_notes_items_and_rows_stay() {
    let layouts: [fn(usize, &str) -> String; 9] = [
        |number, text| format!("{number} Then {text} so on.\n\n"),
        |number, text| format!("{number} Then {text}\n{text} so on.\n"),
        |number, text| format!("{number}\n\nThen {} so on.\n\n", text.repeat(9)),
        |number, _| format!("{number} see Holt v. Marsh, 512 U.S. 201, at page 20{number}.\n"),
        |number, text| format!("{number} {text} lost; and\n"),
        |number, _| format!("{number} apples 40\n"),
        |number, _| format!("{number} to {number}.9 degrees of gravity ........ $0.{number}\n"),
        |number, text| format!("{}\n{number}\n", text.repeat(1 + number % 5)),
        |number, text| format!("Article {number}\n\nThen {} so on.\n\n", text.repeat(9)),
    ];
    for layout in layouts {
        assert_kept(&numbered(&prose(0..28), layout));
    }
}

/// Four pages, each as `page` prints it, and the text that they hold.
fn printed(page: impl Fn(usize, &str) -> String) -> (String, String) {
    let pages: Vec<String> = (0..4).map(|page| prose(page * 12..page * 12 + 12).join("\n")).collect();
    (numbered(&pages, page), pages.join("\n"))
}

#[test]
fn stamps_and_page_numbers_go_with_or_without_form_feeds() {
    let layouts: [fn(usize, &str) -> String; 6] = [
        |page, text| {
            format!("Case 2:19-cv-412 Document 31 Filed 05/03/21 Page {page} of 4\n\n{text}\n\n  {page}\n\n\x0c")
        },
        |page, text| format!("Case: 19-1234  Page: {page}  Date Filed: 05/03/2021\n{text}\n"),
        |page, text| format!("{text}\n\n{page}\n\nSource: ACME INC, 8-K, 1/2/2020\n\n"),
        |page, text| format!("{text}\n\n- {page} -\n\n"),
        |page, text| format!("{text}\n\nOrder on the motion to dismiss - {page}\n\n"),
        |page, text| format!("{text}\n{}\n\x0c", 410 + page),
    ];
    for layout in layouts {
        let (source, text) = printed(layout);
        assert_eq!(clean(source).trim_end(), text);
    }
}

#[test]
fn a_watermark_goes_from_the_middle_of_each_page() {
    let (source, text) = printed(|page, text| {
        let mut lines: Vec<&str> = text.lines().collect();
        lines.insert(4 + page, "\nDRAFT COPY\n");
        lines.join("\n") + "\n\x0c"
    });
    assert_eq!(clean(source).trim_end(), text);
}

#[test]
fn one_page_break_is_enough_for_a_stamp() {
    let source =
        "Ashgrove v. Pell, 556\n\n   1\n\x0cCase 2:19-cv-412 Document 31 Filed 05/03/21 Page 2 of 3\n\nU.S. 410.";
    assert_cleans(&[
        (source, "Ashgrove v. Pell, 556\nU.S. 410."),
        ("Pell,\n556\n\x0cU.S. 410", "Pell,\n556\nU.S. 410"),
    ]);
}

#[test]
fn a_running_head_stays_once_where_it_is_the_header() {
    let head = "Holt v Marsh [2030] NZHC 2440 [17 September 2030]";
    let (source, text) = printed(|_, text| format!("{head}\n\n{text}\n\x0c"));
    assert_eq!(clean(source).trim_end(), format!("{head}\n\n{text}\n").trim_end());
    let (source, _) = printed(|_, text| format!("{text}\n\n{head}\n\x0c"));
    assert_eq!(clean(source).matches(head).count(), 1);
}

#[test]
fn what_only_happens_to_stand_at_a_page_break_stays() {
    let (source, _) = printed(|page, text| format!("SCHEDULE {page}\n\n{text}\n\n{page} Id. at 5.\n\x0c"));
    assert_eq!(clean(&source).trim_end(), source.replace('\x0c', "").trim_end());
}

/// The `columns` side by side, each `width` characters wide.
fn side_by_side(columns: &[&[String]], width: usize) -> String {
    let cell = |column: &[String], row: usize| format!("{:width$}", column.get(row).map_or("", String::as_str));
    let row = |row| String::from_iter(columns.iter().map(|column| cell(column, row))).trim_end().to_owned() + "\n";
    (0..columns[0].len()).map(row).collect()
}

#[test]
fn columns_are_read_one_after_the_other() {
    let mut lines = prose(0..30);
    lines[3] = "société’s goods, as it says in Ashgrove v. Pell, 556".into();
    for (rows, width) in [(15, 60), (20, 59), (10, 64)] {
        let title = "The heading of this judgment runs from one margin of the page to the other margin";
        let source = format!("{title}\n{}\nEnd\n", side_by_side(&Vec::from_iter(lines.chunks(rows)), width));
        for source in [source.replace('\n', "\r\n"), source] {
            let text = clean(&source);
            assert_eq!(text.as_str(), format!("{title}\n{}\n\nEnd\n", lines.join("\n")));
            assert_eq!(text.source().as_str(), source);
            for line in &lines {
                let [here, there] =
                    [&*text, &*source].map(|text| text.find(line).map(|at| at..at + line.len()).unwrap());
                assert_eq!((text.to_source(&here), text.to_clean(&there)), (there.clone(), here.clone()));
                assert_eq!(text.blanked(std::slice::from_ref(&(0..title.len()))).to_source(&here), there);
            }
            let places = Vec::from_iter(text.char_indices().map(|(at, _)| at).chain([text.len()]));
            for span in places.windows(70).map(|places| places[0]..places[69]) {
                let written = text.source().get(&span).to_owned();
                assert!(text[span].split_whitespace().all(|word| written.contains(word)));
            }
        }
    }
}

#[test]
fn tables_captions_and_translations_stay_side_by_side() {
    let cells = |lines| {
        let cell = |lines: &[String]| {
            [format!("Then {}", lines[0]), lines[1].clone(), lines[2].clone() + " so.", String::new()]
        };
        Vec::from_iter(prose(lines).chunks(3).flat_map(cell))
    };
    let terms = Vec::from_iter((0..12).map(|row| format!("Term {row}")));
    let parties = Vec::from_iter((0..12).map(|row| format!("DORRAN FREIGHT COMPANY NO. {row}, Defendant")));
    let figures = Vec::from_iter((0..12).map(|row| format!("{row},000.00     {row},500.00     {row},750.00")));
    let text = prose(0..12);
    for [left, right] in [[&cells(0..12), &cells(12..24)], [&terms, &text], [&parties, &text], [&text, &figures]] {
        assert_kept(&side_by_side(&[left, right], 68));
    }
}

#[test]
fn a_span_maps_to_all_that_it_was_made_from_and_no_more() {
    let text = clean("é\u{200b}\u{200b}Griﬃn\u{ad} v.\r\nMoy");
    let mut source = text.source();
    assert_eq!((&text[2..9], source.characters(&(2..9)), source.get(&(2..9))), ("Griffin", 3..8, "Griﬃn"));
    assert_eq!((&text[6..7], source.get(&(6..7))), ("f", "ﬃ"));
    assert_eq!((&text[13..], source.characters(&(13..16))), ("Moy", 14..17));
}

#[test]
fn blanking_moves_no_offset() {
    let text = clean("Griﬃn\r\nsaid “ﬁne”\r\nMoy");
    let blanked = text.blanked(std::slice::from_ref(&(8..23)));
    assert_eq!(blanked.as_str(), "Griffin\n           \nMoy");
    assert_eq!(blanked.source().characters(&(20..23)), text.source().characters(&(24..27)));
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", "\n", "\n\n", "\r\n", "\r", "\x0c", "\t", "\u{a0}", "\u{2029}", "\u{85}", "\u{97}", "\u{ad}", "\u{200b}", "\u{301}",
    "\u{323}", "\u{345}", "ﬃ", "e", "É", "한", "\u{1161}", "-", "-\n", "1", "2", "\n1\n\x0c", "\n\x0cPage 2 of 3\n", "over", ".",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each `@` is in a line like no other and is never removed, so its place is known on both sides without the map.
    #[test]
    fn offsets_lead_back_to_the_source(gaps in prop::collection::vec(prop::collection::vec(prop::sample::select(PIECES), 0..6), 1..20)) {
        let written = String::from_iter(gaps.iter().zip('a'..).map(|(gap, letter)| format!("{} @ {letter} ", gap.concat())));
        let text = clean(&written);
        prop_assert!(unicode_normalization::is_nfc(&text));
        prop_assert!(text.chars().all(|c| c == ' ' || c == '\n' || !c.is_whitespace() && !c.is_control()));
        let mut source = text.source();
        prop_assert_eq!(source.as_str(), &written);
        let marks = |text: &str| text.match_indices('@').map(|(at, _)| at..at + 1).collect::<Vec<_>>();
        let characters: Vec<_> = written.chars().enumerate().filter(|&(_, c)| c == '@').map(|(at, _)| at..at + 1).collect();
        prop_assert_eq!(marks(&text).iter().map(|span| source.characters(span)).collect::<Vec<_>>(), characters);
        prop_assert_eq!(marks(&written).iter().map(|span| text.to_clean(span)).collect::<Vec<_>>(), marks(&text));
    }
}
