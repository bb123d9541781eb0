//! Publishers' data sets, pages and deliveries, and what other programs save. The files in `tests/downloads` are
//! invented; pyarrow, pandas and openpyxl wrote the Parquet files, frames and workbooks.

use std::path::PathBuf;

use lexgraph::document::{Document, Extent, Jurisdiction};
use lexgraph::progress::Silent;
use lexgraph::read::{self, Found};

use super::formats::{document, documents, folder, identity};
use super::samples::*;
use super::{Desk, PROJECT};

const TOLL: &str = "A toll on goods that are still in their first package is a tax on commerce, and it cannot stand.";

fn path(name: &str) -> PathBuf {
    [PROJECT, "tests", "downloads", name].iter().collect()
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

#[track_caller]
fn download(name: &str) -> Vec<Document> {
    match read::read(&[path(name).into()], None, &[], &Silent).unwrap() {
        (Found::Documents(documents), skipped) if skipped.unreadable.is_empty() => documents,
        other => panic!("{other:?}"),
    }
}

fn identities(documents: &[Document]) -> Vec<String> {
    documents.iter().map(identity).collect()
}

/// A desk with copies of the files in a download, and their names.
fn desk_with(name: &str) -> (Desk, Vec<String>) {
    let (desk, mut names) = (Desk::with(&[]), Vec::new());
    for entry in walkdir::WalkDir::new(path(name)).sort_by_file_name().into_iter().flatten() {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(path("")).unwrap().to_str().unwrap();
            desk.write(name, &bytes(name));
            names.push(name.to_owned());
        }
    }
    (desk, names)
}

#[test]
fn records_give_their_fields_whoever_published_them() {
    for (name, first) in [
        ("a2aj.jsonl", "a2aj-1|Holt v. Marsh|SCC|2004-03-02|2004 SCC 12;[2004] 1 SCR 100"),
        ("cold.jsonl", "1|Holt v. Marsh|Supreme Court of the United States|1994-05-02|512 U.S. 201"),
        ("oalc-courts.jsonl", "n:0|||2019-03-02|Holt v Marsh [2019] NSWDC 12"),
        ("kanoon-json", "1|Hari Lal vs State Of Kerala on 24 April, 1973|Supreme Court of India|1973-04-24|"),
        ("kanoon-html", "1||Supreme Court of India||"),
        ("html-field.jsonl", "a|Holt v. Marsh||1994-05-02|512 U.S. 201"),
        ("html-null.jsonl", "a||||"),
        ("cap-feb30.jsonl", "1|Holt v. Marsh|Supreme Court|1886-02|12 Kan. 201"),
        ("old-dates.xlsx", "a|||1803-02-24|"),
    ] {
        let found = download(name);
        assert_eq!(identity(&found[0]), first, "{name}");
        assert!(found[0].text.contains(TOLL) && !found[0].text.contains('<'), "{name}: {}", found[0].text);
    }
    let jurisdiction = |name| download(name)[0].metadata.jurisdiction;
    let jurisdictions = ["a2aj.jsonl", "oalc-courts.jsonl", "kanoon-json"].map(jurisdiction);
    assert_eq!(jurisdictions, [Jurisdiction::Ca, Jurisdiction::Au, Jurisdiction::In].map(Some));
    assert_eq!(download("docs.xlsm")[0].metadata.citations, ["367 U.S. 643"]);
    assert!(download("pile.jsonl.xz")[0].text.starts_with("We follow Holt"));
    assert_eq!(identities(&download("pandas-default.json")), ["a||||", "b||||"]);
}

#[test]
fn a_record_falls_back_on_its_other_fields() {
    for (record, expected) in [
        (
            r#"{"unofficial_text_en": null, "unofficial_text_fr": "Rejeté.", "name_fr": "Roy c. Gagnon", "citation_fr": "2004 CSC 1"}"#,
            "a|Roy c. Gagnon|||2004 CSC 1",
        ),
        (
            r#"{"text": "No.", "citation": "Holt v Marsh; Re Lyle [2019] HCA 1; 9 CLR 1"}"#,
            "a||||Holt v Marsh; Re Lyle [2019] HCA 1;9 CLR 1",
        ),
        (
            r#"{"text": "No.", "type": "primary_legislation", "citation": "Tolls Act 1901 (Cth)"}"#,
            "a|Tolls Act 1901 (Cth)|||",
        ),
    ] {
        assert_eq!(identity(&document("a.json", record)), expected);
    }
}

