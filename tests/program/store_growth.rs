//! A corpus that grew in any steps, corrections and removals included, gives the bytes of its folder.

use std::collections::BTreeMap;

use lexgraph::commands::{self, ExportOptions, SearchOptions, ShowOptions, SimilarOptions};
use lexgraph::write::{self, TableFormat};
use lexgraph::{Input, Silent, Sources};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Desk;
use super::store::query;

const CASES: usize = 14;
const PARTIES: [&str; 7] = ["Holt", "Marsh", "Kent", "Lyle", "Ames", "Ohio", "United States"];
const WORDS: [&str; 12] = [
    "tax",
    "toll",
    "void",
    "search",
    "warrant",
    "the",
    "of",
    "carrier",
    "notice",
    "section 12 of the Tariff Act",
    "lien",
    "bond",
];

/// Few names, volumes and years, so that cases share them.
fn name(case: usize) -> String {
    format!("{} v. {}", PARTIES[case % 5], PARTIES[(case / 5 + case % 5 + 1) % 7])
}

fn year(case: usize) -> usize {
    1990 + case / 4
}

fn official(case: usize) -> String {
    format!("{} U.S. {}", 500 + case / 4, 100 + 100 * (case % 3))
}

/// One of the ways, right and wrong, in which courts cite a case.
fn citation(random: &mut Random) -> String {
    let case = random.random_range(0..CASES);
    let (name, official, year, volume) = (name(case), official(case), year(case), 500 + case / 4);
    match random.random_range(0..13) {
        0 => format!("{name}, {official}, 110 S. Ct. {} ({year})", case + 1),
        1 => format!("110 S. Ct. {}", case + 1),
        2 => format!("{name}, {}", official.replace("50", "58")),
        3 => format!("{name}, {volume} U.S. ___ ({year})"),
        4 => format!("{}, {volume} U.S., at {}", PARTIES[case % 5], 105 + 100 * (case % 3)),
        5 => format!("{name} ({year})"),
        6 => official,
        7 => format!("{name}, 9 F.3d {} (CA2 {year}), cert. denied, {official}", case + 1),
        8 => format!("{name}, {official}, is overruled"),
        9 => format!("{name}, {volume} U.S. {}", 700 + case),
        _ => format!("{name}, {official} ({year})"),
    }
}

fn opinion(random: &mut Random) -> String {
    let sentence = |random: &mut Random| {
        let words = Vec::from_iter((0..8).map(|_| *WORDS.choose(random).unwrap())).join(" ");
        format!("We hold {words}. See {}.{}", citation(random), [" ", "\n\n", " Id., at 5. "].choose(random).unwrap())
    };
    (0..6).map(|_| sentence(random)).collect()
}

/// A judgment: with its citation, without one, under its parallel, or as a copy of another document.
fn document(random: &mut Random, others: &BTreeMap<String, String>) -> String {
    let case = random.random_range(0..CASES);
    let heading = match random.random_range(0..6) {
        0 => String::new(),
        1 => format!("110 S. Ct. {}\n", case + 1),
        2 if !others.is_empty() => return others.values().nth(case % others.len()).unwrap().clone() + "So ordered.",
        _ => official(case) + "\n",
    };
    format!("{heading}{}\nDecided May {}, {}\n\n{}", name(case), 1 + case % 2, year(case), opinion(random))
}

