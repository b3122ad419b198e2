"""Count the 8-mers of sequences of A, C, G and U into a sparse matrix.

The usual NumPy code takes a sequence at a time. The tuned one works on blocks that
stay in the cache, on several threads. scikit-learn's vectoriser holds the
interpreter's lock, so it gets a process for each thread.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import numpy as np
import sklearn
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from side import Reply, Run, Task, serve, timed
from sklearn.feature_extraction.text import CountVectorizer

K, COLUMNS = 8, 4**8
BLOCK_BASES = 1 << 17
CODES = bytes.maketrans(b"ACGU", bytes(range(4)))

# The counts, their columns and the number of entries in each row.
Block = tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.intp]]


def count_block(sequences: list[str]) -> Block:
    """Roll the codes by doubling, and count them by sorting, or in a table if long."""
    text = "".join([*sequences, "A" * (K - 1)]).encode().translate(CODES)
    bases = np.frombuffer(text, np.uint8)
    twos = bases[:-1] * np.uint8(4) | bases[1:]
    fours = twos[:-2] * np.uint8(16) | twos[2:]
    codes = fours[:-4].astype(np.uint16) << 8 | fours[4:]
    if len(sequences) == 1:
        table = np.bincount(codes[: 1 - K], minlength=COLUMNS)
        used = np.flatnonzero(table > 0)
        counts = table[used].astype(np.float32)
        return counts, used.astype(np.int32), np.array([len(used)])

    lengths = np.fromiter(map(len, sequences), np.intp, len(sequences))
    rows = np.arange(len(sequences) + 1, dtype=np.int32) * np.int32(COLUMNS)
    keys = np.repeat(rows[:-1], lengths)
    keys |= codes
    # Windows that run off a sequence's end sort last, and are cut off.
    keys[np.cumsum(lengths)[:, None] - np.arange(1, K)] = rows[-1]
    keys.sort()
    keys = keys[: len(keys) - (K - 1) * len(sequences) + 1]
    ends = np.flatnonzero(keys[1:] != keys[:-1])
    keys = keys[ends]
    counts = np.diff(ends, prepend=-1).astype(np.float32)
    return counts, keys & (COLUMNS - 1), np.diff(np.searchsorted(keys, rows))


def with_numpy(sequences: list[str], threads: int) -> csr_matrix:
    """Count blocks of sequences, and join them."""
    step = max(BLOCK_BASES // len(sequences[0]), 1)
    blocks = (sequences[at : at + step] for at in range(0, len(sequences), step))
    with ThreadPoolExecutor(threads) as pool:
        parts = zip(*pool.map(count_block, blocks), strict=True)
        counts, columns, sizes = pool.map(np.concatenate, parts)
    starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
    return csr_matrix((counts, columns, starts), shape=(len(sequences), COLUMNS))


def roll(sequence: str) -> tuple[NDArray[np.uint16], NDArray[np.intp]]:
    """Return the columns and counts of one sequence."""
    bases = np.frombuffer(sequence.encode().translate(CODES), np.uint8)
    codes = bases[: 1 - K].astype(np.uint16)
    for shift in range(1, K):
        codes <<= 2
        codes |= bases[shift : shift + len(codes)]
    columns, counts = np.unique(codes, return_counts=True)
    return columns, counts


def with_rolling(sequences: list[str], _threads: int) -> csr_matrix:
    """Use one thread, since more would only contend for the interpreter's lock."""
    columns, counts = zip(*map(roll, sequences), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    entries = np.concatenate(counts, dtype=np.float32), np.concatenate(columns)
    return csr_matrix((*entries, starts), shape=(len(sequences), COLUMNS))


def vectorise(sequences: list[str]) -> csr_matrix:
    """Count with a fixed vocabulary, so that the parts can be joined."""
    return CountVectorizer(
        analyzer="char",
        ngram_range=(K, K),
        lowercase=False,
        vocabulary=map("".join, product("ACGU", repeat=K)),
        dtype=np.float32,
    ).transform(sequences)


def with_sklearn(sequences: list[str], threads: int) -> csr_matrix:
    """Give each process an equal part."""
    cuts = np.linspace(0, len(sequences), threads + 1, dtype=int)
    parts = (delayed(vectorise)(sequences[a:b]) for a, b in pairwise(cuts))
    return vstack(Parallel(threads)(parts), format="csr")


def prepare(task: Task) -> Run:
    """Read the sequences, and start any processes."""
    sequences = (task.folder / "records.fa").read_text().splitlines()[1::2]
    name, count = {
        "tuned": (f"NumPy {np.__version__}, tuned", with_numpy),
        "rolling": (f"NumPy {np.__version__}, rolling", with_rolling),
        "sklearn": (f"scikit-learn {sklearn.__version__}", with_sklearn),
    }[task.method]
    count(sequences[: task.threads], task.threads)

    def run() -> Reply:
        seconds, matrix = timed(lambda: count(sequences, task.threads))
        totals = np.ones(len(sequences), np.float32) @ matrix
        by_column = totals.astype(float) @ np.arange(COLUMNS)
        by_row = np.diff(matrix.indptr) @ np.arange(len(sequences))
        return Reply(name, seconds, [matrix.nnz, float(by_column), float(by_row)])

    return run


if __name__ == "__main__":
    serve(prepare)
