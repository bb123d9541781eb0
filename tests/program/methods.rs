//! Summaries, themes, taxonomies, word vectors, blends, style, card sorts and the word cloud.

use crate::{Desk, Outcome, ok};

fn numbers(outcome: &Outcome, name: &str) -> Vec<f64> {
    outcome.column(name).iter().map(|cell| cell.parse().unwrap_or(f64::NAN)).collect()
}

#[test]
fn a_summary_is_the_courts_own_sentences_and_heads_the_card() {
    let court = "Holt v. Kent\n1 U.S. 1 (1900)\n\nMR. JUSTICE GRAY delivered the opinion of the Court.\n\n\
        The tenant paid rent for the mill every winter. A landlord must repair the roof before he demands rent from a tenant. \
        The landlord left the roof broken through two storms. Swallows nested happily near distant orchards.\n\n";
    let dissent = "MR. JUSTICE MOSS, dissenting.\n\nThe tenant must repair the mill roof, and pay the landlord rent in winter storms.";
    let desk = Desk::with(&[("holt.txt", &format!("{court}{dissent}"))]);
    let summary = desk.ok("read holt.txt --case Holt --summary").out;
    assert!(summary.split("\n\n").all(|sentence| court.contains(sentence.trim())), "{summary}");
    let card = desk.ok("show holt.txt --case Holt");
    let (name, text) = (&card.column("relation")[1], &card.column("text")[1]);
    assert!(name == "summary" && text.contains("A landlord must repair") && !text.contains("Swallows"), "{text}");
}

#[test]
fn two_cases_can_share_their_facts_and_differ_in_law() {
    let case = |facts: &str, law: &str| format!("The facts are that {facts}.\n\nSection 5 provides that {law}.\n");
    let (flood, duty) = ("a reservoir flooded the mine", "keepers answer strictly");
    let (a, b, c) = (case(flood, duty), case(flood, "insurers indemnify"), case("a tiger escaped", duty));
    let desk =
        Desk::with(&[("cases/a.txt", &a), ("cases/b.txt", &b), ("cases/c.txt", &c), ("pairs.csv", "x,y\na,b\na,c\n")]);
    let pairs = desk.ok("similar cases --pairs pairs.csv --method themes --explain");
    let [facts, law] = ["facts", "law"].map(|theme| numbers(&pairs, theme));
    assert!(facts[0] > 0.999 && law[0] < 0.5 && facts[1] < 0.5 && law[1] > 0.999, "{}", pairs.out);
    assert_eq!(pairs.column("ruling"), ["", ""]);

    let found = desk.ok("similar cases --to a --method themes --explain");
    for (row, id) in found.column("id").iter().enumerate() {
        for column in ["score", "facts", "law"] {
            assert!((numbers(&found, column)[row] - numbers(&pairs, column)[usize::from(id == "c")]).abs() < 1e-9);
        }
    }
    assert_eq!(desk.ok("read cases --case c --theme facts").out, "The facts are that a tiger escaped.\n");
}

#[test]
fn a_taxonomy_is_of_the_provisions_cited_or_the_users_own() {
    let desk = Desk::with(&[
        ("cases/a.txt", "He was charged under section 1 of the Theft Act 1968."),
        ("cases/b.txt", "She was charged under section 9 of the Theft Act 1968."),
        ("cases/c.txt", "They sued under section 1 of the Patents Act 1977."),
        ("tree.csv", "id,subject\na,Crime > Theft > Simple\nb,Tort\nc,crime>Theft ; Property\nz,Tax\n"),
        ("edges.csv", "source,target\na,b\nb,c\n"),
    ]);
    let by_acts = desk.ok("similar cases --to a --method taxonomy --measure wu-palmer");
    assert_eq!((by_acts.column("id"), numbers(&by_acts, "score")), (vec!["b".to_owned()], vec![0.5]));
    for source in ["cases", "edges.csv"] {
        // One step parts the subject of a from the nearer of the two of c.
        let own = desk.ok(&format!("similar {source} --to a --method taxonomy --taxonomy tree.csv --measure path"));
        assert_eq!((own.column("id"), numbers(&own, "score")), (vec!["c".to_owned()], vec![(0.5 + 0.25) / 2.0]));
        assert!(own.err.contains("\"z\" (line 5)"), "{}", own.err);
    }
    desk.write("levels.csv", b"id,area,topic\na,Crime,Theft\nb,Crime,Arson\n");
    assert!(desk.run("similar cases --to a --method taxonomy --taxonomy levels.csv").err.contains("in two columns"));
    assert_ne!(desk.run("similar cases --to a --method taxonomy --taxonomy tree.csv -o tree.csv").code, 0);
}

