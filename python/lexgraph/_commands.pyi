# Made by write_stubs.py; a test checks that it is current.

import datetime
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, overload

from typing_extensions import Unpack

from . import _native
from ._keywords import Keywords
from .results import Picture, Table

_Path: TypeAlias = str | os.PathLike[str]
_PathOrTable: TypeAlias = Any
_Text: TypeAlias = str | int | datetime.date

def run(command: str, keywords: Keywords, input: _native.Input | None = None) -> Any: ...
def documented(function: Callable[..., Any], options: Mapping[str, Any], about: str) -> Callable[..., Any]: ...
def add_keywords(corpus: _Path, sources: Any, options: Mapping[str, Any]) -> Keywords: ...
def add(corpus: _Path, sources: Any, **options: Unpack[AddOptions]) -> None: ...
def remove(corpus: _Path, cases: _Text | Iterable[_Text], **options: Unpack[RemoveOptions]) -> None: ...
def agreement(sheets: Any, *, output: _Path | None = None, **options: Unpack[AgreementOptions]) -> Table: ...

class InputOptions(TypedDict, total=False):
    as_of: _Text | None
    majority_only: bool | None
    links: _PathOrTable
    nodes: _PathOrTable
    input: Literal["edges", "documents"] | None
    columns: _Text | Sequence[_Text] | Mapping[str, str] | None
    encoding: _Text | None
    reporters: _Path | None
    jurisdiction: Literal["us", "uk", "in", "au", "ca", "nz", "eu", "echr"] | None
    language: _Text | None
    threads: int | None
    seed: int | None

class NetworkOptions(TypedDict, total=False):
    network: str | None
    level: Literal["article", "paragraph"] | None
    unit: Literal["sentence", "part"] | None
    min_shared: int | None
    max_group: int | None
    weight: Literal["count", "npmi"] | None
    layer: _Text | Sequence[_Text] | None
    layer_weights: _Text | Sequence[_Text] | Mapping[str, float] | None
    matching: _Text | None
    where: _Text | Sequence[_Text] | None
    citing_since: _Text | None
    largest_component: bool | None
    around: _Text | Sequence[_Text] | None
    depth: int | None
    held_only: bool | None
    undirected: bool | None
    weighted: bool | None
    unweighted: bool | None
    phrases: bool | None
    phrase_list: _PathOrTable
    stop_words: _PathOrTable
    keep_words: _PathOrTable
    stems: _PathOrTable
    no_stemming: bool | None
    nouns: bool | None

class ReportOptions(InputOptions, NetworkOptions, total=False):
    max_nodes: int | None

class InfoOptions(InputOptions, total=False):
    ...

class CasesOptions(InputOptions, NetworkOptions, total=False):
    ...

class CitesOptions(InputOptions, total=False):
    case: _Text | None
    document: _Text | None

class SplitOptions(InputOptions, total=False):
    into: Literal["sentences", "parts"] | None

class SearchOptions(InputOptions, total=False):
    top: int | None

class ShowOptions(InputOptions, total=False):
    ...

class ReadOptions(InputOptions, total=False):
    at: _Text | None
    summary: bool | None
    theme: Literal["facts", "arguments", "law", "reasoning", "ruling"] | None

class CheckOptions(InputOptions, total=False):
    ...

class RankOptions(InputOptions, NetworkOptions, total=False):
    by: _Text | Sequence[_Text] | None
    top: int | None
    every: int | None
    window: int | None
    per_layer: bool | None
    personalize: _Text | Sequence[_Text] | None
    case: _Text | Sequence[_Text] | None
    shard: _Text | None
    sums: _PathOrTable
    samples: int | None
    alpha: float | None
    damping: float | None

class StatsOptions(InputOptions, NetworkOptions, total=False):
    ...

class CompareOptions(InputOptions, total=False):
    where: _Text | Sequence[_Text] | None
    matching: _Text | None
    against: _Text | Sequence[_Text] | None
    edges: bool | None
    min_shared: int | None
    top: int | None
    phrases: bool | None
    phrase_list: _PathOrTable
    stop_words: _PathOrTable
    keep_words: _PathOrTable
    stems: _PathOrTable
    no_stemming: bool | None
    nouns: bool | None

