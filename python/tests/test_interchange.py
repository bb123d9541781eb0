import pathlib
import pickle
import tempfile
import uuid

import igraph
import networkx
import pandas
import pyarrow
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import lexgraph
from lexgraph import _sources
from lexgraph.sklearn import Features


def scores(corpus, measure, **options):
    table = corpus.rank(by=measure, **options)
    return dict(zip(table["id"], table[measure], strict=True))


def test_graphs_and_frames_come_in():
    club = networkx.karate_club_graph()
    club.add_node("alone")
    expected = {str(node): score for node, score in networkx.betweenness_centrality(club).items()}
    assert scores(lexgraph.open(club), "betweenness", unweighted=True) == pytest.approx(expected)
    named = igraph.Graph.TupleList([("a", "b"), ("c", "b")], directed=True)
    frame = pandas.DataFrame({"source": ["a", "c"], "target": ["b", "b"]})
    for source in (named, frame):
        assert scores(lexgraph.open(source), "in_degree") == {"a": 0, "b": 2, "c": 0}


def test_messages_call_a_graph_the_graph():
    with pytest.raises(lexgraph.ReadError) as bad:
        lexgraph.open(networkx.Graph([("a", "b", {"weight": -1})]))
    assert bad.value.path == "the graph"


def test_parallel_edges_add_up_as_in_networkx():
    graph = networkx.MultiDiGraph([("a", "b"), ("a", "b"), ("a", "c"), ("c", "a")])
    assert scores(lexgraph.open(graph), "pagerank") == pytest.approx(networkx.pagerank(graph, tol=1e-12, max_iter=999))


def test_data_never_touches_the_disk(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "missing"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    text = "  We follow\r\nHolt v. Marsh, 5 U.S. 201 (1803)."
    nodes = pandas.DataFrame({"id": ["a"], "date": pandas.to_datetime(["1901-02-03"])})
    corpus = lexgraph.open(pandas.DataFrame({"id": ["a"], "text": [text]}), nodes=nodes)
    assert corpus.cites()["start"] == [text.index("Holt")] and 1901 in corpus.rank()["year"]
    assert len(corpus.similar(query={"draft": "See Holt v. Marsh, 5 U.S. 201."})) > 0
    assert len(lexgraph.open(networkx.path_graph(3)).rank()) == 3


def test_networks_go_out_whole_and_come_back(cases):
    own, in_networkx, in_igraph = scores(cases, "pagerank"), cases.to_networkx(), cases.to_igraph()
    assert in_networkx.nodes["mapp-v-ohio"]["label"] == in_igraph.vs.find("mapp-v-ohio")["label"] == "Mapp v. Ohio"
    assert networkx.pagerank(in_networkx, tol=1e-12) == pytest.approx(own)
    for graph in (in_networkx, in_igraph, cases.export(flatten=True)):
        assert scores(lexgraph.open(graph), "pagerank") == pytest.approx(own)
    assert cases.to_networkx(flatten=False).number_of_edges() == len(cases.export()) > in_igraph.ecount()


def test_a_frame_means_what_it_shows():
    def edges(frame):
        return lexgraph.open(frame).export().to_pandas()[["source", "target"]].to_numpy().tolist()

    assert edges(pandas.DataFrame([(10, 20), (20, 30)])) == [["10", "20"], ["20", "30"]]
    frame = pandas.DataFrame({"source": ["x", "NA"], "target": ["y", "b"], "weight": [1, 2]})
    for same in (frame[1:], frame[1:].set_index(["source", "target"]), frame[1:].set_index("source")):
        assert edges(same) == [["NA", "b"]]
    assert edges(pyarrow.table({"source": ["a"], "target": ["b"]})) == [["a", "b"]]
    texts = pandas.DataFrame({"text": ["The tax is void.", "The writ is denied."]}, index=["p", "q"])
    assert lexgraph.open(texts).rank()["id"] == lexgraph.open(texts.text).rank()["id"] == ["p", "q"]
    assert len(lexgraph.from_texts(texts.text.set_axis([1, 1])).rank()) == 2
    assert pickle.loads(pickle.dumps(lexgraph.open(texts))).rank()["id"] == ["p", "q"]


def rows(table):
    _, headings, columns = _sources.native(table)
    return [headings, *map(list, zip(*columns, strict=True))]


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        (pandas.PeriodIndex(["1961-06", None], freq="M"), ["1961-06", ""]),
        (pandas.Categorical(pandas.to_datetime(["1961-06-19", None])), ["1961-06-19", ""]),
        (pandas.cut([1, 3], [0, 2, 4]), ["(0, 2]", "(2, 4]"]),
        ([uuid.UUID(int=0), None], ["00000000-0000-0000-0000-000000000000", ""]),
        ([b"a", b"\xff"], ["a", "\ufffd"]),
        ([True, False], ["True", "False"]),
        ([["a", "b"], []], ["a; b", ""]),
    ],
)
def test_cells_read_as_they_show(values, cells):
    assert rows(_sources.source(pandas.DataFrame({"x": values}))) == [["x"], *([cell] for cell in cells)]


