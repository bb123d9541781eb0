//! A file that is renamed, moved or corrected is followed, and one that is only gone loses nothing.

use super::store::{HOLT, KENT, assert_same, query};
use super::{Desk, PROJECT};

fn mapp() -> String {
    std::fs::read_to_string(format!("{PROJECT}/fixtures/mapp-v-ohio.txt")).unwrap()
}

fn delete(desk: &Desk, name: &str) {
    std::fs::remove_file(desk.path().join(name)).unwrap();
}

fn ids(desk: &Desk) -> Vec<String> {
    query(desk, "SELECT id FROM documents ORDER BY id")
}

#[test]
fn a_renamed_moved_or_corrected_file_gives_what_the_folder_gives() {
    let right = mapp();
    let slips =
        [("", ""), ("367 U.S. 643", "367 U.S. 634"), ("338 U.S. 25", "338 U.S. 52"), ("Mapp v. Ohio", "Mopp v. Ohio")];
    for (from, to) in [
        ("in/m.txt", "in/m.txt"),
        ("in/m.txt", "in/mapp.txt"),
        ("in/m.txt", "in/1961/mapp.txt"),
        ("old/m.txt", "in/m.txt"),
    ] {
        for (true_words, slip) in slips {
            let desk = Desk::with(&[(from, &right.replace(true_words, slip)), ("in/kent.txt", KENT)]);
            assert!(right.contains(true_words));
            desk.ok("add c.lexgraph .");
            delete(&desk, from);
            desk.write(to, right.as_bytes());
            desk.ok("add c.lexgraph in");
            assert_eq!(ids(&desk).len(), 2, "{from} to {to}, {slip}");
            assert_same(&desk, "cites @", "in");
        }
    }
}

#[test]
fn files_may_swap_their_names_and_come_back() {
    let desk = Desk::with(&[("in/1.txt", HOLT), ("in/2.txt", KENT)]);
    desk.ok("add c.lexgraph in");
    desk.write("in/1.txt", KENT.as_bytes());
    desk.write("in/2.txt", HOLT.replace("50 U.S. 10", "51 U.S. 10").as_bytes());
    assert!(desk.ok("add c.lexgraph in").err.starts_with("Followed 2 documents"));
    assert_same(&desk, "cites @", "in");
    for (from, to) in [("in/1.txt", "in/3.txt"), ("in/3.txt", "in/1.txt")] {
        std::fs::rename(desk.path().join(from), desk.path().join(to)).unwrap();
        desk.ok("add c.lexgraph in");
        assert_same(&desk, "cites @", "in");
    }
}

#[test]
fn a_copy_stays_while_its_file_does() {
    let desk = Desk::with(&[("a/holt.txt", HOLT), ("b/holt.txt", HOLT), ("c/marsh.txt", HOLT)]);
    ["a", "b", "c"].iter().for_each(|folder| _ = desk.ok(&format!("add c.lexgraph {folder}")));
    desk.write("b/holt.txt", HOLT.replace("50 U.S. 10", "51 U.S. 10").as_bytes());
    desk.ok("add c.lexgraph b");
    assert_same(&desk, "cites @", "a b c");
    delete(&desk, "a/holt.txt");
    desk.ok("add c.lexgraph a c");
    assert_same(&desk, "cites @", "b c");
}

#[test]
fn an_emptied_folder_loses_nothing_to_what_is_only_like_it() {
    let order =
        |name: &str| format!("512 U.S. 940\n{name}\nDecided May 2, 1994\nThe petition for certiorari is denied.");
    let (whole, rent) =
        (mapp(), "The tenant shall pay the rent on the first day of each month, and shall keep the house of");
    let excerpt = whole[..whole.len() / 4].rsplit_once(' ').unwrap().0;
    let dissent = HOLT
        .replace("The tax is void.", "JUSTICE GRAY, dissenting.\nI cannot agree that a package matters in the least.");
    let pairs = [
        ("txt", order("Ames v. Bell"), order("Cole v. Dunn")),
        ("txt", format!("{rent} Ames."), format!("{rent} Cole.")),
        ("txt", order("Ames v. Standard Oil Co."), order("Cole v. Standard Oil Co.")),
        ("txt", order("Ames v. Bell"), order("Ames v. Bell").replace("940", "941")),
        ("txt", whole.clone(), whole.replace("367 U.S. 643 (1961)\n", "")),
        ("txt", whole.clone(), excerpt.to_owned()),
        ("txt", HOLT.to_owned(), dissent),
        ("csv", "id,text\n7,Affirmed.\n".to_owned(), "id,text\n8,Affirmed.\n".to_owned()),
    ];
    for (extension, first, second) in pairs {
        let desk = Desk::with(&[(&format!("in/a.{extension}"), &first)]);
        desk.ok("add c.lexgraph in");
        delete(&desk, &format!("in/a.{extension}"));
        desk.write(&format!("in/b.{extension}"), second.as_bytes());
        desk.ok("add c.lexgraph in");
        assert_eq!(ids(&desk).len(), 2, "{second:.80}");
    }
}

#[test]
fn a_publishers_renamed_file_can_still_be_corrected() {
    let clusters = "id,case_name,date_filed,docket_id\n7,Holt v. Marsh,1994-05-02,1\n";
    let desk =
        Desk::with(&[("in/opinions.csv", "id,cluster_id,plain_text\n1,7,The tax is void.\n"), ("in/a.csv", clusters)]);
    desk.ok("add c.lexgraph in");
    delete(&desk, "in/a.csv");
    for text in [clusters.to_owned(), clusters.replace("Holt", "Bolt")] {
        desk.write("in/b.csv", text.as_bytes());
        desk.ok("add c.lexgraph in");
    }
    assert_eq!(desk.ok("rank c.lexgraph").column("label"), ["Bolt v. Marsh"]);
}
