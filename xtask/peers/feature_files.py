"""Reads ribolearn's feature files as users do, and computes their values afresh.

Usage: feature_files.py RIBOLEARN, from the root of the workspace.
"""

import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import load_npz
from sklearn.datasets import load_svmlight_file

LABELLED = "fixtures/labelled.fa"
Graph = tuple[str, list[set[int]]]


def run(*args: str | Path) -> str:
    return subprocess.check_output([sys.argv[1], "--quiet", *args], text=True)


def read_all(folder: Path, *args: str | Path) -> pd.DataFrame:
    """The Parquet file, once the other two are known to hold the same."""
    parquet, npz, svm = (folder / f"out.{kind}" for kind in ("parquet", "npz", "svm"))
    for path in (parquet, npz, svm):
        run("features", *args, "-o", path)
    frame = pd.read_parquet(parquet)
    ids, classes, names = list(frame["id"]), list(frame["class"]), list(frame)[2:]
    values = frame[names].to_numpy()

    np.testing.assert_array_equal(load_npz(npz).toarray(), values)
    with np.load(npz, allow_pickle=False) as arrays:
        named = [list(arrays[key]) for key in ("ids", "classes", "features")]
    assert named == [ids, classes, names]

    matrix, codes = load_svmlight_file(str(svm), dtype=np.float32)
    np.testing.assert_array_equal(matrix.toarray(), values)
    lines = [line.split() for line in svm.read_text().splitlines()]
    known = [words[3] for words in lines if words[:2] == ["#", "class"]]
    assert [known[int(code)] for code in codes] == classes
    assert [words[3] for words in lines if words[:2] == ["#", "feature"]] == names
    assert [words[-1] for words in lines if words[0] != "#"] == ids
    return frame


def graph(letters: str, edges: list[tuple[int, int]]) -> Graph:
    neighbours: list[set[int]] = [set() for _ in letters]
    for one, other in edges:
        neighbours[one].add(other)
        neighbours[other].add(one)
    return letters, neighbours


def molecule(sequence: str, notation: str) -> Graph:
    edges = list(itertools.pairwise(range(len(sequence))))
    for opening, closing in ("()", "[]"):
        stack = []
        for position, symbol in enumerate(notation):
            if symbol == opening:
                stack.append(position)
            elif symbol == closing:
                edges.append((stack.pop(), position))
    return graph(sequence, edges)


def pattern(name: str) -> Graph:
    letters, edges, branches, last = "", [], [], -1
    rings: dict[str, int] = {}
    for symbol in name:
        if symbol == "(":
            branches.append(last)
        elif symbol == ")":
            last = branches.pop()
        elif symbol in rings:
            edges.append((rings.pop(symbol), last))
        elif symbol.isdigit():
            rings[symbol] = last
        else:
            edges += [(last, len(letters))] if letters else []
            letters, last = letters + symbol, len(letters)
    return graph(letters, edges)


def holds(whole: Graph, part: Graph, placed: tuple[int, ...] = ()) -> bool:
    at = len(placed)
    if at == len(part[0]):
        return True
    beside = [whole[1][placed[other]] for other in part[1][at] if other < at]
    places = set.intersection(*beside) if beside else set(range(len(whole[0])))
    return any(
        whole[0][place] == part[0][at] and holds(whole, part, (*placed, place))
        for place in places - set(placed)
    )


def main(folder: Path) -> None:
    lines = run("fold", LABELLED).splitlines()
    headers, sequences, notations = lines[::3], lines[1::3], lines[2::3]

    (folder / "kmers.toml").write_text("kmers.k = 5")
    frame = read_all(folder, LABELLED, "--recipe", folder / "kmers.toml")
    assert list(">" + frame["id"] + " " + frame["class"]) == headers
    kmers = ["".join(letters) for letters in itertools.product("ACGU", repeat=5)]
    assert list(frame)[2:] == kmers
    for sequence, row in zip(sequences, frame[kmers].to_numpy(), strict=True):
        counts = Counter(sequence[at : at + 5] for at in range(len(sequence) - 4))
        shares = [counts[kmer] / counts.total() for kmer in kmers]
        np.testing.assert_allclose(row, shares, rtol=1e-6)

    frame = read_all(folder, LABELLED, "--recipe", "nrc")
    molecules = list(map(molecule, sequences, notations))
    assert frame.shape[1] > 1000
    for name in list(frame)[2::10]:
        part = pattern(name)
        assert list(frame[name]) == [holds(one, part) for one in molecules], name

    frame = read_all(folder, LABELLED)
    paired = [notation.count("(") / len(notation) for notation in notations]
    np.testing.assert_allclose(frame["helices_1"], paired, rtol=1e-6)

    # And back: pandas' own files give the same figures as ours.
    frame.to_parquet(folder / "pandas.parquet")
    frame.set_index("id").to_csv(folder / "pandas.csv")
    files = ("out.npz", "pandas.parquet", "pandas.csv")
    reports = {run("evaluate", folder / name, "--folds=3", "--json") for name in files}
    assert len(reports) == 1
    assert json.loads(reports.pop())["metrics"]["accuracy"] > 0.9


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
