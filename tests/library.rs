//! What a program that uses the library relies on: values in and out, many threads, and stopping.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use lexgraph::classify::{self, Features, Model, TrainOptions};
use lexgraph::commands::{self, *};
use lexgraph::features::FeatureOptions;
use lexgraph::graph::Graph;
use lexgraph::learn::{Classifier, Labels, Learner, Matrix};
use lexgraph::metrics::{Leiden, Node2Vec, WalkOptions};
use lexgraph::petgraph::graph::DiGraph;
use lexgraph::similar::Method;
use lexgraph::table::{Column, Table};
use lexgraph::{
    Direction, Error, Measure, MeasureOptions, Network, NetworkKind, NetworkOptions, Progress, Result, Silent, Source,
    View,
};

fn open(source: impl Into<Source>) -> Input {
    Input::open(&Sources::new([source]), &Silent).unwrap()
}

fn search(input: &Input, text: &str, method: Method, progress: &dyn Progress) -> Result<Table> {
    commands::similar(input, &SimilarOptions { text: vec![text.into()], method, ..Default::default() }, progress)
}

fn corpus_file(folder: &tempfile::TempDir) -> std::path::PathBuf {
    let corpus = folder.path().join("cases.lexgraph");
    commands::add(
        &AddOptions { corpus: corpus.clone(), paths: vec!["fixtures".into()], ..Default::default() },
        &Silent,
    )
    .unwrap();
    corpus
}

#[test]
fn a_map_of_labels_gives_what_its_file_does_and_the_model_is_saved_in_memory() {
    let (input, file) = (open("fixtures"), std::fs::read_to_string("examples/subjects.csv").unwrap());
    let map: BTreeMap<&str, &str> = file.lines().skip(1).filter_map(|line| line.split_once(',')).collect();
    let options = TrainOptions { features: Some(Features::Text), folds: Some(5), ..Default::default() };
    let view = || View::new(&input, &NetworkOptions::default(), &Silent).unwrap();
    let [of_map, of_file] = [Source::labels(map), "examples/subjects.csv".into()]
        .map(|labels| classify::train(view(), &labels, &options, &Silent).unwrap());
    assert_eq!(of_map.predictions, of_file.predictions);
    let is_right = |&row: &usize| of_map.predictions.cell(row, "class") == of_map.predictions.cell(row, "predicted");
    assert_eq!(of_map.evaluation.outcomes.accuracy(), (0..26).filter(is_right).count() as f64 / 26.0);

    let (model, mut saved) = (of_map.model.unwrap(), Vec::new());
    model.write(&mut saved).unwrap();
    let apply = |model: &Model| model.apply(&input, &NetworkOptions::default(), &Silent).unwrap();
    assert_eq!(apply(&Model::read(&Source::bytes("saved", saved)).unwrap()), apply(&model));
}

#[test]
fn errors_are_typed_and_name_no_flag() {
    let input = open("fixtures");
    let view = |options| View::new(&input, &options, &Silent).unwrap_err();
    let unused = view(NetworkOptions { min_shared: Some(2), ..Default::default() });
    assert!(matches!(unused, Error::Option { option: "min_shared", .. }));
    let empty = view(NetworkOptions { min_shared: Some(9999), ..NetworkOptions::of(NetworkKind::Terms) });
    assert!(matches!(empty, Error::NoTerms { .. }));
    let no_text =
        commands::cites(&open(Source::bytes("net.csv", "source,target\na,b\n")), &Default::default(), &Silent)
            .unwrap_err();
    assert!(matches!(no_text, Error::NeedsDocuments { .. }));
    assert_eq!(format!("{unused:?}"), unused.to_string());
    assert!([unused, empty, no_text].iter().all(|error| !error.to_string().contains("--")));
}

#[test]
fn a_network_of_ones_own_is_drawn_exported_and_described() {
    let input = Network::from_edges(Direction::Directed, [("c", "a", "x"), ("b", "a", "y")]).to_input();
    assert_eq!(draw(&input, &Default::default(), &Silent).unwrap().edges.len(), 2);
    assert_eq!(export(&input, &Default::default(), &Silent).unwrap().cell(1, "layer").as_text(), "y");
    assert_eq!(features(&input, &Default::default(), &Silent).unwrap().row_count(), 3);

    let network = |input: &Input| View::new(input, &NetworkOptions::default(), &Silent).unwrap().network;
    let scores = |network: &Network| network.scores(&[Measure::Pagerank], &Default::default(), &Silent).unwrap();
    let nodes = |network: &Network| {
        Vec::from_iter(network.nodes.iter().map(|node| (node.label_with_year(), node.is_only_cited)))
    };
    let read = network(&open("fixtures"));
    let again = network(&read.to_input());
    assert_eq!((scores(&again), nodes(&again)), (scores(&read), nodes(&read)));
}

#[test]
fn a_network_refuses_an_unknown_layer_and_a_repeated_id() {
    let network = Network::from_edges(Direction::Directed, [("b", "a", "x")]);
    assert!(matches!(network.with_layers(&["y"]), Err(Error::Option { option: "layer", .. })));
    let mut twins = DiGraph::<_, f64>::new();
    _ = ["a", "a"].map(|id| twins.add_node(id));
    assert_eq!(Network::from_petgraph(&twins).unwrap_err().to_string(), "two nodes have the id \"a\"");
}

