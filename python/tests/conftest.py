import io
import signal
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

import lexgraph

ROOT = Path(__file__).parents[2]

# A shell starts a background job with Ctrl-C ignored, and some tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="session")
def cases():
    return lexgraph.open(ROOT / "fixtures")


@pytest.fixture
def program():
    """The table that the installed command prints."""

    def run(*words):
        printed = subprocess.run([Path(sys.executable).with_name("lexgraph"), *words], capture_output=True, check=True)
        return pandas.read_csv(io.BytesIO(printed.stdout), engine="pyarrow")

    return run