#[test]
fn parquet_gives_nested_opinions_in_every_compression_and_from_an_archive() {
    let packed = documents(&[("a.zip", &zip(&[("cold.parquet", &bytes("cold.parquet"))]))]);
    for found in [download("cold.parquet"), packed] {
        let holt = "Holt v. Marsh|Supreme Court|1894-05-02|152 U.S. 201;14 S. Ct. 9";
        assert_eq!(identities(&found), [format!("1|{holt}"), format!("2|{holt}"), "12|Kent v. Lyle||1999|".into()]);
        assert_eq!((&*found[1].text, found[1].metadata.extent), ("It is not.", Extent::Dissent));
        let decisions = [0, 1, 2].map(|place| found[place].metadata.decision.as_ref().unwrap());
        assert!(decisions[0] == decisions[1] && decisions[1] != decisions[2]);
    }
    assert_eq!(download("parquet-folder").len(), 3);
    let (desk, _) = desk_with("cold.parquet");
    desk.ok("add c.lexgraph cold.parquet");
    desk.ok("export cold.parquet -o edges.parquet");
    for source in ["c.lexgraph", "edges.parquet"] {
        assert_eq!(desk.ok(&format!("export {source}")).column("source"), ["12"], "{source}");
    }
}

#[test]
fn a_frame_is_the_same_however_pandas_saved_it() {
    for name in ["columns.json", "index.json", "split.json", "table.json", "records.json", "frame.parquet"] {
        let found = download(&format!("pandas/{name}"));
        assert_eq!(identities(&found), ["a|||1954-05-17|", "b|||1994-05-02|"], "{name}");
        assert_eq!(found[1].text, "So it is.");
    }
    let edges = Desk::with(&[("e.json", r#"{"source": {"0": "a", "1": "b"}, "target": {"0": "b", "1": "c"}}"#)]);
    assert_eq!(edges.ok("export e.json").column("target"), ["b", "c"]);
}

#[test]
fn further_sheets_are_read_or_named() {
    assert_eq!(identities(&download("sheets.xlsx")), ["a||||", "b||||"]);
    let (desk, _) = desk_with("sheets.xlsx");
    for line in ["export sheets.xlsx", "add c.lexgraph sheets.xlsx"] {
        let warnings = desk.ok(line).err;
        assert!(warnings.contains("the sheet \"Judges\" is not read") && !warnings.contains("Cover"), "{warnings}");
    }
}

#[test]
fn a_bad_date_costs_only_itself_and_a_warning() {
    assert_eq!(identities(&download("bad-date.csv")), ["a|||1961-06-19|", "b||||"]);
    let (desk, _) = desk_with("bad-date.csv");
    desk.write("edges.txt", b"a b\nb c");
    for line in ["export bad-date.csv", "add c.lexgraph bad-date.csv", "rank edges.txt --nodes bad-date.csv"] {
        assert!(desk.ok(line).err.contains("bad-date.csv: \"unknown\" is not a date"), "{line}");
    }
}

#[test]
fn ids_that_look_alike_are_one() {
    let (desk, _) = desk_with("nbsp-ids.csv");
    assert_eq!(desk.ok("export nbsp-ids.csv").column("target"), ["367 U.S. 643"; 3]);
}

#[test]
fn a_volume_gives_each_case_once_from_a_folder_or_any_archive() {
    let (desk, names) = desk_with("cap-volume");
    let mut files: Vec<(&str, Vec<u8>)> = names.iter().map(|name| (&**name, bytes(name))).collect();
    files.push((
        "cap-volume/metadata/CasesMetadata.json",
        br#"[{"id": 1, "name": "Holt v. Marsh", "court": {}}]"#.into(),
    ));
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
    let tar = tar(&files);
    let archives = [
        ("a.zip", zip(&files)),
        ("a.tgz", gzip(&tar)),
        ("a.tar.bz2", bzip2(&tar)),
        ("a.tar.zst", zstd::encode_all(&tar[..], 1).unwrap()),
        ("a.tar", tar),
    ];
    archives.iter().for_each(|(name, bytes)| desk.write(name, bytes));
    for source in archives.iter().map(|(name, _)| *name).chain(["cap-volume"]) {
        assert_eq!(desk.ok(&format!("rank {source}")).column("id"), ["1", "2"], "{source}");
        for _ in 0..2 {
            desk.ok(&format!("add {source}.lexgraph {source}"));
            assert_eq!(desk.ok(&format!("rank {source}.lexgraph")).column("id"), ["1", "2"], "{source}");
        }
    }
    assert_eq!(download("cap-volume/html").len(), 2);
    assert_eq!(documents(&[("html/a.html", b"<p>Mine."), ("json/a.json", b"{}")]).len(), 1);
    let text = &download("cap-footnote.html")[0].text;
    assert!(text.contains("512 U.S. 20[1] and we so hold.[2] The wharf *11 fee"), "{text}");
}

#[test]
fn a_tar_archive_that_is_cut_short_is_named_and_its_whole_members_stand() {
    let whole = tar(&[("a.txt", b"See 1 U.S. 1."), ("b.txt", &b"See 2 U.S. 2. ".repeat(99))]);
    for length in [1024, 1100, 2000] {
        let desk = folder(&[("a.tar", &whole[..length])]);
        for line in ["export a.tar", "add c.lexgraph a.tar"] {
            let outcome = desk.run(line);
            assert!(outcome.code == 3 && outcome.err.contains("a.tar: it is damaged or cut short"), "{}", outcome.err);
        }
        assert_eq!(desk.ok("export c.lexgraph").column("target"), ["1 U.S. 1"]);
    }
}

#[test]
fn courtlisteners_dockets_and_courts_give_the_court_in_any_order() {
    let holt = |court| format!("1|Holt v. Marsh|{court}|1994-05-02|512 U.S. 201");
    let found = download("cl-folder");
    assert_eq!((found.len(), identity(&found[0])), (2, holt("scotus")));
    let scanned = download("cl-xml-scan");
    assert_eq!((identity(&scanned[0]), &scanned[1].text[..9]), (holt(""), "We follow"));
    let (desk, mut names) = desk_with("cl-folder");
    desk.write("cl-folder/courts.csv", b"id,citation_string,full_name\nscotus,SCOTUS,The Highest Court\n");
    names.push("cl-folder/courts.csv".into());
    for name in names.iter().filter(|name| !name.contains("parentheticals")) {
        desk.ok(&format!("add c.lexgraph {name}"));
    }
    for source in ["cl-folder", "c.lexgraph"] {
        assert_eq!(desk.ok(&format!("export {source} --format json")).out.matches("The Highest Court").count(), 2);
    }
    let approximate = documents(&[
        ("a.csv", b"id,plain_text,cluster_id\n1,No.,3\n"),
        ("b.csv", b"id,date_filed,date_filed_is_approximate,case_name,docket_id\n3,1901-07-01,t,A v. B,4\n"),
    ]);
    assert_eq!(identities(&approximate), ["1|A v. B||1901|"]);
    let (desk, _) = desk_with("cl-opinions-cited.json");
    assert!(desk.ok("export cl-opinions-cited.json").out.contains("\n2,1,cited,3"));
}

#[test]
fn a_pages_navigation_is_no_text() {
    let bailii = &download("bailii")[0].text;
    assert!(
        bailii.starts_with("Cite as: [2005] EWCA Civ 9001, [2005] 1 WLR 9100\n\nNeutral Citation Number"),
        "{bailii}"
    );
    assert!(bailii.ends_with(&format!("Respondent\n\n1. {TOLL}")), "{bailii}");
    assert!(
        download("austlii")[0].text.starts_with("Holt v Marsh [1992] HCA 99; (1992) 175 CLR 900 (3 June 1992)\n\nHIGH")
    );
    for (page, text) in [
        (
            "You are here: A &gt;&gt; B<p>[Help]<p>Held.<p>[Omitted]<hr>BAILII: <a>Copyright Policy</a> | Feedback<br>URL: x",
            "Held.\n\n[Omitted]",
        ),
        (
            "<div>Menu</div><article class='a the-document'><article>Held.</article>So.</article>Cited by",
            "Held.\n\nSo.",
        ),
        (
            "Search<div class=judgments><div class=covers><div>Cites</div> 4</div><div class=docsource_main>Court</div>Held.</div>Sign in",
            "Court\n\nHeld.",
        ),
        ("<div class=judgments>Others</div>Held.", "Others\n\nHeld."),
    ] {
        assert_eq!(document("a.html", page).text, text);
    }
}

#[test]
fn rtf_keeps_its_footnotes_and_drops_what_is_not_seen() {
    for name in ["a.rtf", "a.doc", "a.txt"] {
        assert_eq!(document(name, RTF).text, "Café v. Marsh\n\nSee 5 U.S. 201[1] and § 4.[2]\n\n[1] But see 6 U.S. 1.");
    }
}

#[test]
fn an_rtf_text_box_is_read_once() {
    let rtf = r"{\rtf1 Above.\par{\shp{\*\shpinst\shpleft0{\sp{\sn shapeType}{\sv 202}}{\shptxt See 5 U.S. 201.\par}}
{\shprslt{\*\do\dptxbx{\dptxbxtext See 5 U.S. 201.\par}}}}Below \\deleted.\par}";
    assert_eq!(document("a.rtf", rtf).text, "Above.\n\nSee 5 U.S. 201.\n\nBelow \\deleted.");
}

#[test]
fn a_delivery_is_cut_into_its_documents_each_with_its_footnotes() {
    let rtf = r"{\rtf1 Date and Time: now\par Job Number: 7\par Documents (2)\par 1. Holt v. Marsh\par 2. Kent v. Lyle\par
Holt v. Marsh\par Void.{\super\chftn}{\footnote{\super\chftn} So.}\par \trowd End of Document\cell \'a9 A publisher\cell\row
Kent v. Lyle\par {\b End of} Document\par}";
    let texts = |name, bytes: &[u8]| Vec::from_iter(documents(&[(name, bytes)]).into_iter().map(|found| found.text));
    assert_eq!(texts("a.rtf", rtf.as_bytes()), ["Holt v. Marsh\n\nVoid.[1]\n\n[1] So.", "Kent v. Lyle"]);
    let body = WORD_BODY
        .replace("<w:p/>", "<w:p><w:r><w:t>End of Document</w:t></w:r></w:p><w:p><w:r><w:t>Next.</w:t></w:r></w:p>");
    assert_eq!(texts("a.docm", &docx(body.as_bytes())), ["1. It is void.[1]\n\n[1] 5 U.S. 201.", "Next."]);
}

