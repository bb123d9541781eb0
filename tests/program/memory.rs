//! A source in memory gives what its file would.

use lexgraph::commands::{self, AddOptions};
use lexgraph::document::Document;
use lexgraph::progress::Silent;
use lexgraph::read::{self, Found, InputKind, Source};
use lexgraph::table::{Column, Table};

use super::store::{HOLT, KENT, query};
use super::{Desk, PROJECT};

fn table<const N: usize>(columns: [(&str, Column); N]) -> Source {
    columns.into_iter().fold(Table::default(), |table, (name, column)| table.with(name, column)).into()
}

fn documents(source: Source, columns: &[&str]) -> Vec<Document> {
    let columns = Vec::from_iter(columns.iter().map(|name| name.parse().unwrap()));
    match read::read(&[source], None, &columns, &Silent).unwrap() {
        (Found::Documents(documents), _) => documents,
        (Found::Graph(_), _) => panic!("it is a graph"),
    }
}

/// The edges in words, or the error.
fn edges(source: Source, kind: Option<InputKind>) -> String {
    let graph = match read::read(&[source], kind, &[], &Silent) {
        Ok((Found::Graph(graph), _)) => graph,
        Ok(_) => panic!("it holds documents"),
        Err(error) => return error.to_string(),
    };
    let id = |node: u32| &graph.ids[node as usize];
    let rows = graph.layers.layers().iter().flat_map(|layer| {
        layer.graph.edges().map(|(a, b, weight)| format!("{} {}>{} {weight}", layer.name, id(a), id(b)))
    });
    Vec::from_iter(rows).join(", ")
}

#[test]
fn bytes_are_read_as_the_file_of_that_name() {
    let files = std::fs::read_dir(format!("{PROJECT}/tests/downloads")).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| path.is_file()));
    assert!(files.iter().any(|path| path.extension().is_some_and(|extension| extension == "parquet")));
    for path in files {
        // No file lies at the name, so none can be read in place of the bytes.
        let absent = path.with_file_name("absent").join(path.file_name().unwrap());
        let outcome = |source| format!("{:?}", read::read(&[source], None, &[], &Silent));
        let from_bytes = outcome(Source::bytes(absent, std::fs::read(&path).unwrap()));
        assert!(from_bytes.replace("/absent", "") == outcome(Source::from(&path)), "{path:?}");
    }
}

#[test]
fn a_table_of_documents_keeps_each_text_exact() {
    let source = table([
        ("id", Column::Float(vec![7.0, 7.0, f64::NAN, 9.0])),
        ("Reasons", Column::text(["  It is\r\n\"void\". ", "So it is.", "No.", ""])),
        ("citation", Column::List(vec![vec!["1 U.S. 2".into(), "3 S. Ct. 4".into()], vec![], vec![], vec![]])),
    ]);
    let found = documents(source, &["text=Reasons"]);
    let pairs = Vec::from_iter(found.iter().map(|document| (&*document.metadata.id, &*document.text)));
    assert_eq!(pairs, [("7", "  It is\r\n\"void\". "), ("7", "So it is."), ("the table-3", "No.")]);
    assert_eq!(found[0].metadata.citations, ["1 U.S. 2", "3 S. Ct. 4"]);
}

#[test]
fn a_table_of_edges_is_known_by_its_names() {
    let (from, to) = (Column::Count(vec![1, 2, 1]), Column::Float(vec![2.0, 1e5, 2.0]));
    let weights = Column::Float(vec![0.5, 2.0, 1.0]);
    let of = |[a, b, c]: [&str; 3]| table([(a, from.clone()), (b, to.clone()), (c, weights.clone())]);
    let expected = "cited 1>2 1.5, cited 2>100000 2";
    assert_eq!(edges(of(["Citing", "Cited", "weight"]), None), expected);
    assert_eq!(edges(of(["0", "1", "2"]), None), expected);
    assert_eq!(edges(of(["a", "b", "c"]), Some(InputKind::Edges)), expected);
    assert!(edges(of(["a", "b", "c"]), None).starts_with("the table: it is a table without the headings source"));
    let named = table([("to", to), ("from", Column::text(["NA", " a,b ", "7.0"])), ("layer", Column::text(["x"; 3]))]);
    assert_eq!(edges(named, None), "x 7>2 1, x NA>2 1, x a,b>100000 1");
}

#[test]
fn a_fault_in_a_table_names_its_row() {
    let ends = [("source", Column::Count(vec![1, 2])), ("target", Column::Integer(vec![Some(2), None]))];
    assert_eq!(edges(table(ends), None), "the table, row 1: the target is missing");
    let ends = ["0", "1"].map(|name| (name, Column::Count(vec![1])));
    let negative = table([ends[0].clone(), ends[1].clone(), ("2", Column::Float(vec![-2.0]))]);
    assert!(edges(negative, None).starts_with("the table, row 0: the weight -2 is negative"));
}

#[test]
fn each_content_that_is_added_is_another_file() {
    let desk = Desk::with(&[]);
    let add = |source| {
        let options =
            AddOptions { corpus: desk.path().join("c.lexgraph"), paths: vec![source], ..AddOptions::default() };
        commands::add(&options, &Silent)
    };
    let corrected = format!("{HOLT} So ordered.");
    for source in [Source::texts([("a", HOLT)]), Source::texts([("a", &corrected)]), Source::bytes("a.txt", KENT)] {
        let (first, again) = (add(source.clone()).unwrap(), add(source).unwrap());
        assert_eq!((first.changes.added, first.changes.replaced, first.changes.moved), (1, 0, 0));
        assert_eq!((again.changes, again.unchanged_files), (Default::default(), 1));
    }
    assert_eq!(query::<String>(&desk, "SELECT id FROM documents").len(), 3);
    let refused = add(table([("source", Column::Count(vec![1])), ("target", Column::Count(vec![2]))]));
    assert_eq!(refused.unwrap_err().to_string(), "the table is an edge list, and a corpus holds documents");
}
