//! However a PDF's pages are laid out and stamped, it gives the sentences that were set in it.

use crate::Desk;
use crate::samples::pdf_of_pages;

const ROWS: usize = 16;

/// Three pages of lines, each of which ends in the middle of a citation.
fn lines() -> Vec<String> {
    let line = |at: usize| {
        let word = String::from_iter([at / 26, at % 26].map(|letter| char::from(b'a' + letter as u8)));
        match at % 4 {
            0 => format!("U.S. {}, and the {word} goods were there-", 400 + at),
            1 => format!("fore lost when the {word} ship went down"),
            2 => format!("in a storm. The {word} claim is barred by"),
            _ => format!("the {word} rule of Ashgrove v. Pell, {}", 500 + at),
        }
    };
    (0..3 * ROWS).map(line).collect()
}

fn put(x: usize, y: usize, size: usize, text: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

fn baseline(row: usize) -> usize {
    700 - 24 * row
}

/// Three pages, with what `beside` draws after each row and `after` draws on each page.
fn pages(beside: impl Fn(usize) -> String, after: impl Fn(usize) -> String) -> Vec<String> {
    let row = |(row, line): (usize, &String)| put(90, baseline(row), 12, line) + &beside(row);
    let page = |(lines, page): (&[String], usize)| String::from_iter(lines.iter().enumerate().map(row)) + &after(page);
    lines().chunks(ROWS).zip(1..).map(page).collect()
}

fn nothing(_: usize) -> String {
    String::new()
}

fn text_of(pages: &[String]) -> String {
    let desk = Desk::with(&[]);
    desk.write("a.pdf", &pdf_of_pages(pages));
    desk.ok("split a.pdf").column("text").join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn expected() -> String {
    lines().join(" ").replace("- ", "")
}

#[test]
fn line_numbers_go_wherever_and_whenever_they_are_drawn() {
    let number = |x: usize, row: usize| put(x, baseline(row), 12, &(row + 1).to_string());
    let row = |(row, line): (usize, &String)| number(50, row) + &put(90, baseline(row), 12, line);
    let row_by_row = lines().chunks(ROWS).map(|lines| lines.iter().enumerate().map(row).collect()).collect();
    let column = |_| (0..ROWS).map(|row| number(50, row)).collect();
    for pages in [row_by_row, pages(nothing, column), pages(|row| number(560, row), nothing)] {
        assert_eq!(text_of(&pages), expected());
    }
}

#[test]
fn stamps_heads_and_watermarks_go() {
    let marks: [fn(usize) -> String; 5] = [
        |page| put(300, 40, 12, &page.to_string()) + &put(99, 770, 11, &format!("Case 2:19-cv-412 Page {page} of 3")),
        |page| put(90, 40, 9, &format!("ORDER ON THE MOTION - {page}")),
        |_| put(60, 500, 34, "Draft Proof"),
        |_| "BT /F 50 Tf .7 .7 -.7 .7 150 250 Tm (Not for publication) Tj ET".into(),
        |_| "BT /F 9 Tf 0 1 -1 0 30 300 Tm (United States District Court) Tj ET".into(),
    ];
    for mark in marks {
        assert_eq!(text_of(&pages(nothing, mark)), expected(), "{}", mark(1));
    }
}

#[test]
fn a_stamp_on_the_first_page_alone_parts_no_sentence() {
    let stamped =
        |stamp: String| text_of(&pages(nothing, |page| if page == 1 { stamp.clone() } else { String::new() }));
    assert_eq!(stamped(put(450, 650, 8, "FILED") + &put(450, 640, 8, "CLERK")), expected() + " FILED CLERK");
    assert_eq!(stamped(put(90, 30, 12, "Electronically Filed")), expected() + " Electronically Filed");
    assert_eq!(stamped(put(90, 760, 12, "2024 INSC 385")), "2024 INSC 385 ".to_owned() + &expected());
    let citation = "Holt v Marsh [2030] NZHC 2440";
    assert_eq!(stamped(put(90, 30, 9, citation)), format!("{citation} {}", expected()));
}

#[test]
fn columns_are_read_one_after_the_other() {
    for (count, by_rows) in [(2, false), (2, true), (3, true)] {
        let (lines, rows) = (lines(), 3 * ROWS / count);
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&at| if by_rows { at % rows } else { at });
        let page = order.iter().map(|&at| put(40 + at / rows * 180, 700 - at % rows * 11, 9, &lines[at])).collect();
        assert_eq!(text_of(&[page]), expected(), "{count} {by_rows}");
    }
}

#[test]
fn a_column_may_have_no_line_that_starts_in_lower_case() {
    let left = [
        "The first question is one of notice,",
        "and it is settled by Holt v. Pell, 556",
        "U.S. 410, where the carrier knew",
        "of the loss and waived the clause.",
    ];
    let right = [
        "The second is one of damages, as",
        "Morland v. City of Avery, 828 F.2d",
        "556, explains at some length.",
        "The judgment is therefore affirmed.",
    ];
    let row = |row: usize| put(60, 680 - 14 * row, 11, left[row]) + &put(330, 680 - 14 * row, 11, right[row]);
    assert_eq!(text_of(&[(0..4).map(row).collect()]), [left, right].concat().join(" "));
}

#[test]
fn a_caption_over_columns_keeps_its_lines() {
    let caption =
        put(150, 740, 9, "Quill v. Dorran Freight and Storage Company") + &put(150, 729, 9, "Decided May 3, 2021");
    let lines = lines();
    let row = |row: usize| put(40, 690 - 11 * row, 9, &lines[row]) + &put(240, 690 - 11 * row, 9, &lines[24 + row]);
    let desk = Desk::with(&[]);
    desk.write("a.pdf", &pdf_of_pages(&[caption + &String::from_iter((0..24).map(row))]));
    let expected = ["Quill v. Dorran Freight and Storage Company", "Decided May 3, 2021"];
    assert_eq!(desk.ok("split a.pdf").column("text")[..2], expected);
}

#[test]
fn a_table_is_read_row_by_row() {
    let rows =
        (1..=6).map(|row| (format!("The Marigold Shipping Company {row}"), format!("Counsel for the Appellant {row}")));
    let drawn = |((left, right), row): ((String, String), usize)| {
        put(60, baseline(row), 12, &left) + &put(330, baseline(row), 12, &right)
    };
    let expected: Vec<String> = rows.clone().map(|(left, right)| format!("{left} {right}")).collect();
    assert_eq!(text_of(&[rows.zip(0..).map(drawn).collect()]), expected.join(" "));
}