fn answers(desk: &Desk, source: &str, id: &str) -> Vec<String> {
    let input = Input::open(&Sources::new([desk.path().join(source)]), &Silent).unwrap();
    let similar = |options| commands::similar(&input, &SimilarOptions { explain: true, ..options }, &Silent);
    let search = |query: &str| commands::search(&input, &SearchOptions { query: query.into(), top: None }, &Silent);
    let show =
        |case: &str| commands::show(&input, &ShowOptions { case: case.into() }, &Silent).map(|card| card.to_table());
    let tables = [
        commands::info(&input, &Silent),
        commands::export(&input, &ExportOptions { evidence: true, ..Default::default() }, &Silent),
        commands::rank(&input, &Default::default(), &Silent),
        commands::cites(&input, &Default::default(), &Silent),
        similar(SimilarOptions { to: vec![id.into()], ..Default::default() }),
        similar(SimilarOptions { to: vec![official(1)], ..Default::default() }),
        similar(SimilarOptions {
            text: vec![format!("void toll NOT \"bond lien\", as in {}", name(2))],
            ..Default::default()
        }),
        search("\"the tax\" OR (searches /s void) OR (toll /2 notice)").map(|hits| hits.table),
        show(id),
        show(&name(3)),
    ];
    let written = |table| {
        let mut bytes = Vec::new();
        write::table(&table, TableFormat::Csv, &mut bytes).unwrap();
        // A card shows the path as it was given.
        String::from_utf8(bytes).unwrap().replace(&desk.path().join("").display().to_string(), "")
    };
    tables.map(|table| table.map_or_else(|error| error.to_string(), written)).to_vec()
}

/// The public tables, without their numbers.
fn rows(desk: &Desk) -> Vec<String> {
    let sql = "SELECT concat_ws('|', d.id, citing.id, start_char, kind, treatment, cited.id, cited.name, cited.held) \
               FROM mentions m JOIN case_documents d USING (document) JOIN documents ON documents.number = document \
               JOIN cases citing ON citing.number = d.case_number LEFT JOIN cases cited ON cited.number = m.case_number \
               UNION ALL SELECT concat_ws('|', id, citation) FROM aliases LEFT JOIN cases ON number = case_number \
               UNION ALL SELECT concat(count(*)) FROM mentions UNION ALL SELECT concat(count(*)) FROM texts ORDER BY 1";
    query(desk, sql)
}

#[test]
fn any_steps_give_the_bytes_of_the_folder() {
    for seed in 0..std::env::var("SEEDS").map_or(8, |count| count.parse().unwrap()) {
        let (random, desk, mut files) = (&mut Random::seed_from_u64(seed), Desk::with(&[]), BTreeMap::new());
        for step in 0..8 {
            let ids = Vec::from_iter(files.keys().cloned());
            match (random.random_range(0..6), ids.choose(random)) {
                (0, Some(id)) if ids.len() > 1 => {
                    desk.ok(&format!("remove c.lexgraph {id}"));
                    std::fs::remove_file(desk.path().join(format!("in/{id}.txt"))).unwrap();
                    files.remove(id);
                }
                (1, Some(id)) => {
                    let text: &mut String = files.get_mut(id).unwrap();
                    *text += &format!(" See {}.", citation(random));
                    desk.write(&format!("in/{id}.txt"), text.as_bytes());
                    desk.ok("add c.lexgraph in");
                }
                (way, _) => {
                    let mut paths = String::new();
                    for _ in 0..random.random_range(1..7) {
                        let (id, text) = (format!("d{}-{step}", random.random_range(0..99)), document(random, &files));
                        desk.write(&format!("in/{id}.txt"), text.as_bytes());
                        paths += &format!(" in/{id}.txt");
                        files.insert(id, text);
                    }
                    if way == 2 {
                        desk.ok(&format!("add {step}.lexgraph {paths}"));
                        paths = format!("{step}.lexgraph");
                    }
                    desk.ok(&format!("add c.lexgraph {paths}"));
                }
            }
            let id = files.keys().nth(step % files.len()).unwrap();
            for (stored, direct) in answers(&desk, "c.lexgraph", id).iter().zip(answers(&desk, "in", id)) {
                assert_eq!(*stored, direct, "seed {seed}, step {step}");
            }
        }
        let grown = rows(&desk);
        std::fs::remove_file(desk.path().join("c.lexgraph")).unwrap();
        desk.ok("add c.lexgraph in");
        assert_eq!(grown, rows(&desk), "seed {seed}");
    }
}