#[test]
fn the_least_length_of_a_phrase_leaves_out_single_words() {
    let desk = Desk::with(&[("cases/a.txt", "A search warrant."), ("cases/b.txt", "The warrant for a search.")]);
    let found =
        |options| desk.ok(&format!("similar cases --text \"search warrant\" --method tfidf {options}")).column("id");
    assert_eq!((found("").len(), found("--min-ngrams 2")), (2, vec!["a".to_owned()]));
    let table = desk.ok("features cases --text count --min-ngrams 2 --min-texts 1").out;
    assert!(table.lines().next().unwrap().ends_with("text_search warrant,text_warrant search"), "{table}");
    assert!(desk.run("features cases --text count --min-ngrams 3 --ngrams 2").err.contains("must be at most --ngrams"));
}

#[test]
fn word_vectors_and_blends_classify_and_are_saved_with_the_model() {
    let desk = Desk::with(&[(
        "v.txt",
        "counsel 1 0 0\nlawyer 1 0 0\nsearch 0 1 0\nwarrant 0 1 0\nrace 0 0 1\nsegregation 0 0 1\n",
    )]);
    desk.write(
        "new/x.txt",
        b"The indigent defendant had no lawyer, and asked the court to appoint counsel for his defense.",
    );
    let labels = ok("classify fixtures --labels examples/subjects.csv --folds 3");
    let gideon = &labels.column("class")[labels.column("id").iter().position(|id| id.contains("gideon")).unwrap()];
    for options in ["--vectors v.txt --no-headings", "--word2vec", "--word2vec --cbow", "--model blend"] {
        let line = format!(
            "classify fixtures --labels examples/subjects.csv --folds 3 --features text {options} --save m.model"
        );
        let trained = desk.ok(&line);
        let right = trained.column("class").iter().zip(trained.column("predicted")).filter(|it| *it.0 == it.1).count();
        assert!(right >= 19, "{options}: {right} of 26");
        assert_eq!(desk.ok("classify new --apply m.model").column("predicted"), [&**gideon], "{options}");
    }
}

#[test]
fn style_counts_words_by_class_and_by_tone() {
    let desk = Desk::with(&[
        ("cases/a.txt", "The judge wrongly dismissed the honest claim. It was not fair."),
        ("tones.tsv", "word\tscore\r\nDismiss*\t-3\r\nHonest-claim\tpositive\r\n"),
        ("bad.csv", "fair,1\nfoul,awful\n"),
        ("wide.csv", "Word,Number,Negative\nfraud,2,1\n"),
    ]);
    let row = |options, names: &[&str]| {
        let table = desk.ok(&format!("features cases {options}"));
        Vec::from_iter(names.iter().map(|name| numbers(&table, name)[0]))
    };
    let names = ["words", "sentences", "sentence_length", "nouns", "verbs", "pronouns", "positive", "negative"];
    assert_eq!(row("--style", &names), [11.0, 2.0, 5.5, 2.0, 2.0, 1.0, 1.0, 2.0]);
    assert_eq!(row("--polarity tones.tsv", &["positive", "negative", "polarity"]), [1.0, 3.0, -0.5]);
    assert!(desk.run("features cases --polarity bad.csv").err.contains("line 2"));
    assert!(desk.run("features cases --polarity wide.csv").err.contains("several columns could be the score"));
}

#[test]
fn a_card_sort_weighs_a_pair_by_the_people_who_grouped_it() {
    let sort = "Participant,Group,Card\n1,Aims,R1;A1;A2\n1,Scope,A1\n1,scope,A2\n2,duties,A2\n,,A1\n2,,A3\n";
    let desk = Desk::with(&[("sort.csv", sort), ("wrong.csv", "person,group,card\n1,x,A1\n1,x,A99\n")]);
    let edges = desk.ok("export examples/act.txt --links sort.csv --layer card-sort");
    let ends = edges.column("source").into_iter().zip(edges.column("target")).zip(numbers(&edges, "weight"));
    let found = Vec::from_iter(ends.map(|((source, target), weight)| format!("{source} {target} {weight}")));
    assert_eq!(found, ["R1 A1 1", "R1 A2 1", "A1 A2 2"]);
    assert!(desk.run("export examples/act.txt --links wrong.csv").err.contains("line 3: the part A99 does not exist"));
}

#[test]
fn any_classifier_can_learn_links() {
    let scores =
        |model| ok(&format!("links examples/act.txt --train examples/act.txt examples/sheet-a.csv {model}")).out;
    assert_eq!(scores(""), scores("--model logistic"));
    for model in ["--model forest", "--model svm", "--model bayes", "--model blend"] {
        assert!(scores(model) != scores("") && scores(model).lines().count() > 5, "{model}");
    }
}

#[test]
fn the_word_cloud_has_the_commonest_term_largest() {
    let desk = Desk::with(&[]);
    desk.ok("export fixtures --network terms --cloud -o cloud.svg");
    let cloud = desk.read("cloud.svg");
    let words = Vec::from_iter(cloud.lines().filter(|line| line.starts_with("<text")));
    assert!(
        words.len() > 50 && words[0].contains("font-size=\"64\"") && words[0].ends_with(">court</text>"),
        "{cloud}"
    );
    assert!(desk.run("export fixtures --network terms --cloud -o cloud.dot").err.contains("--cloud needs"));
}
