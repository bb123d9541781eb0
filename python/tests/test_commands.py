import inspect
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pandas
import pytest

import lexgraph
from lexgraph import _native
from lexgraph._keywords import INPUT_OPTIONS


def test_a_method_gives_what_the_command_does(cases, program):
    ranked = cases.rank(by=["authority", "in_degree"], as_of=1960, held_only=True).to_pandas()
    printed = program("rank", "fixtures", "--by", "authority,in_degree", "--as-of", "1960", "--held-only")
    pandas.testing.assert_frame_equal(ranked, printed, check_dtype=False, check_exact=True)
    assert (ranked.year.dtype, ranked.in_degree.dtype, ranked.held.dtype) == ("Int64", "int64", "bool")
    assert len(cases.rank(held_only=True)) == 26


def test_a_draft_is_checked_and_a_case_is_read(cases):
    found = cases.check("examples/brief.txt").to_pandas()
    assert found[found.finding == "overruled"].id.tolist() == ["betts-v-brady"]
    assert "overrules Betts" in cases.read("Gideon", at="para 7")


def test_every_command_is_there():
    for name, about, has_sources, _ in _native.commands():
        assert getattr(lexgraph.Corpus if has_sources else lexgraph, name).__doc__.startswith(about)


def test_the_stubs_are_current():
    written = subprocess.run([sys.executable, "python/scripts/write_stubs.py"], capture_output=True, text=True, check=True)
    assert written.stdout == Path(lexgraph.__file__).with_name("_commands.pyi").read_text()


def test_values_that_look_like_options_or_keywords_pass(cases):
    assert cases.similar(text="--a poor defendant without counsel", top=1)["query"][0].startswith("--a poor")
    assert cases.trace(from_="Gideon", to="Betts")["id"][:2] == ["gideon-v-wainwright", "betts-v-brady"]
    assert "overruled" in repr(cases.show("Betts")) and "overruled_by" in cases.show("Betts")["relation"]
    assert cases.split(into="sentences")["stems"][3].__class__ is list


def test_tables_are_options_too(cases, program):
    labels = pandas.read_csv("examples/subjects.csv")
    printed = program("classify", "fixtures", "--labels", "examples/subjects.csv", "--folds", "5", "--features", "text")
    for given in (labels, labels.set_index(labels.columns[0]).iloc[:, 0], dict(labels.to_numpy())):
        assert cases.classify(labels=given, folds=5, features="text")["predicted"] == list(printed.predicted)


def test_embeddings_are_arrays_and_terms_are_sparse(cases, program):
    vectors = cases.embed(dimensions=8, walks=1, seed=3).to_numpy()
    printed = program("embed", "fixtures", "--dimensions", "8", "--walks", "1", "--seed", "3").iloc[:, 1:]
    assert vectors.dtype == "float32" and numpy.array_equal(vectors, printed.to_numpy("float32"))
    features = cases.features(text="tfidf")
    sparse = features.to_scipy()
    assert sparse.format == "csr" and sparse.nnz < sparse.shape[0] * sparse.shape[1] / 4
    assert numpy.array_equal(sparse.toarray(), numpy.nan_to_num(features.to_numpy()))


def test_a_search_takes_its_query_first(cases):
    assert cases.search('"separate but equal" AND railway', top=1)["id"] == ["plessy-v-ferguson"]
    with pytest.raises(lexgraph.UsageError, match="never closed"):
        cases.search("(counsel")


def test_pictures_show_and_files_are_written(cases, tmp_path):
    assert cases.draw(around="Mapp")._repr_svg_().startswith("<svg")
    assert cases.export(format="html")._repr_html_().count("<") == 2
    assert cases.rank(output=tmp_path / "direct.csv") is None
    cases.rank().save(tmp_path / "saved.csv")
    assert (tmp_path / "saved.csv").read_text() == (tmp_path / "direct.csv").read_text()
    cases.report(tmp_path / "out")
    assert (tmp_path / "out/index.html").exists()


def test_a_corpus_file_is_made_and_trimmed(tmp_path):
    lexgraph.add(tmp_path / "a.lexgraph", "fixtures")
    lexgraph.remove(tmp_path / "a.lexgraph", "Betts v. Brady")
    with lexgraph.open(tmp_path / "a.lexgraph") as stored:
        assert len(pickle.loads(pickle.dumps(stored)).rank(held_only=True)) == 25
    assert os.listdir(tmp_path) == ["a.lexgraph"]


def test_each_failure_has_its_type(cases, tmp_path):
    with pytest.raises(lexgraph.UsageError, match="did you mean held_only"):
        cases.rank(heldonly=True)
    with pytest.raises(TypeError, match="True or False"):
        cases.rank(held_only="False")
    with pytest.raises(ValueError, match="`by`: .*pagerank"):
        cases.rank(by="pagernk")
    with pytest.raises(lexgraph.CaseNotFoundError) as several:
        cases.show("United States")
    assert len(several.value.candidates) > 1
    with pytest.raises(lexgraph.NoResultError):
        cases.rank(as_of=1700)
    with pytest.raises(lexgraph.WriteError):
        cases.rank(output="README.md/a.csv")
    for convert in (cases.info().to_numpy, lambda: cases.rank().to_scipy("id")):
        with pytest.raises(lexgraph.UsageError):
            convert()
    (tmp_path / "mine.csv").write_text("source,target\na,b\n")
    with pytest.raises(lexgraph.UsageError, match="would replace the input"):
        lexgraph.open(tmp_path / "mine.csv").rank().save(tmp_path / "mine.csv")
    (tmp_path / "bad.edges").write_text("a b 1\nb c 2\nc d -1\n")
    with pytest.raises(lexgraph.ReadError) as bad:
        lexgraph.open(tmp_path / "bad.edges")
    assert (pickle.loads(pickle.dumps(bad.value)).line, bad.value.path) == (3, str(tmp_path / "bad.edges"))
    (tmp_path / "bad.pdf").write_text("%PDF-1.4")
    with pytest.warns(lexgraph.UnreadableWarning, match="bad.pdf"):
        lexgraph.open(["fixtures", tmp_path / "bad.pdf"])