#[test]
fn what_a_word_document_embeds_is_its_text() {
    let expected = "The parties rely on the following.\n\nThe claim fails. See Ashgrove v. Pell, 556 U.S. 410 (2009).";
    assert_eq!(download("altchunk.docx")[0].text, expected);
    let mail = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html; charset=utf-8\n\
                Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9 lo=\nst.</p>\n--b--\n";
    for chunk in [mail, r"{\rtf1 Caf\'e9 lost.}", "Café lost."] {
        let file = zip(&[
            ("word/document.xml", br#"<w:document><w:body><w:altChunk r:id="c"/></w:body></w:document>"#),
            (
                "word/_rels/document.xml.rels",
                br#"<Relationships><Relationship Id="c" Target="/word/a.dat"/></Relationships>"#,
            ),
            ("word/a.dat", chunk.as_bytes()),
        ]);
        assert_eq!(document("a.docx", file).text, "Café lost.");
    }
    assert_eq!(document("a.mhtml", mail).text, "Café lost.");
}

#[test]
fn text_is_utf8_or_as_declared_or_as_windows_saves_it() {
    for (name, words) in
        [("latin1-declared.xml", "£4,500"), ("latin1-pound.html", "£4,500"), ("latin1-sections.html", "§§ 1983")]
    {
        assert!(download(name)[0].text.contains(words), "{name}");
    }
    for (name, bytes, text) in [
        ("a.txt", &b"It owes \xa34 under \xa7\xa7 1\x962, \x93so\x94."[..], "It owes £4 under §§ 1–2, “so”."),
        ("a.html", b"<META charset = 'windows-1250'>\xa3\xf3d\x9f", "Łódź"),
        ("a.xml", b"<?xml version='1.0' encoding='ISO-8859-2'?><a>\xa3\xf3d\xbc</a>", "Łódź"),
        ("a.html", "<meta charset=iso-8859-1>Łódź".as_bytes(), "Łódź"),
    ] {
        assert_eq!(document(name, bytes).text, text);
    }
    let desk = folder(&[
        ("in/a.txt", &[TOLL.as_bytes(), b" It was so held at \xa3\xf3d\x9f."].concat()),
        ("in/b.txt", "The court at Łódź was right.".as_bytes()),
        ("wide.txt", &Vec::from_iter("The court did not err.".bytes().flat_map(|byte| [byte, 0]))),
    ]);
    desk.ok("add c.lexgraph in");
    desk.ok("add c.lexgraph in --encoding cp1250");
    for source in ["in --encoding cp1250", "c.lexgraph"] {
        assert_eq!(
            desk.ok(&format!("split {source}")).column("text"),
            [TOLL, "It was so held at Łódź.", "The court at Łódź was right."]
        );
    }
    assert_eq!(desk.ok("split wide.txt --encoding utf-16le").column("text"), ["The court did not err."]);
    assert_eq!(desk.run("split in --encoding runic").code, 2);
}
