"""Classifies documents with an LSTM over their stems, without and with the graph's features.

    python examples/torch/lstm.py
    python examples/torch/lstm.py contracts/ types.csv

The arguments are a folder of documents, and a table of ids and classes with a header.
Needs the lexgraph package, pandas, scikit-learn and PyTorch.
"""

import sys
from collections import Counter

import pandas
import torch
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn

import lexgraph

# A longer text is cut, and so is a longer sentence.
SENTENCES, STEMS = 40, 40
WIDTH, EPOCHS, BATCH, RATE, SEED = 64, 30, 16, 0.005, 0

# Its place among the citations, and its stems' places in the term network.
GRAPH = "^(in_degree|out_degree|pagerank|betweenness|closeness|core|clustering|stem_.*)$"


class Classifier(nn.Module):
    """`split` gives a sentence's stems as a set. So a sentence is their mean, and the LSTM reads the sentences."""

    def __init__(self, stems: int, features: int, classes: int) -> None:
        super().__init__()
        self.sentence = nn.EmbeddingBag(stems + 1, WIDTH, padding_idx=0)
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.dropout = nn.Dropout(0.3)
        self.output = nn.Linear(WIDTH + features, classes)

    def forward(self, texts: Tensor, features: Tensor) -> Tensor:
        sentences = self.sentence(texts.flatten(0, 1)).unflatten(0, texts.shape[:2])
        states, _ = self.lstm(self.dropout(sentences))
        # The greatest of all states, since the last has forgotten the title. No state is below -1.
        text = states.masked_fill(texts[:, :, :1] == 0, -1).amax(1)
        return self.output(torch.cat([self.dropout(text), features], 1))


def encode(texts: list[list[list[str]]], train: list[int]) -> Tensor:
    """Documents × sentences × stems, padded with 0. A stem counts if two of the training texts have it."""
    counts = Counter(stem for row in train for stem in {stem for sentence in texts[row] for stem in sentence})
    numbers = {stem: number for number, stem in enumerate(sorted(it for it in counts if counts[it] > 1), 1)}
    encoded = torch.zeros(len(texts), SENTENCES, STEMS, dtype=torch.long)
    for row, text in enumerate(texts):
        for place, sentence in enumerate(text):
            known = [numbers[stem] for stem in sentence if stem in numbers][:STEMS]
            encoded[row, place, : len(known)] = torch.tensor(known)
    return encoded


def fit(texts: Tensor, features: Tensor, classes: Tensor) -> Classifier:
    torch.manual_seed(SEED)
    model = Classifier(int(texts.max()), features.shape[1], int(classes.max()) + 1)
    optimizer = torch.optim.Adam(model.parameters(), RATE)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(texts)).split(BATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(texts[batch], features[batch]), classes[batch]).backward()
            optimizer.step()
    model.eval()
    return model


def main(source: str = "fixtures", labels: str = "examples/subjects.csv") -> None:
    # Sums then come in one order, so the seed decides the result.
    torch.set_num_threads(1)
    cases = lexgraph.open(source)
    graph = cases.features(without=["community"]).to_pandas().set_index("id").filter(regex=GRAPH)
    sentences = cases.split(into="sentences").to_pandas(["document", "stems"])
    stems = sentences[sentences.stems.map(len) > 0].groupby("document").stems.agg(list)

    given = pandas.read_csv(labels, dtype=str).iloc[:, :2].dropna().set_axis(["id", "name"], axis=1)
    known = given[given.id.isin(stems.index) & given.id.isin(graph.index)]
    if known.empty:
        sys.exit(f"no id in {labels} is that of a document in {source}")
    classes = torch.tensor(pandas.factorize(known.name)[0])
    train, test = train_test_split(range(len(known)), test_size=0.2, stratify=known.name, random_state=SEED)
    print(f"{len(known)} of {len(given)} labels have a text: {len(train)} to train on, and {len(test)} to test")

    texts = encode([text[:SENTENCES] for text in stems[known.id]], train)
    measures = graph.loc[known.id].to_numpy(float)
    features = torch.tensor(StandardScaler().fit(measures[train]).transform(measures), dtype=torch.float32)
    for name, used in [("stems alone", features[:, :0]), (f"with {graph.shape[1]} graph features", features)]:
        model = fit(texts[train], used[train], classes[train])
        with torch.no_grad():
            right = model(texts[test], used[test]).argmax(1) == classes[test]
        print(f"{name}: accuracy {right.float().mean():.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
