# /// script
# requires-python = ">=3.10"
# dependencies = ["igraph", "numpy", "scikit-learn", "scipy"]
# ///
"""Computes the published figures of accuracy from public data, as Markdown rows. docs/figures.md describes the data."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from accuracy import citations, drafts, learning, links, networks, similarity, treatment
from accuracy.bench import ROOT, Bench, Figures, MissingData, RunFailed

GROUPS: dict[str, list[Callable[[Bench], Figures]]] = {
    "citations": [citations.edges, citations.years, citations.british, citations.canadian, citations.indian],
    "headers": [citations.headers],
    "sentences": [citations.sentences],
    "treatment": [treatment.overrulings, treatment.american, treatment.canadian, treatment.outcomes],
    "drafts": [drafts.planted, drafts.opinions],
    "links": [links.references, links.lists, links.languages],
    "link-models": [links.models],
    "classify": [learning.contracts, learning.contract_features, learning.exported_features, learning.issue_areas],
    "models": [learning.contract_models, learning.cora_models],
    "cluster": [learning.contract_clusters, learning.cora_clusters],
    "embeddings": [networks.embeddings],
    "communities": [networks.communities],
    "sampling": [networks.sampling],
    "measures": [networks.measures],
    "experts": [similarity.experts],
    "irled": [similarity.irled],
    "signals": [similarity.signals],
    "neighbours": [similarity.supreme_court, similarity.court_of_justice, similarity.cora, similarity.blogcatalog],
}


def report(group: str, bench: Bench) -> bool:
    """Prints a group's rows, and says whether lexgraph ran without failing."""
    is_sound = True
    for measure in GROUPS[group]:
        try:
            for name, value in measure(bench):
                print(f"| {group} | {name} | {value if isinstance(value, str) else f'{value:.3f}'} |", flush=True)
        except MissingData as path:
            print(f"{group}: skipped {measure.__name__}, since there is no {path}", file=sys.stderr)
        except RunFailed as error:
            print(f"{group}: {error}", file=sys.stderr)
            is_sound = False
    return is_sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the data sets, a folder each")
    parser.add_argument(
        "--only", action="append", choices=GROUPS, metavar="GROUP", help=f"may be repeated: {', '.join(GROUPS)}"
    )
    parser.add_argument("--program", default=str(ROOT / "target/release/lexgraph"), metavar="PATH")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    if not shutil.which(options.program):
        parser.error(f"{options.program} is not a program: run `cargo build --release`, or give --program")
    print("| group | figure | value |\n| --- | --- | --- |", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.program, options.folder, Path(scratch))
        sound = [report(group, bench) for group in options.only or GROUPS]
    sys.exit(0 if all(sound) else 1)


if __name__ == "__main__":
    main()