class CommunitiesOptions(InputOptions, NetworkOptions, total=False):
    resolution: float | None
    multilayer: bool | None

class ClusterOptions(InputOptions, NetworkOptions, total=False):
    clusters: int | None
    by: Literal["text", "network"] | None
    method: Literal["kmeans", "bisecting", "hierarchical"] | None
    linkage: Literal["single", "complete", "average", "ward"] | None
    walks: int | None
    length: int | None
    window: int | None
    p: float | None
    q: float | None
    directed: bool | None
    dimensions: int | None

class LayersOptions(InputOptions, NetworkOptions, total=False):
    compare: bool | None

class TraceOptions(InputOptions, NetworkOptions, total=False):
    from_: _Text | None
    to: _Text | None
    main_path: bool | None

class EmbedOptions(InputOptions, NetworkOptions, total=False):
    method: Literal["node2vec", "deepwalk"] | None
    multilayer: bool | None
    dimensions: int | None
    walks: int | None
    length: int | None
    window: int | None
    p: float | None
    q: float | None
    directed: bool | None

class SimilarOptions(InputOptions, NetworkOptions, total=False):
    to: _Text | Sequence[_Text] | None
    query: _PathOrTable
    text: _Text | Sequence[_Text] | None
    all: bool | None
    pairs: _PathOrTable
    top: int | None
    explain: bool | None
    method: str | None
    new_only: bool | None
    court: _Text | Sequence[_Text] | None
    since: _Text | None
    until: _Text | None
    before_query: bool | None
    without: _Text | Sequence[_Text] | None
    ngrams: int | None
    min_ngrams: int | None
    cbow: bool | None
    taxonomy: _PathOrTable
    measure: Literal["path", "wu-palmer", "resnik", "lin"] | None
    vectors: _Path | None
    model: _Text | None
    dimensions: int | None
    walks: int | None
    length: int | None
    window: int | None
    p: float | None
    q: float | None
    directed: bool | None

class ConceptsOptions(InputOptions, total=False):
    case: _Text | Sequence[_Text] | None
    phrases: bool | None
    phrase_list: _PathOrTable
    stop_words: _PathOrTable
    keep_words: _PathOrTable
    stems: _PathOrTable
    no_stemming: bool | None
    nouns: bool | None

class EvaluateOptions(InputOptions, NetworkOptions, total=False):
    pairs: _PathOrTable
    relevant: _PathOrTable
    query: _PathOrTable
    k: int | None
    method: _Text | Sequence[_Text] | None
    new_only: bool | None
    court: _Text | Sequence[_Text] | None
    since: _Text | None
    until: _Text | None
    before_query: bool | None
    without: _Text | Sequence[_Text] | None
    ngrams: int | None
    min_ngrams: int | None
    cbow: bool | None
    taxonomy: _PathOrTable
    measure: Literal["path", "wu-palmer", "resnik", "lin"] | None
    vectors: _Path | None
    model: _Text | None
    dimensions: int | None
    walks: int | None
    length: int | None
    window: int | None
    p: float | None
    q: float | None
    directed: bool | None

class FeaturesOptions(InputOptions, NetworkOptions, total=False):
    target: _Text | None
    by: _Text | Sequence[_Text] | None
    without: _Text | Sequence[_Text] | None
    with_: _Text | Sequence[_Text] | None
    at_decision: bool | None
    new: _PathOrTable
    train_until: _Text | None
    embedding: bool | None
    samples: int | None
    exact: bool | None
    text: Literal["count", "binary", "tfidf", "sublinear"] | None
    ngrams: int | None
    min_ngrams: int | None
    headings: bool | None
    min_texts: int | None
    style: bool | None
    polarity: _PathOrTable
    pairs: _PathOrTable
    edges: int | None
    non_edges: int | None
    negatives: Literal["random", "hard"] | None
    dimensions: int | None
    walks: int | None
    length: int | None
    window: int | None
    p: float | None
    q: float | None
    directed: bool | None

