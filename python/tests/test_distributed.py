import os
import signal

import pandas
import pytest
from distributed import Client, LocalCluster

import lexgraph


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def killed(monkeypatch, tmp_path):
    """Kills the worker of the second shard, once, when it has done the work and not yet handed it over."""
    mark, run = tmp_path / "killed", lexgraph.distributed._run_shard

    def run_and_die(command, shard, paths, options):
        done = run(command, shard, paths, options)
        if shard.startswith("2/") and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return done

    monkeypatch.setattr(lexgraph.distributed, "_run_shard", lambda *given: run_and_die(*given))
    return mark


def test_a_corpus_is_the_same_though_a_worker_dies(client, killed, cases, tmp_path):
    (tmp_path / "bad.pdf").write_text("%PDF-1.4")
    with pytest.warns(lexgraph.UnreadableWarning, match="bad.pdf"):
        lexgraph.distributed.add(client, tmp_path / "all.lexgraph", ["fixtures", tmp_path / "bad.pdf"])
    assert killed.exists()
    assert lexgraph.open(tmp_path / "all.lexgraph").cites().to_arrow() == cases.cites().to_arrow()


def test_path_measures_have_the_same_digits_though_a_worker_dies(client, killed, tmp_path):
    edges = [(edge % 701, edge * edge % 997) for edge in range(3000)]
    pandas.DataFrame(edges, columns=["source", "target"]).to_csv(tmp_path / "net.csv", index=False)
    options = {"by": ["betweenness", "closeness", "harmonic", "pagerank"], "undirected": True}
    shared = lexgraph.distributed.rank(client, tmp_path / "net.csv", **options)
    assert killed.exists()
    assert shared.to_arrow() == lexgraph.open(tmp_path / "net.csv").rank(**options).to_arrow()
