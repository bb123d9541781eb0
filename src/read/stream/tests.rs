use std::io::{Cursor, Write};

use super::*;
use crate::document::PublisherLink;
use crate::progress::Silent;
use crate::read::{Found, GraphInput, clusters, list, read};

const PIECE: u64 = 200;

#[derive(Default)]
struct Collector {
    kept: Vec<Records>,
    unsettled: Vec<Records>,
    dropped: usize,
    finished: Vec<usize>,
    graphs: Vec<PathBuf>,
}

impl Sink for Collector {
    fn take(&mut self, _file: usize, _path: &Path, records: Records) -> Result<()> {
        self.unsettled.push(records);
        Ok(())
    }

    fn take_graph(&mut self, path: &Path, _input: GraphInput) -> Result<()> {
        self.graphs.push(path.to_owned());
        Ok(())
    }

    fn settle(&mut self, is_kept: bool) -> Result<()> {
        let pieces = std::mem::take(&mut self.unsettled);
        if is_kept {
            self.kept.extend(pieces)
        } else {
            self.dropped += pieces.len()
        }
        Ok(())
    }

    fn finish(&mut self, file: usize) -> Result<()> {
        self.finished.push(file);
        Ok(())
    }
}

fn streamed(source: impl Into<Source>, piece: u64) -> (Collector, Skipped) {
    let (mut sink, mut skipped) = (Collector::default(), Skipped::default());
    let files = list(&[source.into()], &mut skipped).unwrap();
    let request = Request { piece: Some(piece), ..Request::default() };
    Driver::new(request, &mut sink, &mut skipped, &Silent).run(&files).unwrap();
    assert!(sink.unsettled.is_empty());
    (sink, skipped)
}

fn joined(pieces: &[Records]) -> Vec<Document> {
    let mut documents = Vec::from_iter(pieces.iter().flat_map(|piece| piece.documents.clone()));
    let clusters = Vec::from_iter(pieces.iter().flat_map(|piece| piece.clusters.clone()));
    let links = std::collections::BTreeSet::from_iter(pieces.iter().flat_map(|piece| &piece.links));
    clusters::describe(documents.iter_mut().map(|document| &mut document.metadata), &clusters);
    for Document { metadata, .. } in &mut documents {
        let outgoing = links.iter().filter(|(citing, _)| *citing == metadata.id);
        metadata.links.extend(outgoing.map(|(_, cited)| PublisherLink::Document(cited.clone())));
    }
    documents
}

/// Streams the files, after checking that at several sizes of piece this gives what reading them whole does.
fn as_read(files: &[(&str, Vec<u8>)]) -> (Collector, Skipped) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let sorted = |mut documents: Vec<Document>| {
        documents.sort_by_key(|document| document.metadata.origin.clone());
        documents
    };
    let (Found::Documents(whole), left) = read(&[folder.path().into()], None, &[], &Silent).unwrap() else {
        panic!("it is a graph")
    };
    for piece in [7, PIECE, limits::PIECE] {
        let (sink, skipped) = streamed(folder.path(), piece);
        assert_eq!(sorted(joined(&sink.kept)), sorted(whole.clone()), "{piece}");
        assert_eq!((&skipped.unreadable, &skipped.passed_over), (&left.unreadable, &left.passed_over), "{piece}");
    }
    streamed(folder.path(), PIECE)
}

fn lines(header: &str, line: impl Fn(usize) -> String) -> String {
    header.to_owned() + &(0..200).map(line).collect::<String>()
}

fn json_lines() -> String {
    lines("", |n| format!("{{\"text\": \"Café {n} lost.\"}}\n")) + "{\"text\": \"\"}"
}

fn table() -> String {
    lines("Cases\r\nname;text\r\n", |n| format!("A v. B;\"Café \"\"{n}\"\"\r\nlost.\"\r\n\r\n"))
}