class ClassifyOptions(InputOptions, NetworkOptions, total=False):
    scores: _Path | None
    confusion: _Path | None
    save: _Path | None
    labels: _PathOrTable
    apply: _PathOrTable
    class_: _Text | None
    model: Literal["svm", "logistic", "bayes", "neighbours", "tree", "forest", "stack", "blend"] | None
    class_weights: _Text | Sequence[_Text] | Mapping[str, float] | None
    features: Literal["text", "network", "both"] | None
    ngrams: int | None
    min_ngrams: int | None
    word2vec: bool | None
    cbow: bool | None
    vectors: _Path | None
    no_headings: bool | None
    folds: int | None
    group: _Text | None
    train_until: _Text | None
    ablate: bool | None

class LinksOptions(InputOptions, total=False):
    sheet: _Path | None
    candidates: int | None
    level: Literal["article", "paragraph"] | None
    train: _PathOrTable
    model: Literal["svm", "logistic", "bayes", "neighbours", "tree", "forest", "stack", "blend"] | None
    min_score: float | None
    labels: _PathOrTable

class AgreementOptions(TypedDict, total=False):
    gold: _Path | None
    threads: int | None
    seed: int | None

class ExportOptions(InputOptions, NetworkOptions, total=False):
    evidence: bool | None
    flatten: bool | None
    by: Literal["betweenness"] | None
    cloud: bool | None
    max_nodes: int | None
    by_year: bool | None
    color_by: _Text | None
    size_by: _Text | None
    all_edges: bool | None
    title: _Text | None

class AddOptions(TypedDict, total=False):
    shard: _Text | None
    nodes: _PathOrTable
    input: Literal["edges", "documents"] | None
    columns: _Text | Sequence[_Text] | Mapping[str, str] | None
    encoding: _Text | None
    reporters: _Path | None
    jurisdiction: Literal["us", "uk", "in", "au", "ca", "nz", "eu", "echr"] | None
    language: _Text | None
    threads: int | None
    seed: int | None

class RemoveOptions(TypedDict, total=False):
    threads: int | None
    seed: int | None

