//! SVG and pages. `tests/browser` drives the pages.

use quick_xml::events::Event;

use crate::{Desk, ok};

/// The attributes and the text of each element of this name, in a well-formed SVG file.
fn elements(svg: &str, name: &str) -> Vec<(std::collections::HashMap<String, f64>, String)> {
    let (mut reader, mut found) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        let (tag, has_content) = match reader.read_event().unwrap() {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::Eof => return found,
            _ => continue,
        };
        if tag.name().as_ref() != name {
            continue;
        }
        let number = |own: quick_xml::events::attributes::Attribute| {
            Some((own.key.as_ref().to_owned(), own.value.parse().ok()?))
        };
        let content = if has_content { reader.read_to_end(tag.name()).unwrap() } else { 0..0 };
        let text = quick_xml::escape::unescape(&svg[content.start as usize..content.end as usize]).unwrap();
        found.push((tag.attributes().filter_map(|own| number(own.unwrap())).collect(), text.into_owned()));
    }
}

fn texts(svg: &str) -> Vec<String> {
    elements(svg, "text").into_iter().map(|text| text.1).collect()
}

#[test]
fn every_node_has_a_label_that_touches_no_other() {
    for options in ["", "--by-year", "--network terms --min-shared 2", "--network coupling"] {
        let svg = ok(&format!("export fixtures --format svg {options}")).out;
        let labels: Vec<_> =
            elements(&svg, "rect").into_iter().map(|own| own.0).filter(|own| own.contains_key("rx")).collect();
        let nodes = elements(&svg, "circle").into_iter().filter(|own| !own.1.is_empty()).count();
        assert!(nodes > 20 && labels.len() == nodes, "{options}: {} of {nodes}", labels.len());
        for (place, a) in labels.iter().enumerate() {
            let is_apart = |b: &std::collections::HashMap<String, f64>, start: &str, length: &str| {
                a[start] + a[length] < b[start] + 0.2 || b[start] + b[length] < a[start] + 0.2
            };
            assert!(
                labels[..place].iter().all(|b| is_apart(b, "x", "width") || is_apart(b, "y", "height")),
                "{options}"
            );
        }
    }
}

#[test]
fn a_line_of_precedent_runs_from_left_to_right_with_its_legend() {
    let svg = ok("trace fixtures --from Gideon --to Betts --format svg").out;
    let left = |name: &str| elements(&svg, "circle").into_iter().find(|own| own.1.contains(name)).unwrap().0["cx"];
    assert!(left("Betts v. Brady (1942)") < left("Gideon"));
    assert!(["1950", "overruled"].iter().all(|own| svg.contains(own)), "{svg}");
}

#[test]
fn names_stay_text() {
    let desk = Desk::with(&[("odd.csv", "source,target\n</text><script>,a&b\n")]);
    let shown = texts(&desk.ok("export odd.csv --format svg").out);
    assert!(shown.contains(&"</text><script>".to_owned()) && shown.contains(&"a&b".to_owned()), "{shown:?}");
}

#[test]
fn a_series_is_drawn_with_a_panel_for_each_measure() {
    let shown = texts(&ok("rank fixtures --every 10 --by in_degree,pagerank --case Weeks --format svg").out);
    assert_eq!(shown.iter().filter(|own| own.starts_with("Weeks v. United States")).count(), 2);
    assert!(["in_degree", "pagerank", "1950"].iter().all(|own| shown.contains(&(*own).to_owned())), "{shown:?}");
    assert!(Desk::with(&[]).run("rank fixtures -o x.svg").err.contains("add --every"));
}

#[test]
fn a_page_is_the_same_at_any_thread_count_and_is_no_judgment() {
    let desk = Desk::with(&[("in/a.txt", "It follows Holt v. Marsh, 5 U.S. 201 (1803).")]);
    desk.ok("report fixtures -o in/one --threads 1");
    desk.ok("report fixtures -o in/three --threads 3");
    assert!(desk.read("in/one/index.html") == desk.read("in/three/index.html"));
    assert!(desk.ok("info in").out.contains("documents,1\n"));
}