fn opinions() -> String {
    lines("id,plain_text,cluster_id\n", |n| format!("{n},\"It is\nvoid.\",{n}\n"))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn tar(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut builder = ::tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = ::tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    builder.into_inner().unwrap()
}

#[test]
fn each_streamed_kind_gives_what_reading_whole_does_in_bounded_pieces() {
    let files = [
        ("a.jsonl", json_lines().into()),
        ("b.jsonl.gz", gzip(&json_lines())),
        ("c.csv", table().into()),
        ("d.csv.gz", gzip(&table().replace("\r\n", "\r"))),
        ("e.csv", opinions().into()),
        ("f.csv", lines("id,volume,reporter,page,cluster_id\n", |n| format!("{n},1,U.S.,{n},{n}\n")).into()),
        (
            "g.csv",
            (lines("id,date_filed,case_name,docket_id\n", |n| format!("{n},1994-05-02,A v. B,1\n")) + "x,never,C,1")
                .into(),
        ),
        ("h.csv", lines("depth,cited_opinion_id,citing_opinion_id\n", |n| format!("1,{},{}\n", n % 3, n / 9)).into()),
        (
            "i.json",
            br#"{"id": 3, "case_name": "C v. D", "court": "Court", "sub_opinions": [{"id": 900, "html": "Yes."}]}"#
                .into(),
        ),
        ("j.json", format!("{{\n\"text\": \"{}\"\n}}\n", "Alone. ".repeat(99)).into()),
        ("k.txt", b"It is void.".into()),
    ];
    let archives = [("all.zip", zip(&files)), ("all.tar", tar(&files))].map(|archive| (as_read(&[archive]).0, 1));
    for (sink, count) in archives.into_iter().chain([(as_read(&files).0, files.len())]) {
        assert_eq!(sink.finished, (0..count).collect::<Vec<_>>());
        assert!(sink.kept.iter().all(|piece| piece.documents.len() + piece.clusters.len() + piece.links.len() < 20));
    }
    for (name, bytes) in [("all.zip", zip(&files)), ("all.tar", tar(&files)), ("b.jsonl.gz", gzip(&json_lines()))] {
        let (Found::Documents(whole), _) = read(&[Source::bytes(name, &*bytes)], None, &[], &Silent).unwrap() else {
            panic!("it is a graph")
        };
        let in_pieces = joined(&streamed(Source::bytes(name, bytes), PIECE).0.kept);
        assert!(whole.len() == in_pieces.len() && whole.iter().all(|document| in_pieces.contains(document)), "{name}");
    }
}

#[test]
fn pieces_are_decoded_as_the_whole_file_is() {
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (sink, _) = as_read(&[
        ("a.csv", [table().replace('é', "e").as_bytes(), b"C v. D;A caf\xe9 won."].concat()),
        ("b.jsonl", utf16(json_lines())),
        ("c.csv", utf16(table())),
        ("d.jsonl", format!("\u{feff}{}", json_lines()).into()),
    ]);
    assert_eq!(sink.finished, [0, 1, 2, 3]);
}

#[test]
fn a_file_cut_short_is_dropped_and_listed() {
    for cut in [
        ("a.jsonl", (json_lines() + "\n{\"text\": \"cu").into()),
        ("a.csv", (table() + "C v. D;\"cu").into()),
        ("a.csv", (opinions() + "7,\"cu").into()),
        ("a.zip", zip(&[("a.csv", (table() + "C v. D;\"cu").into()), ("b.txt", b"So it is.".into())])),
    ] {
        let (sink, skipped) = as_read(&[cut, ("b.txt", b"It is void.".into())]);
        assert!(sink.dropped > 1);
        assert_eq!((skipped.unreadable.len(), sink.finished), (1, vec![1]));
    }
}

#[test]
fn formex_is_joined_and_finished_only_in_an_archive() {
    let formex = |root: &str, body: &str| {
        format!("<{root}><BIB.INSTANCE><DOCUMENT.REF FILE=\"a.doc.xml\"/></BIB.INSTANCE>{body}</{root}>").into_bytes()
    };
    let act = formex(
        "ACT",
        "<ENACTING.TERMS><ARTICLE><TI.ART>Article 1</TI.ART><ALINEA>It binds.</ALINEA></ARTICLE></ENACTING.TERMS>",
    );
    let annex = formex("ANNEX", "<TITLE><TI><P>ANNEX I</P></TI></TITLE><CONTENTS><P>A list.</P></CONTENTS>");
    let loose = [("a.xml", annex), ("c.xml", act)];
    let (sink, _) = as_read(&[loose[0].clone(), ("b.zip", zip(&loose)), loose[1].clone()]);
    assert_eq!((joined(&sink.kept).len(), sink.finished), (2, vec![1]));
}

#[test]
fn what_holds_no_documents_is_passed_over_or_if_named_is_a_graph() {
    let edges = [
        ("b.csv", lines("source,target\n", |n| format!("{n},1\n")).into_bytes()),
        ("c.jsonl", lines("", |n| format!("{{\"source\": {n}, \"target\": 1}}\n")).into()),
        (
            "d.json",
            (lines("{\"nodes\": [", |n| format!("{{\"id\": {n}}},\n")) + "{\"id\": NaN}], \"links\": []}").into(),
        ),
    ];
    let others = [("a.txt", b"It is void.".to_vec()), ("e.lexgraph", vec![0]), ("e.lexgraph-wal", vec![0])];
    let (sink, skipped) = as_read(&[&edges[..], &others].concat());
    assert_eq!((sink.finished, skipped.passed_over.len()), (vec![0], 4));
    assert!(skipped.passed_over[3].1.starts_with("a corpus file"));
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in edges {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assert_eq!(streamed(folder.path().join(name), PIECE).0.graphs, [folder.path().join(name)]);
    }
}