#[test]
fn a_table_and_names_train_a_classifier_and_nan_does_not() {
    let table = Table::default()
        .with("id", Column::text(["a", "b"]))
        .with("cited", Column::Count(vec![9, 0]))
        .with("year", Column::Count(vec![1961, 1949]))
        .with("age", Column::Float(vec![f64::NAN, 2.0]));
    let (x, (labels, classes)) = (Matrix::from_table(&table, |name| name != "year"), Labels::from_names(&["y", "n"]));
    assert_eq!((&x, classes), (&Matrix::from_dense(2, [[9.0, 0.0], [0.0, 2.0]]), vec!["n", "y"]));
    let fit = |x: &Matrix, progress: &dyn Progress| Classifier::fit(Learner::Svm, x, &labels, 0, progress);
    assert_eq!(cancelled_at_every_stage("fit", |progress| fit(&x, progress)).predict(&x), [1, 0]);
    let refused = fit(&Matrix::from_dense(1, [[1.0], [f32::NAN]]), &Silent).unwrap_err();
    assert!(refused.to_string().starts_with("row 1, column 0 is NaN"));
}

#[test]
#[should_panic(expected = "not the width")]
fn a_row_of_another_width_is_refused() {
    Matrix::from_dense(1, [[1.0, 2.0]]);
}

#[test]
#[should_panic(expected = "resolution must be")]
fn a_negative_resolution_is_refused() {
    let network = Network::from_edges(Direction::Directed, [("b", "a", "x")]);
    Leiden { resolution: -1.0, seed: 0 }.communities(&[&network.graph()], &Silent);
}

#[test]
fn capitals_do_not_change_a_stem() {
    let stemmer = lexgraph::text::Stemmer::english();
    assert_eq!([stemmer.stem("Warrants"), stemmer.stem("The")], [stemmer.stem("warrants"), None]);
}

#[test]
fn an_empty_text_is_reported_as_skipped() {
    let input = open(Source::texts([("a", "The tax is void."), ("b", " ")]));
    assert_eq!(input.corpus().unwrap().unwrap().entries().len(), 1);
    assert_eq!(input.skipped.unreadable[0].to_string(), "the texts, row 1: it has no text");
}

#[test]
fn node_link_data_needs_no_extension() {
    let json = r#"{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"source": "a", "target": "b"}]}"#;
    assert_eq!(export(&open(Source::bytes("the graph", json)), &Default::default(), &Silent).unwrap().row_count(), 1);
}

#[test]
fn the_nearest_vectors_are_those_of_the_greatest_cosines() {
    let input = open("fixtures");
    let network = View::new(&input, &NetworkOptions::default(), &Silent).unwrap().network;
    let embedding =
        Node2Vec { dimensions: 8, walks: 2, ..Default::default() }.embed(&network.graph(), &Silent).unwrap();
    let dot = |a, b| embedding.vector(a).iter().zip(embedding.vector(b)).map(|(x, y)| x * y).sum::<f32>();
    let mut plain: Vec<u32> = network.graph().nodes().skip(1).collect();
    plain.sort_by(|&a, &b| (dot(0, b) / dot(b, b).sqrt()).total_cmp(&(dot(0, a) / dot(a, a).sqrt())));
    assert_eq!(Vec::from_iter(embedding.nearest(0, 5).iter().map(|found| found.0)), plain[..5]);
    assert!(embedding.vectors().eq(network.graph().nodes().map(|node| embedding.vector(node))));
}

#[test]
fn one_input_answers_many_threads_at_once() {
    let (folder, texts) =
        (tempfile::tempdir().unwrap(), ["right to counsel", "search of a house", "a coerced confession"]);
    let alone = texts.map(|text| search(&open("fixtures"), text, Method::Hybrid, &Silent).unwrap());
    for input in [open("fixtures"), open(corpus_file(&folder))] {
        std::thread::scope(|scope| {
            for (text, alone) in texts.iter().zip(&alone).cycle().take(9) {
                scope.spawn(|| assert_eq!(search(&input, text, Method::Hybrid, &Silent).unwrap(), *alone));
            }
        });
    }
}

/// Cancels the work once it has asked so many times.
struct CancelAfter(usize, AtomicUsize);

impl Progress for CancelAfter {
    fn is_cancelled(&self) -> bool {
        self.1.fetch_add(1, Ordering::Relaxed) >= self.0
    }
}

/// Cancels `job` later and later until it ends by itself, and gives its result then.
fn cancelled_at_every_stage<T>(name: &str, job: impl Fn(&dyn Progress) -> Result<T>) -> T {
    let mut polls = 0;
    loop {
        let progress = CancelAfter(polls, AtomicUsize::new(0));
        match (job(&progress), progress.1.into_inner() > polls) {
            (Ok(result), false) if polls > 0 => return result,
            (Err(Error::Cancelled), true) => polls += 1 + polls / 2,
            (outcome, was_cancelled) => panic!("{name}, after {polls} ({was_cancelled}): {:?}", outcome.err()),
        }
    }
}

