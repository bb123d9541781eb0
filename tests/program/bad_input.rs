use super::Desk;

const OPINION: &str = "The tax is void. See Holt v. Marsh, 512 U.S. 201 (1994).";

#[test]
fn each_fault_has_its_message_and_status() {
    let desk = Desk::with(&[
        ("a.txt", OPINION),
        ("edges.txt", "a b\nb c"),
        ("short.txt", "a b\nb c\nd"),
        ("negative.csv", "source,target,weight\na,b,1\nb,c,-1"),
        ("index.csv", "id,court\nholt,ohio"),
        ("pairs.csv", "a,b\nb,nobody"),
        ("empty/.hidden", ""),
    ]);
    for (line, code, message) in [
        ("rank missing", 1, "missing: no such file or folder"),
        ("rank `top`.txt", 1, "`top`.txt: no such file or folder"),
        ("similar edges.txt --to `top`", 1, "no node is called \"`top`\""),
        ("rank empty", 1, "no documents in empty"),
        ("rank short.txt", 1, "short.txt, line 3: the target is missing"),
        ("rank negative.csv", 1, "negative.csv, line 3: the weight -1 is negative"),
        ("rank index.csv", 1, "without the headings source and target"),
        ("similar edges.txt --pairs pairs.csv", 1, "pairs.csv, line 2: no node is called \"nobody\""),
        ("similar fixtures --to \"Map v. Ohia\"", 1, "mapp-v-ohio  Mapp v. Ohio (1961)"),
        ("similar fixtures --to Illinois", 1, "fits 2 cases"),
        ("export a.txt --network terms", 1, "lower --min-shared"),
        ("rank a.txt --by fame", 2, "possible values: degree"),
        ("links missing --sheet s.csv --candidates 99", 2, "--candidates must be from 1 to 20"),
        ("embed edges.txt --p 0", 2, "--p must be"),
        ("rank a.txt edges.txt", 2, "a.txt is a document and edges.txt is an edge list"),
        ("cites edges.txt", 2, "cites needs documents"),
        ("rank edges.txt --layer loved", 2, "no layer \"loved\""),
        ("rank a.txt -o out.xlsx", 2, "out.xlsx: the extension names no format"),
        ("export negative.csv -o negative.csv", 2, "would replace the input"),
    ] {
        let outcome = desk.run(line);
        assert!(outcome.err.contains(message), "{line}: {}", outcome.err);
        assert_eq!((outcome.code, &*outcome.out), (code, ""), "{line}");
    }
}

#[test]
fn an_unreadable_file_is_named_and_does_not_stop_its_folder() {
    let desk = Desk::with(&[
        ("in/a.txt", OPINION),
        ("in/b.json", "{\"html\": \"<p>cut"),
        ("in/c.pdf", "%PDF"),
        ("in/d.txt", "a\0b"),
    ]);
    let outcome = desk.run("export in");
    assert_eq!((outcome.code, outcome.column("target")), (3, vec!["512 U.S. 201".to_owned()]));
    for fault in ["b.json: bad JSON", "c.pdf: it is not a PDF", "d.txt: it holds zero bytes"] {
        assert!(outcome.err.contains(fault), "{}", outcome.err);
    }
}

#[test]
fn a_report_inside_its_source_is_passed_over_the_next_time() {
    let desk = Desk::with(&[("in/a.txt", OPINION)]);
    desk.ok("report in -o in/out");
    let first = desk.read("in/out/nodes.csv");
    assert!(desk.ok("report in -o in/out").err.contains("Passed over 6 files"));
    assert_eq!(desk.read("in/out/nodes.csv"), first);
}

#[test]
fn documents_without_citations_give_empty_results() {
    let desk = Desk::with(&[("a.txt", "Nothing at all is cited in this short text.")]);
    desk.ok("report a.txt -o out");
    assert_eq!(desk.ok("export a.txt").out, "source,target,layer,weight\n");
    assert_eq!(desk.ok("embed a.txt --dimensions 2").out, "id,d0,d1\na,0.0,0.0\n");
    assert!(desk.ok("similar a.txt --to a").column("id").is_empty());
}