class Commands:
    def _ask(self, command: str, options: Mapping[str, Any]) -> Any: ...
    def report(self, output: _Path, **options: Unpack[ReportOptions]) -> None: ...
    @overload
    def info(self, **options: Unpack[InfoOptions]) -> Table: ...
    @overload
    def info(self, *, output: _Path, format: str | None = None, **options: Unpack[InfoOptions]) -> None: ...
    @overload
    def cases(self, **options: Unpack[CasesOptions]) -> Table: ...
    @overload
    def cases(self, *, output: _Path, format: str | None = None, **options: Unpack[CasesOptions]) -> None: ...
    @overload
    def cites(self, **options: Unpack[CitesOptions]) -> Table: ...
    @overload
    def cites(self, *, output: _Path, format: str | None = None, **options: Unpack[CitesOptions]) -> None: ...
    @overload
    def split(self, **options: Unpack[SplitOptions]) -> Table: ...
    @overload
    def split(self, *, output: _Path, format: str | None = None, **options: Unpack[SplitOptions]) -> None: ...
    @overload
    def search(self, query: _Text, **options: Unpack[SearchOptions]) -> Table: ...
    @overload
    def search(self, query: _Text, *, output: _Path, format: str | None = None, **options: Unpack[SearchOptions]) -> None: ...
    @overload
    def show(self, case: _Text, **options: Unpack[ShowOptions]) -> Table: ...
    @overload
    def show(self, case: _Text, *, output: _Path, format: str | None = None, **options: Unpack[ShowOptions]) -> None: ...
    @overload
    def read(self, case: _Text, **options: Unpack[ReadOptions]) -> str: ...
    @overload
    def read(self, case: _Text, *, output: _Path, format: str | None = None, **options: Unpack[ReadOptions]) -> None: ...
    @overload
    def check(self, draft: _PathOrTable, **options: Unpack[CheckOptions]) -> Table: ...
    @overload
    def check(self, draft: _PathOrTable, *, output: _Path, format: str | None = None, **options: Unpack[CheckOptions]) -> None: ...
    @overload
    def check(self, draft: _PathOrTable, *, format: Literal["html"], **options: Unpack[CheckOptions]) -> Picture: ...
    @overload
    def rank(self, **options: Unpack[RankOptions]) -> Table: ...
    @overload
    def rank(self, *, output: _Path, format: str | None = None, **options: Unpack[RankOptions]) -> None: ...
    @overload
    def rank(self, *, format: Literal["svg"], **options: Unpack[RankOptions]) -> Picture: ...
    @overload
    def stats(self, **options: Unpack[StatsOptions]) -> Table: ...
    @overload
    def stats(self, *, output: _Path, format: str | None = None, **options: Unpack[StatsOptions]) -> None: ...
    @overload
    def compare(self, **options: Unpack[CompareOptions]) -> Table: ...
    @overload
    def compare(self, *, output: _Path, format: str | None = None, **options: Unpack[CompareOptions]) -> None: ...
    @overload
    def communities(self, **options: Unpack[CommunitiesOptions]) -> Table: ...
    @overload
    def communities(self, *, output: _Path, format: str | None = None, **options: Unpack[CommunitiesOptions]) -> None: ...
    @overload
    def cluster(self, **options: Unpack[ClusterOptions]) -> Table: ...
    @overload
    def cluster(self, *, output: _Path, format: str | None = None, **options: Unpack[ClusterOptions]) -> None: ...
    @overload
    def layers(self, **options: Unpack[LayersOptions]) -> Table: ...
    @overload
    def layers(self, *, output: _Path, format: str | None = None, **options: Unpack[LayersOptions]) -> None: ...
    @overload
    def trace(self, **options: Unpack[TraceOptions]) -> Table: ...
    @overload
    def trace(self, *, output: _Path, format: str | None = None, **options: Unpack[TraceOptions]) -> None: ...
    @overload
    def trace(self, *, format: Literal["svg", "dot"], **options: Unpack[TraceOptions]) -> Picture: ...
    @overload
    def embed(self, **options: Unpack[EmbedOptions]) -> Table: ...
    @overload
    def embed(self, *, output: _Path, format: str | None = None, **options: Unpack[EmbedOptions]) -> None: ...
    @overload
    def similar(self, **options: Unpack[SimilarOptions]) -> Table: ...
    @overload
    def similar(self, *, output: _Path, format: str | None = None, **options: Unpack[SimilarOptions]) -> None: ...
    @overload
    def concepts(self, **options: Unpack[ConceptsOptions]) -> Table: ...
    @overload
    def concepts(self, *, output: _Path, format: str | None = None, **options: Unpack[ConceptsOptions]) -> None: ...
    @overload
    def concepts(self, *, format: Literal["svg"], **options: Unpack[ConceptsOptions]) -> Picture: ...
    @overload
    def evaluate(self, **options: Unpack[EvaluateOptions]) -> Table: ...
    @overload
    def evaluate(self, *, output: _Path, format: str | None = None, **options: Unpack[EvaluateOptions]) -> None: ...
    @overload
    def features(self, **options: Unpack[FeaturesOptions]) -> Table: ...
    @overload
    def features(self, *, output: _Path, format: str | None = None, **options: Unpack[FeaturesOptions]) -> None: ...
    @overload
    def classify(self, **options: Unpack[ClassifyOptions]) -> Table: ...
    @overload
    def classify(self, *, output: _Path, format: str | None = None, **options: Unpack[ClassifyOptions]) -> None: ...
    @overload
    def links(self, **options: Unpack[LinksOptions]) -> Table: ...
    @overload
    def links(self, *, output: _Path, format: str | None = None, **options: Unpack[LinksOptions]) -> None: ...
    @overload
    def export(self, **options: Unpack[ExportOptions]) -> Table: ...
    @overload
    def export(self, *, output: _Path, format: str | None = None, **options: Unpack[ExportOptions]) -> None: ...
    @overload
    def export(self, *, format: Literal["svg", "html", "dot", "graphml", "gexf", "json", "mpx"], **options: Unpack[ExportOptions]) -> Picture: ...