#[test]
fn cancelled_work_gives_an_error_and_never_part_of_a_result() {
    let (input, act) = (open("fixtures"), open("examples/act.txt"));
    let walks = WalkOptions { dimensions: Some(4), walks: Some(1), ..Default::default() };
    let features = FeatureOptions { embedding: true, walks: walks.clone(), ..Default::default() };
    let mut pairs = features.clone();
    pairs.pairs.edges = Some(9);
    let measuring = MeasureOptions { samples: Some(20), ..Default::default() };
    let by = vec![Measure::Betweenness, Measure::Closeness];
    let training = TrainOptions { folds: Some(2), ..Default::default() };
    let labels = Some("examples/subjects.csv".into());
    let cases = vec!["Mapp".into(), "Wolf".into()];
    type Job<'j> = &'j dyn Fn(&dyn Progress) -> Result<()>;
    let jobs: [(&str, Job<'_>); 15] = [
        ("open", &|progress| Input::open(&Sources::new(["fixtures"]), progress).map(drop)),
        ("cites", &|progress| cites(&input, &Default::default(), progress).map(drop)),
        ("split", &|progress| split(&act, &SplitOptions { into: Unit::Parts }, progress).map(drop)),
        ("sample", &|progress| {
            rank(&input, &RankOptions { by: by.clone(), measuring: measuring.clone(), ..Default::default() }, progress)
                .map(drop)
        }),
        ("series", &|progress| {
            rank(&input, &RankOptions { every: Some(50), ..Default::default() }, progress).map(drop)
        }),
        ("communities", &|progress| communities(&input, &Default::default(), progress).map(drop)),
        ("cluster", &|progress| cluster(&input, &Default::default(), progress).map(drop)),
        ("embed", &|progress| {
            embed(&input, &EmbedOptions { walks: walks.clone(), ..Default::default() }, progress).map(drop)
        }),
        ("concepts", &|progress| {
            concepts(&input, &ConceptsOptions { cases: cases.clone(), ..Default::default() }, progress).map(drop)
        }),
        ("features", &|progress| {
            commands::features(&input, &FeaturesOptions { features: features.clone(), ..Default::default() }, progress)
                .map(drop)
        }),
        ("pairs", &|progress| {
            commands::features(&input, &FeaturesOptions { features: pairs.clone(), ..Default::default() }, progress)
                .map(drop)
        }),
        ("classify", &|progress| {
            let options = ClassifyOptions { labels: labels.clone(), training: training.clone(), ..Default::default() };
            commands::classify(&input, &options, progress).map(drop)
        }),
        ("links", &|progress| links(&act, &Default::default(), progress).map(drop)),
        ("report", &|progress| report(&input, &Default::default(), progress).map(drop)),
        ("report of an act", &|progress| report(&act, &Default::default(), progress).map(drop)),
    ];
    jobs.into_iter().for_each(|(name, job)| cancelled_at_every_stage(name, job));
}

#[test]
fn cancelled_work_leaves_nothing_unfinished_in_a_corpus_file() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), open("fixtures"));
    let corpus = folder.path().join("cases.lexgraph");
    let adding = AddOptions { corpus: corpus.clone(), paths: vec!["fixtures".into()], ..Default::default() };
    cancelled_at_every_stage("add", |progress| commands::add(&adding, progress));
    use Method::*;
    for method in [Hybrid, CitingText, Lsa, Lda, Word2vec, Doc2vec, Concepts, Walks, Node2vec] {
        let mut options = SimilarOptions { to: vec!["Mapp".into()], method, explain: true, ..Default::default() };
        options.methods.walks.dimensions = [Lda, Word2vec, Doc2vec, Node2vec].contains(&method).then_some(2);
        let found = cancelled_at_every_stage(&method.name(), |progress| similar(&open(&corpus), &options, progress));
        assert_eq!(found, similar(&whole, &options, &Silent).unwrap(), "{method:?}");
    }
}

#[test]
fn node2vec_stops_after_the_round_in_which_it_is_cancelled() {
    /// Whether training has begun, and its rounds so far.
    #[derive(Default)]
    struct OneRound(AtomicBool, AtomicUsize);

    impl Progress for OneRound {
        fn start(&self, task: &str, _: u64) {
            self.0.store(task == "Training", Ordering::Relaxed);
        }

        fn advance(&self, _: u64) {
            self.1.fetch_add(self.0.load(Ordering::Relaxed).into(), Ordering::Relaxed);
        }

        fn is_cancelled(&self) -> bool {
            self.1.load(Ordering::Relaxed) > 0
        }
    }
    let ring = Graph::from_edges(5000, Direction::Undirected, (0..5000).map(|node| (node, (node + 1) % 5000)));
    let (options, progress) =
        (Node2Vec { dimensions: 4, walks: 1, length: 5, ..Default::default() }, OneRound::default());
    assert!(matches!(options.embed(&ring, &progress), Err(Error::Cancelled)));
    assert_eq!(progress.1.into_inner(), 1);
}
