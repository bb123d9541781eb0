"""Times every command on a tenth of a folder's documents and on all, to find what grows faster than its input."""

import argparse
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target" / "release" / "lexgraph"

# CASE is the first document's id, DRAFT its file, and LABELS gives the documents two classes in turn.
JOBS = """
    info, cases, cites, split --into sentences, search --for court, show --case CASE, read --case CASE,
    check --draft DRAFT, rank, rank --by betweenness, rank --by closeness, rank --every 2, stats, layers --compare,
    communities, cluster, trace --main-path, embed, similar --to CASE, similar --all, features,
    features --at-decision, classify --labels LABELS, classify --labels LABELS --model forest, export --evidence,
    export --format dot, export --network terms, export --network terms --phrases, export --network terms --nouns,
    export --network statutes, export --network cocitation, export --network coupling
"""


def seconds(job: str, files: list[Path], folder: Path) -> float:
    names = {"CASE": files[0].stem, "DRAFT": str(files[0]), "LABELS": str(folder / "labels.csv")}
    command, *options = (names.get(word, word) for word in job.split())
    call = [str(PROGRAM), command, str(folder / "documents"), *options]
    start = time.perf_counter()
    subprocess.run(call, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="dated judgments, one a file")
    everything = sorted(parser.parse_args().folder.iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        samples = {Path(scratch, "tenth"): everything[::10], Path(scratch, "all"): everything}
        for folder, files in samples.items():
            (folder / "documents").mkdir(parents=True)
            for file in files:
                shutil.copy(file, folder / "documents")
            labels = (f"{file.stem},{'ab'[number % 2]}\n" for number, file in enumerate(files))
            (folder / "labels.csv").write_text("id,class\n" + "".join(labels), encoding="utf-8")
        print("| job | a tenth | all | growth |\n| --- | --- | --- | --- |")
        for job in map(str.strip, JOBS.split(",")):
            small, large = (seconds(job, files, folder) for folder, files in samples.items())
            print(f"| `{job}` | {small:.2f} s | {large:.2f} s | {large / small:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