def test_help_shows_the_keywords(cases):
    assert list(inspect.signature(cases.show).parameters)[:2] == ["case", "as_of"]
    assert inspect.signature(cases.trace).parameters["from_"].kind is inspect.Parameter.KEYWORD_ONLY
    assert "as_of" in inspect.signature(lexgraph.open).parameters
    for name, _, has_sources, _ in _native.commands():
        assert "--" not in getattr(lexgraph.Corpus if has_sources else lexgraph, name).__doc__


def test_every_keyword_reaches_an_option(cases):
    # Serde passes over a name that no struct has, and refuses an object as the value of any that it knows.
    for name, _, has_sources, options in _native.commands():
        for option in (option["name"] for option in options if option["name"] not in ("seed", "threads")):
            keywords = f'{{"{option}": {{"a": 1, "b": 2}}}}'
            with pytest.raises(lexgraph.UsageError, match=f"^`{option}_?`: "):
                if has_sources and option in INPUT_OPTIONS:
                    _native.Input(keywords, [], None, print)
                else:
                    _native.run(name, keywords, [], None, None, print)


def test_errors_speak_of_keywords_and_rows(cases):
    for options, message in [
        ({"samples": 100, "shard": "1/2"}, "`shard` does not go with `samples`"),
        ({"min_shared": 2}, "`min_shared` needs `network=terms"),
        ({"top": -1}, "`top` takes a whole number"),
        ({"as_of": "someday"}, "`as_of`: "),
    ]:
        with pytest.raises(lexgraph.UsageError, match=message):
            cases.rank(**options)
    with pytest.raises(lexgraph.ReadError, match="^table, row 1: ") as bad:
        lexgraph.open(pandas.DataFrame({"source": ["a\nb", "b"], "target": ["b", "c"], "weight": [1, -1]}))
    assert (bad.value.row, bad.value.line) == (1, None)
    with pytest.raises(lexgraph.ReadError, match="`pairs`, row 1: no case is called"):
        cases.similar(pairs=pandas.DataFrame({"one": ["Mapp", "Mapp"], "other": ["Wolf", "Nobody"]}))


def test_odd_values_pass_or_are_explained(cases, tmp_path):
    assert len(lexgraph.open("fixtures", threads=2.0, nodes=False).communities(seed=2**64 - 1)) > 0
    for call, message in [
        (lambda: cases.rank(seed=10**400), "`seed` takes a whole number from 0 to"),
        (lambda: cases.rank(every=70000), "`every`: .*too large"),
        (lambda: cases.classify(labels="examples/subjects.csv", folds=70000), "`folds` must be from 2 to 100"),
        (lambda: cases.similar(text="\ud800"), "`text` holds .* not valid in UTF-8"),
        (lambda: cases.rank(output=tmp_path / "\udcff.csv"), "`output` holds .* not valid in UTF-8"),
        (lambda: cases.rank().save(tmp_path / "x.svg"), "a table is saved as .*`draw`"),
        (lambda: lexgraph.open([]), "sources is empty"),
    ]:
        with pytest.raises(lexgraph.UsageError, match=message):
            call()
    with pytest.raises(TypeError, match="a list of pairs"):
        cases.links(train=("act.txt", "links.csv"))


def test_results_pickle_and_still_spare_their_sources(cases):
    table = cases.classify(labels="examples/subjects.csv", folds=5, features="text")
    copy = pickle.loads(pickle.dumps(table, protocol=0))
    assert copy.to_arrow() == table.to_arrow() and repr(copy) == repr(table)
    assert copy.scores["accuracy"] == numpy.mean(numpy.equal(table["class"], table["predicted"]))
    assert str(pickle.loads(pickle.dumps(cases.draw()))) == str(cases.draw())
    with pytest.raises(lexgraph.UsageError, match="would replace the input"):
        copy.save("examples/subjects.csv")


def test_an_open_corpus_answers_several_threads_at_once(tmp_path):
    lexgraph.add(tmp_path / "a.lexgraph", "fixtures")
    texts = ["right to counsel", "search of a house", "segregated schools", "a coerced confession"] * 4
    for source in ("fixtures", tmp_path / "a.lexgraph"):
        with lexgraph.open(source) as shared, ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda text, shared=shared: shared.similar(text=text).to_arrow(), texts))
        assert together == [lexgraph.open("fixtures").similar(text=text).to_arrow() for text in texts]


def test_a_kept_reading_does_not_wait_for_another(cases):
    with ThreadPoolExecutor(1) as pool, cases._lock:
        assert len(pool.submit(cases.info).result(timeout=30)) > 0


def test_ctrl_c_stops_work_that_holds_no_lock():
    ring = lexgraph.open(pandas.DataFrame({"source": range(5000), "target": [*range(1, 5000), 0]}))
    # The timer's thread runs only if the GIL is free, and the work would take hours.
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ring.embed(walks=10000)
    assert len(ring.rank()) == 5000


def test_a_cancelled_call_writes_nothing(tmp_path):
    ring = lexgraph.open(pandas.DataFrame({"source": range(5000), "target": [*range(1, 5000), 0]}))
    threading.Timer(0.03, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ring.export(output=tmp_path / "ring.svg", max_nodes=5000)
    assert os.listdir(tmp_path) == []