def test_the_cells_of_arrow_read_as_they_show():
    arrow = pyarrow.table(pandas.DataFrame({"date": pandas.PeriodIndex(["1961"], freq="Y")}))
    arrow = arrow.append_column("court", pyarrow.array(["ohio"]).dictionary_encode())
    assert rows(_sources.source(arrow)) == [["date", "court"], ["1961", "ohio"]]


def test_a_frame_is_copied():
    frame = pandas.DataFrame({"source": [1], "target": [2]})
    source = _sources.source(frame)
    frame.loc[0, "target"] = 3
    assert rows(source)[1] == ["1", "2"]


def test_lists_are_pairs_except_as_labels():
    given = {"q": ["a", "b"], "r": "c"}
    for command, option in [("evaluate", "relevant"), ("similar", "pairs"), ("info", "links"), ("links", "train")]:
        assert rows(_sources.of_option(command, option, given))[1:] == [["q", "a"], ["q", "b"], ["r", "c"]]
    assert rows(_sources.of_option("classify", "labels", given))[1:] == [["q", "a; b"], ["r", "c"]]


def test_rows_may_be_dictionaries():
    given = [{"id": "a"}, {"date": 1961, "id": "b"}]
    assert rows(_sources.table(given, "rows")) == [["id", "date"], ["a", ""], ["b", "1961"]]


def test_rows_without_ids_are_numbered():
    frame = pandas.DataFrame({"text": ["The tax is void.", "The writ is denied."]})
    assert lexgraph.open(frame).rank()["id"] == ["table-1", "table-2"]


def test_documents_come_from_strings():
    text = "We follow Holt v. Marsh, 5 U.S. 201 (1803)."
    frame = pandas.DataFrame({"id": ["0"], "text": [text]})
    for corpus in (lexgraph.from_texts([text]), lexgraph.open({0: text}), lexgraph.open(frame)):
        assert corpus.export().to_pandas().iloc[0, :3].tolist() == ["0", "5 U.S. 201", "followed"]


def test_features_serve_a_grid_search(cases):
    ids, classes = pandas.read_csv("examples/subjects.csv").T.to_numpy()
    pipeline = make_pipeline(Features(cases, keep="text_", text="sublinear", headings=True), LinearSVC())
    search = GridSearchCV(pipeline, {"features__ngrams": [1, 2]}, cv=3, error_score="raise").fit(ids, classes)
    assert search.best_score_ > 0.8
    degrees = Features("fixtures", keep="in_degree").fit()
    assert degrees.transform(["mapp-v-ohio"])[0, 0] == scores(cases, "in_degree")["mapp-v-ohio"]
    with pytest.raises(lexgraph.CaseNotFoundError):
        degrees.transform(["nobody"])


def test_features_describe_later_cases_and_new_texts_in_the_same_columns(cases):
    features = Features(cases, as_of=1964, text="count").fit()
    text = pathlib.Path("fixtures/miranda-v-arizona.txt").read_text()
    by_id, by_citation, by_name, as_text = features.transform(
        ["miranda-v-arizona", "384 U. S. 436", "Miranda", text]
    ).toarray()
    assert list(by_id) == list(by_citation) == list(by_name) == pytest.approx(as_text)
    row = dict(zip(features.get_feature_names_out(), by_id, strict=True))
    assert row["in_degree"] == 0 < row["out_degree"] and row["text_counsel"] > 0
    assert list(row) == [name for name in cases.features(as_of=1964, text="count").numeric_columns if name != "community"]
    assert features.set_params(keep="text_").fit().transform([text]).shape[1] < len(row)
    with pytest.raises(ValueError, match="ngram"):
        features.set_params(ngram=2)


def test_an_overruling_stays_one_in_networkx_and_lists_of_words_come_from_memory(cases):
    assert cases.to_networkx().edges["mapp-v-ohio", "wolf-v-colorado"]["layer"] == "overruled"
    assert set(cases.rank(network="terms", keep_words=["counsel", "right"])["label"]) == {"counsel", "right"}
