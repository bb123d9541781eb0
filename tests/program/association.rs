//! Support, confidence and lift on co-citation edges, against values worked by hand.

use super::{Desk, ok};

const HEADER: &str = "source,target,layer,weight,support,confidence,reverse_confidence,lift";

#[test]
fn the_figures_count_citing_cases_in_the_chosen_layers() {
    let edges = "source,target,layer\np,a,x\np,b,x\nq,a,x\nq,b,x\nq,b,y\nr,a,x\ns,a,x\nt,c,y\n";
    let desk = Desk::with(&[("edges.csv", edges)]);
    let export = |options: &str| desk.ok(&format!("export edges.csv --network cocitation {options}")).out;
    assert_eq!(export(""), format!("{HEADER}\na,b,cocitation,2,0.4,0.5,1.0,1.25\n"));
    assert_eq!(export("--layer x"), format!("{HEADER}\na,b,cocitation,2,0.5,0.5,1.0,1.0\n"));
    assert_eq!(export("--unweighted"), "source,target,layer,weight\na,b,cocitation,1\n");
    desk.write("again.csv", export("").as_bytes());
    assert_eq!(desk.ok("export again.csv").column("weight"), ["2"]);
}

#[test]
fn cuts_drop_rows_and_change_no_figure() {
    let whole = ok("export fixtures --network cocitation").out;
    for cut in ["--held-only", "--around Mapp", "--min-shared 2", "--undirected --held-only --around Mapp"] {
        let part = ok(&format!("export fixtures --network cocitation {cut}")).out;
        assert!((2..whole.lines().count()).contains(&part.lines().count()), "{cut}");
        assert!(part.lines().all(|line| whole.lines().any(|own| own == line)), "{cut}");
    }
}

#[test]
fn provisions_are_cited_together_too() {
    let desk = Desk::with(&[
        ("cases/a.txt", "He sues under 42 U.S.C. § 1983 and 28 U.S.C. § 1331. Relief lies under 42 U.S.C. § 1983."),
        ("cases/b.txt", "The claim of the tenant arises under 42 U.S.C. § 1983."),
        ("cases/c.txt", "No statute bears on this dispute."),
    ]);
    let expected = format!("{HEADER}\n28 U.S.C. § 1331,42 U.S.C. § 1983,cocitation,1,0.5,1.0,0.5,1.0\n");
    assert_eq!(desk.ok("export cases --network costatutes").out, expected);
    assert_eq!(desk.ok("rank cases --network costatutes").column("kind"), ["provision"; 2]);
    assert_eq!(desk.ok("export cases --network costatutes --min-shared 2").out, format!("{HEADER}\n"));
}
