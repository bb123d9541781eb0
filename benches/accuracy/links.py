"""References between an act's articles, and links from its recitals."""

from collections.abc import Iterable
from pathlib import Path

from .bench import Bench, Figures, Overlap, Row

GDPR, DORA, CRA = "32016R0679", "32022R2554", "32024R2847"

# The known links, and the act of each.
EDITORS = "gdpr"
LISTS = {EDITORS: GDPR, "gdpr-typed": GDPR, "dora-typed": DORA, "cra-typed": CRA}

MODELS = ["svm", "bayes", "neighbours", "tree", "forest", "stack", "blend"]


def by_article(rows: Iterable[Row]) -> set[tuple[str, str]]:
    return {(row["source"].partition(".")[0], row["target"].partition(".")[0]) for row in rows}


def files(bench: Bench, name: str) -> tuple[Path, Path]:
    return bench.path(f"eu-acts/html/eli/{LISTS[name]}.en.xhtml"), bench.path(f"eu-links/{name}.csv")


def whole_act(bench: Bench, name: str, *arguments: object) -> float:
    return Overlap.of(by_article(bench.stream("links", *arguments)), by_article(bench.table(f"eu-links/{name}.csv"))).f1


def from_other_acts(bench: Bench, name: str, *options: str) -> float:
    others = [other for other, act in LISTS.items() if other != EDITORS and act != LISTS[name]]
    training = [word for other in others for word in ("--train", *files(bench, other))]
    return whole_act(bench, name, files(bench, name)[0], *training, *options)


def ten_folds(bench: Bench, name: str, *options: str) -> dict[tuple[str, str], Row]:
    act, known = files(bench, name)
    return {(row["label"], row["features"]): row for row in bench.stream("links", act, "--labels", known, *options)}


def references(bench: Bench) -> Figures:
    def edges(language: str) -> list[Row]:
        act = bench.path(f"eu-acts/formex/{GDPR}/L_2016119{language}.01000101.xml")
        return bench.rows("export", act, "--network", "parts", "--layer", "cites")

    english = edges("EN")
    yield "GDPR, references in English", str(len(english))
    for language in ("IT", "FR", "DE", "ES"):
        agreement = Overlap.of(by_article(edges(language)), by_article(english))
        yield f"GDPR, references in {language} against those: F1", agreement.f1


def lists(bench: Bench) -> Figures:
    for name in LISTS:
        yield f"{name}, untrained: F1", whole_act(bench, name, files(bench, name)[0])
        yield f"{name}, other acts: F1", from_other_acts(bench, name)
        folds = ten_folds(bench, name)
        yield f"{name}, ten folds: F1", folds["any link", "all"]["f1"]
        yield f"{name}, with no graph: F1", folds["any link", "no graph"]["f1"]
        if name != EDITORS:
            yield f"{name}, paragraphs: F1", ten_folds(bench, name, "--level", "paragraph")["any link", "all"]["f1"]
            labels = [row for (label, features), row in folds.items() if label != "any link" and features == "all"]
            yield f"{name}, the commonest label: F1", max(labels, key=lambda row: row["known"])["f1"]


def languages(bench: Bench) -> Figures:
    for language, ending in (("French", "fr.xhtml"), ("Italian", "it.html")):
        act = bench.path(f"eu-acts/html/eli/{GDPR}.{ending}")
        yield f"{EDITORS} in {language}, untrained: F1", whole_act(bench, EDITORS, act)


def models(bench: Bench) -> Figures:
    for model in MODELS:
        for name in LISTS:
            yield f"`{model}`, {name}, other acts: F1", from_other_acts(bench, name, "--model", model)
        folds = ten_folds(bench, EDITORS, "--model", model)
        yield f"`{model}`, {EDITORS}, ten folds: F1", folds["any link", "all"]["f1"]
