//! Each format that documents come in, whole and damaged.

use lexgraph::document::{Document, Extent, Jurisdiction, PublisherLink};
use lexgraph::progress::Silent;
use lexgraph::read::{self, Found};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Desk;
use super::samples::*;

const OPINION: &str = "The tax is void. See Holt v. Marsh, 512 U.S. 201 (1994).";
const PARQUET: &[u8] = include_bytes!("../downloads/cold.parquet");
const XZ: &[u8] = include_bytes!("../downloads/pile.jsonl.xz");

pub fn folder(files: &[(&str, &[u8])]) -> Desk {
    let desk = Desk::with(&[]);
    files.iter().for_each(|(name, bytes)| desk.write(name, bytes));
    desk
}

#[track_caller]
pub fn documents(files: &[(&str, &[u8])]) -> Vec<Document> {
    match read::read(&[folder(files).path().into()], None, &[], &Silent).unwrap() {
        (Found::Documents(documents), skipped) if skipped.unreadable.is_empty() => documents,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
pub fn document(name: &str, bytes: impl AsRef<[u8]>) -> Document {
    documents(&[(name, bytes.as_ref())]).remove(0)
}

/// The id, name, court, date and citations, parted by bars.
pub fn identity(Document { metadata, .. }: &Document) -> String {
    let fields = [metadata.name.clone(), metadata.court.clone(), metadata.date.map(|date| date.to_string())];
    format!("{}|{}|{}", metadata.id, fields.map(Option::unwrap_or_default).join("|"), metadata.citations.join(";"))
}

#[test]
fn akoma_ntoso_gives_numbered_paragraphs_footnotes_and_links() {
    let judgment = document("a.xml", AKOMA_NTOSO);
    assert_eq!(judgment.text, "1. It is void[1] & bad.\n\n2. (a) Dismissed.\n\n[1] See [2018] A.C. 61.");
    assert_eq!(identity(&judgment), "a|Holt v Marsh|Court of Appeal|2020-01-21|[2020] EWCA Civ 1");
    assert_eq!(judgment.metadata.jurisdiction, Some(Jurisdiction::Uk));
    assert_eq!(judgment.metadata.links, [PublisherLink::Citation("[2018] AC 61".into())]);
}

#[test]
fn rechtspraak_links_only_to_earlier_stages() {
    let judgment = document("a.xml", RECHTSPRAAK);
    assert_eq!(judgment.text, "1 Het geding\n\nHet faalt.[4]\n\n[4] Zie boven.");
    assert_eq!(identity(&judgment), "a||Hoge Raad|2015-01-09|ECLI:NL:HR:2015:12;NJ 2015/9");
    assert_eq!(judgment.metadata.links, [PublisherLink::Citation("ECLI:NL:GHAMS:2013:7".into())]);
}

#[test]
fn australian_reports_are_read_though_ill_formed() {
    let report = document("a.xml", AUSTRALIAN);
    assert_eq!(report.text, "1 The café paid < half & left.\n\nSo ordered.");
    assert_eq!(identity(&report), "a|Café Pty Ltd v Marsh (No 2)|Federal Court of Australia|2006-08-04|[2006] FCA 9");
}

#[test]
fn other_xml_is_its_text_and_its_own_entities_are_left_alone() {
    for (xml, text) in [
        ("<body>Held\n\n31 <prem>It is\n<x>void</x>.</prem></body>", "Held\n\n31 It is void."),
        ("<d><head>Held</head><s><num>2</num><t>5&nbsp;U.S. 1<sup>3</sup></t></s></d>", "Held\n\n2 5 U.S. 1[3]"),
        (r#"<!DOCTYPE d [<!ENTITY a SYSTEM "b.txt"><!ENTITY c "&a;&a;">]><d>&a; &c; &eacute;</d>"#, "&a; &c; é"),
    ] {
        assert_eq!(documents(&[("a.xml", xml.as_bytes()), ("b.txt", b"Other words.")])[0].text, text);
    }
}

#[test]
fn each_opinion_of_the_caselaw_access_project_is_a_document() {
    let [court, dissent] = &documents(&[("a.json", CASELAW_ACCESS.as_bytes())])[..] else { panic!("not two") };
    assert_eq!(court.text, "No. 95.\n\nIt is void.\n\nDenied.");
    assert_eq!(identity(dissent), "5-2|Holt v. Marsh|Alaska District Court|1887-10|1 Alaska 1");
    assert_eq!((dissent.metadata.extent, &dissent.metadata.decision), (Extent::Dissent, &court.metadata.decision));
    assert_eq!(
        (court.metadata.links.len(), &dissent.metadata.links[0]),
        (0, &PublisherLink::Citation("11 Mass. 67".into()))
    );
}

#[test]
fn office_files_and_markdown_keep_their_footnotes() {
    assert_eq!(document("a.docx", docx(WORD_BODY.as_bytes())).text, "1. It is void.[1]\n\n[1] 5 U.S. 201.");
    let expected = "The tax is void, as this Court has held in a long line of decisions since 5 U.S. 201[3].\n\n\
                    Affirmed.\n\n[3] See 6 U.S. 1.";
    assert_eq!(document("a.pdf", pdf(PAGE)).text, expected);
    assert_eq!(document("a.PDF", [b"junk\n", &pdf(PAGE)[..]].concat()).text, expected);
    let markdown = document("a.md", MARKDOWN);
    assert_eq!(identity(&markdown), "a|Holt v. Marsh||1994-05-02|");
    assert_eq!(
        markdown.text,
        "Reasons\n\n7. The tax is void, as was held long ago in Vale v. Ohio, 5 U.S. 201[3].[1]\n\n9. Affirmed.\n\n\
         [1] See 6 U.S. 1."
    );
}

#[test]
fn a_table_of_documents_is_the_same_however_it_is_saved() {
    let clean = "id,date,text\n7,1994-05-02,\"It is \"\"void\"\", see 5 U.S. 201.\"\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("a.csv", clean.as_bytes()),
        ("a.csv", &utf16),
        ("a.csv", b"Cases;;\r\n\r\nFull Text;ID;Decided\r\n;;\r\nIt is \"void\", see 5 U.S. 201.;7.0;2 May 1994\r\n"),
        ("a.tsv", b"id\tdate\ttext\n7\t1994-05-02\tIt is \"void\", see 5 U.S. 201."),
        ("a.csv.gz", &gzip(clean.as_bytes())),
        ("a.zip", &zip(&[("in/a.csv.bz2", &bzip2(clean.as_bytes())), ("__MACOSX/._a.csv", b"\0")])),
        ("a.xlsx", &xlsx(SHEET.as_bytes())),
        ("a.jsonl", b"{\"id\": 7.0, \"date\": \"1994-05-02\", \"text\": \"It is \\\"void\\\", see 5 U.S. 201.\"}\n\n{\"text\": null}"),
    ] {
        let found = documents(&[(name, bytes)]);
        assert_eq!(found.iter().map(identity).collect::<Vec<_>>(), ["7|||1994-05-02|"], "{name}");
        assert_eq!(found[0].text, "It is \"void\", see 5 U.S. 201.", "{name}");
    }
}

#[test]
fn columns_can_be_named() {
    let desk = Desk::with(&[
        ("cases.csv", "File no,Reasons\nA,See 5 U.S. 201.\nB,\n"),
        ("wide.csv", "ref,bench,term,outcome,reasons\nA,B,C,D,It is void.\n"),
        ("links.csv", "earlier,later,n\na,b,2\n"),
        ("links.jsonl", "{\"earlier\": \"a\", \"later\": \"b\", \"n\": 2}\n"),
    ]);
    let cases = desk.ok("export cases.csv --columns \"text=reasons,id=File no\"");
    assert_eq!((cases.column("source"), cases.column("target")), (vec!["A".into()], vec!["5 U.S. 201".into()]));
    assert!(cases.err.contains("left out 1 of 2 records"), "{}", cases.err);
    for links in ["links.csv", "links.jsonl"] {
        let edges = desk.ok(&format!("export {links} --columns source=later,target=earlier,weight=n")).out;
        assert!(edges.contains("\nb,a,cited,2"), "{edges}");
    }
    assert!(desk.run("export wide.csv").err.contains("name its columns with --columns"));
    assert!(desk.run("export cases.csv --columns text=Reasons,id=Ref").err.contains("no column is headed \"Ref\""));
    assert_eq!(desk.run("export cases.csv --columns colour=Reasons").code, 2);
}

#[test]
fn results_and_stray_files_in_a_folder_are_no_documents() {
    let desk = Desk::with(&[("in/a.txt", OPINION), ("in/.DS_Store", "\0"), ("in/~$a.docx", "\0"), ("in/a.png", "\0")]);
    desk.ok("cites in -o in/cites.csv");
    desk.ok("split in --into sentences -o in/sentences.jsonl");
    assert!(desk.ok("export in").err.contains("Passed over 5 files"));
}

#[test]
fn the_citation_map_runs_from_citing_to_cited_in_every_quoting() {
    let header = "id,depth,cited_opinion_id,citing_opinion_id\n";
    for rows in ["1,2,70,80\n", "\"1\",\"2\",\"70\",\"80\"\n", "`1`,`2`,`70`,`80`\n"] {
        let map = format!("{header}{rows}");
        let desk = folder(&[("map.csv.bz2", &bzip2(map.as_bytes()))]);
        assert!(desk.ok("export map.csv.bz2").out.contains("\n80,70,cited,2"), "{rows}");
    }
    let resaved = Desk::with(&[("map.csv", "ID;Depth;Cited Opinion ID;Citing Opinion ID\n1;2;70;80")]);
    assert!(resaved.ok("export map.csv").out.contains("\n80,70,cited,2"));
}

#[test]
fn bulk_opinions_are_joined_to_their_clusters_citations_and_links() {
    for row in [
        "80,040dissent,\"It is \"\"void\"\",\nI say.\",,3",
        "`80`,`040dissent`,`It is \"void\",\nI say.`,``,`3`",
        "\"80\",\"040dissent\",\"It is \\\"void\\\",\nI say.\",\"\",\"3\"",
    ] {
        let found = documents(&[
            ("opinions.csv.bz2", &bzip2(format!("id,type,plain_text,html,cluster_id\n{row}\n").as_bytes())),
            ("clusters.csv", b"id,date_filed,case_name,docket_id\n3,1994-05-02,Holt v. Marsh,1\n4,never,Other,2\n"),
            (
                "citations.csv",
                b"id,volume,reporter,page,cluster_id\n1,512,U.S.,201,3\n2,512,U.S.,201,3\n3,1,U.S.,1,4\n",
            ),
            ("map.csv", b"id,depth,cited_opinion_id,citing_opinion_id\n1,2,70,80\n2,1,80,90\n"),
        ]);
        assert_eq!(identity(&found[0]), "80|Holt v. Marsh||1994-05-02|512 U.S. 201");
        assert_eq!(found[0].text, "It is \"void\",\nI say.");
        assert_eq!(found[0].metadata.links, [PublisherLink::Document("70".into())]);
    }
}

#[test]
fn bulk_opinions_that_a_spreadsheet_saved_keep_their_cluster() {
    for table in [
        &b"ID;Type;Plain Text;Cluster ID\r8;040dissent;A caf\xc3\xa9 lost.;3"[..],
        b"id,type,plain_text,cluster_id\n8,040dissent,A caf\xe9 lost.,3",
    ] {
        let Document { metadata, text } = document("opinions.csv", table);
        assert_eq!(
            (&*text, metadata.decision.as_deref(), metadata.extent),
            ("A café lost.", Some("3"), Extent::Dissent)
        );
    }
}

#[test]
fn a_cluster_describes_opinions_in_it_and_in_other_files() {
    let found = documents(&[
        ("a.json", br#"{"id": 8, "cluster": "/clusters/3/", "html": "No.", "opinions_cited": ["/opinions/70/"]}"#),
        (
            "b.json",
            br#"{"id": 3, "case_name": "Holt v. Marsh", "sub_opinions": ["/opinions/8/", {"id": 9, "html": "Yes."}]}"#,
        ),
    ]);
    assert_eq!(found.iter().map(identity).collect::<Vec<_>>(), ["8|Holt v. Marsh|||", "9|Holt v. Marsh|||"]);
    assert_eq!(found[0].metadata.links, [PublisherLink::Document("70".into())]);
}

#[test]
fn a_damaged_file_is_named_with_its_cause_and_costs_nothing_else() {
    let half = |bytes: &[u8]| bytes[..bytes.len() / 2].to_vec();
    let nested = (0..5).fold(OPINION.as_bytes().to_vec(), |inner, _| zip(&[("a.zip", &inner)]));
    let faults = [
        ("a.xml", AKOMA_NTOSO.replace("</akomaNtoso>", "").into_bytes(), "the file ends inside <akomaNtoso>"),
        ("b.xml", half(AUSTRALIAN), "the file ends inside <case>"),
        ("c.xml", "<a>".repeat(201).into_bytes(), "nested more than 200 deep"),
        ("d.docx", half(&docx(WORD_BODY.as_bytes())), "damaged or cut short"),
        ("e.xlsx", half(&xlsx(SHEET.as_bytes())), "damaged or cut short"),
        ("f.pdf", half(&pdf(PAGE)), "cut short"),
        ("g.pdf", pdf("0 0 9 9 re f"), "no text layer"),
        ("h.pdf", pdf("BT /Missing 9 Tf (a) Tj ET"), "it is damaged"),
        ("i.pdf", pdf("/X Do"), "nested without end"),
        ("j.txt.gz", half(&gzip(OPINION.as_bytes())), "cut short"),
        ("k.txt.bz2", half(&bzip2(OPINION.as_bytes())), "cut short"),
        ("l.zip", nested, "packed more than 4 deep"),
        ("m.jsonl", b"{\"text\": \"See 1 U.S. 1.\"}\n{\"text\": \"cu".to_vec(), "line 2"),
        ("n.csv", b"id,text\n1,See 1 U.S. 1.\n2,\"cu".to_vec(), "line 3: a quotation mark is never closed"),
        ("o.csv", b"id,plain_text,cluster_id\n1,See 1 U.S. 1.,1\n2,\"cu".to_vec(), "line 3: 2 fields under 3"),
        ("p.html.gz", gzip(&[b' '; 1 << 20]).repeat(257), "more than the limit of 256 MiB"),
        ("q.rtf", half(RTF.as_bytes()), "cut short"),
        ("r.parquet", half(PARQUET), "damaged or cut short"),
        ("s.jsonl.xz", half(XZ), "cut short"),
        ("t.txt.zst", half(&zstd::encode_all(OPINION.as_bytes(), 1).unwrap()), "cut short"),
        ("u.doc", b"\xd0\xcf\x11\xe0".to_vec(), "Word's old format"),
        ("v.xlsm", b"\xd0\xcf\x11\xe0".to_vec(), "has a password"),
        ("w.xls", Vec::new(), "save it as xlsx"),
        ("x.csv", b"i\0d\0,\0t\0e\0x\0t\0".to_vec(), "--encoding utf-16le"),
    ];
    let desk = Desk::with(&[("in/good.txt", OPINION)]);
    faults.iter().for_each(|(name, bytes, _)| desk.write(&format!("in/{name}"), bytes));
    let outcome = desk.run("export in");
    assert_eq!((outcome.code, outcome.column("target")), (3, vec!["512 U.S. 201".to_owned()]));
    for (name, _, cause) in faults {
        assert!(outcome.err.lines().any(|line| line.contains(name) && line.contains(cause)), "{name}: {}", outcome.err);
    }
    assert!(!outcome.err.contains("panicked"), "{}", outcome.err);
}

/// A sample with some stretches replaced: by noise, or by a copy of another stretch.
fn mangled(sample: &[u8], edits: &[(usize, usize, Option<u8>)]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for &(at, from, noise) in edits {
        let (at, from) = (at % bytes.len(), from % bytes.len());
        let copy = || bytes[from..bytes.len().min(from + 12)].to_vec();
        bytes.splice(at..=at, noise.map_or_else(copy, |byte| vec![byte]));
    }
    bytes
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_bytes_make_a_reader_panic_or_lose_a_sound_file(
        edits in prop::collection::vec(any::<(usize, usize, Option<u8>)>(), 1..6),
        noise in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        let mangled = |sample: &[u8]| mangled(sample, &edits);
        let files = [
            ("xml", mangled(AKOMA_NTOSO.as_bytes())),
            ("xml", mangled(RECHTSPRAAK.as_bytes())),
            ("xml", mangled(AUSTRALIAN)),
            ("html", mangled(AKOMA_NTOSO.as_bytes())),
            ("json", mangled(CASELAW_ACCESS.as_bytes())),
            ("md", mangled(MARKDOWN.as_bytes())),
            ("docx", docx(&mangled(WORD_BODY.as_bytes()))),
            ("xlsx", xlsx(&mangled(SHEET.as_bytes()))),
            ("pdf", mangled(&pdf(PAGE))),
            ("pdf", pdf(&String::from_utf8_lossy(&mangled(PAGE.as_bytes())))),
            ("zip", mangled(&zip(&[("a.txt", OPINION.as_bytes())]))),
            ("rtf", mangled(RTF.as_bytes())),
            ("parquet", mangled(PARQUET)),
            ("jsonl.xz", mangled(XZ)),
            ("tar", mangled(&tar(&[("a.txt", OPINION.as_bytes())]))),
            ("html", mangled(include_bytes!("../downloads/bailii/holt.html"))),
            ("json", mangled(include_bytes!("../downloads/pandas/split.json"))),
            ("txt.gz", mangled(&gzip(OPINION.as_bytes()))),
            ("txt.bz2", mangled(&bzip2(OPINION.as_bytes()))),
            ("csv", mangled("id,date,text\n7,1994-05-02,\"A café,\nvoid.\"\n8,,So it is.\n".as_bytes())),
            ("csv", mangled(b"id,plain_text,cluster_id\n`1`,`It is void, and so we hold.`,`1`\n")),
        ];
        let desk = Desk::with(&[("sound.txt", OPINION)]);
        for (number, (extension, bytes)) in files.iter().enumerate() {
            desk.write(&format!("{number}.{extension}"), bytes);
            desk.write(&format!("noise.{extension}"), &noise);
        }
        let (found, _) = read::read(&[desk.path().into()], None, &[], &Silent).unwrap();
        prop_assert!(matches!(found, Found::Documents(all) if all.iter().any(|document| document.text == OPINION)));
    }
}
