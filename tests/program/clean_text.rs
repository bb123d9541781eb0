//! Accidents of typesetting change no result, and offsets still count the characters of the file.

use crate::{Desk, Outcome, PROJECT, column};

const MAPP: &str = "Mapp v. Ohio\n367 U.S. 643 (1961)\n\nThe Court overrules Wolf v. Colorado, 338 U.S. 25 (1949). \
    We reaffirm Griffin v. Illinois, 351 U.S. 12 (1956). See Griffin, supra, at 13. The société agrees.\n";

const PLEADING: &str = " 1 UNITED STATES DISTRICT COURT
 2 Quill v. Dorran Freight
 3 A complaint must state a plausible claim for relief. Ashgrove v. Pell, 556
 4 U.S. 410, 418 (2009). Labels alone will not do. Tarn Corp. v. Wexley, 550 U.S.
 5 320, 331 (2007). The court accepts the facts as they are pleaded and draws all
 6 inferences in favor of the plaintiff, whose carrier says that the goods were
 7 packed badly by the shipper. Morland v. City of Avery, 828 F.2d

                                 1
\x0cCase 2:19-cv-00412-ABC Document 31 Filed 05/03/21 Page 2 of 2

556, 561 (9th Cir. 1987). The motion is denied.
JUSTICE GRAY, dissenting.
I would follow Lisle v. Garner, 203\u{a0}F.3d 1122 (9th Cir. 2000).
";

#[track_caller]
fn assert_offsets_fit(found: &Outcome, source: &str) {
    let [starts, ends] = ["start", "end"].map(|name| found.column(name).into_iter().map(|at| at.parse().unwrap()));
    let texts: Vec<String> =
        starts.zip(ends).map(|(start, end)| source.chars().take(end).skip(start).collect()).collect();
    assert!(!texts.is_empty());
    assert_eq!(texts, found.column("text"));
}

#[test]
fn odd_characters_change_nothing_but_offsets() {
    let results = |source: &str| {
        let desk = Desk::with(&[("a.txt", source)]);
        let (cites, split) = (desk.ok("cites a.txt"), desk.ok("split a.txt"));
        [&cites, &split].into_iter().for_each(|found| assert_offsets_fit(found, source));
        let found = ["target", "treatment", "form", "name", "sentence"].map(|name| cites.column(name));
        (found, split.column("stems"), desk.ok("export a.txt --format json").out)
    };
    let plain = results(MAPP);
    assert_eq!(plain.0[1][..2], ["overruled", "followed"]);
    for (from, to) in [
        ("338 ", "338\u{2007}"),
        ("338 ", "338 \u{200b}"),
        ("ffi", "ﬃ"),
        ("overrules", "over-\nrules"),
        ("overrules", "over\u{ad}rules"),
        ("é", "e\u{301}"),
        ("Ohio\n", "Ohio\u{2028}"),
        ("Ohio\n", "Ohio\u{b}"),
        ("Ohio\n", "Ohio\r"),
        ("\n", "\r\n"),
    ] {
        assert_eq!(results(&MAPP.replace(from, to)), plain, "{to:?}");
    }
}

#[test]
fn line_numbers_and_stamps_are_no_part_of_a_citation() {
    let desk = Desk::with(&[("a.txt", PLEADING)]);
    desk.ok("add a.lexgraph a.txt");
    for source in ["a.txt", "a.lexgraph"] {
        let (all, majority) =
            (desk.ok(&format!("cites {source}")), desk.ok(&format!("cites {source} --majority-only")));
        assert_eq!(all.column("authority"), ["556 U.S. 410", "550 U.S. 320", "828 F.2d 556", "203 F.3d 1122"]);
        assert_offsets_fit(&all, PLEADING);
        assert_eq!(majority.column("end"), all.column("end")[..3]);
    }
    let file = rusqlite::Connection::open(desk.path().join("a.lexgraph")).unwrap();
    let mut query = file.prepare("SELECT CAST(end_char AS TEXT) FROM mentions ORDER BY start_char").unwrap();
    let ends: Vec<String> = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    assert_eq!(ends, desk.ok("cites a.txt").column("end"));
}

#[test]
fn the_parts_of_an_act_keep_their_places() {
    let plain = std::fs::read_to_string(format!("{PROJECT}/tests/acts/bees.txt")).unwrap();
    let odd = plain.replace('\n', "\r\n").replace("fi", "ﬁ").replace("le ", "le\u{a0}\u{200b}");
    let desk = Desk::with(&[("plain/a.txt", &plain), ("odd/a.txt", &odd)]);
    desk.ok("add odd.lexgraph odd");
    let expected = desk.ok("split plain --into parts").out;
    for source in ["odd", "odd.lexgraph"] {
        let found = desk.ok(&format!("split {source} --into parts"));
        assert_offsets_fit(&found, &odd);
        ["id", "stems", "heading"].into_iter().for_each(|name| assert_eq!(found.column(name), column(&expected, name)));
    }
}

#[test]
fn a_typed_name_or_citation_is_cleaned_too() {
    let desk = Desk::with(&[("a.txt", MAPP)]);
    let expected = desk.ok("show a.txt --case Griffin").out;
    for case in ["Griﬃn", "351\u{2007}U.S.\u{200b} 12"] {
        assert_eq!(desk.ok(&format!("show a.txt --case \"{case}\"")).out, expected);
    }
}

#[test]
fn a_citation_is_followed_down_its_column() {
    let source = "\
The first question is one of notice,            The second question is one of damages.
and it is settled by Ashgrove v. Pell, 556      They are measured at the destination, as
U.S. 410, 418 (2009), where the carrier         Morland v. City of Avery, 828 F.2d
had actual knowledge of the loss and            556, 561 (9th Cir. 1987), explains, and
was held to have waived the clause.             the trial court was right to say so.
The shipper did all that it could do.           The judgment is therefore affirmed.
";
    let desk = Desk::with(&[("a.txt", source)]);
    let found = desk.ok("cites a.txt");
    assert_eq!(found.column("authority"), ["556 U.S. 410", "828 F.2d 556"]);
    [&found, &desk.ok("split a.txt")].into_iter().for_each(|found| assert_offsets_fit(found, source));
}
