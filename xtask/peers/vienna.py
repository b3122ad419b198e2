"""Fold with ViennaRNA, whole or in ribolearn's windows, and score its MEA structures.

Only the partition function and the pair probabilities are timed: not the minimum
free energy that scales them, nor the decoding.
"""

import math
from statistics import mean

import RNA
from side import Reply, Run, Task, serve, timed

Pairs = set[tuple[int, int]]
OPENERS = dict(zip(")]}>abcdefgh", "([{<ABCDEFGH", strict=True))


def pairs(notation: str, offset: int = 0) -> Pairs:
    """List the pairs of a dot-bracket structure, crossing ones included."""
    found: Pairs = set()
    unclosed: dict[str, list[int]] = {opener: [] for opener in OPENERS.values()}
    for position, mark in enumerate(notation, offset):
        if mark in unclosed:
            unclosed[mark].append(position)
        elif mark in OPENERS:
            found.add((unclosed[OPENERS[mark]].pop(), position))
    return found


def f1(found: Pairs, known: Pairs) -> float:
    """Score exact pairs."""
    return 2 * len(found & known) / (len(found) + len(known)) if found | known else 1


def fold(sequence: str, window: int) -> tuple[float, Pairs]:
    """Fold windows that overlap by half, and take each pair from the most central."""
    spare = max(len(sequence) - window, 0)
    steps = math.ceil(spare / (window / 2))
    starts = [step * spare // max(steps, 1) for step in range(steps + 1)]
    seconds, found = 0.0, set()
    for start in starts:
        compound = RNA.fold_compound(sequence[start : start + window])
        compound.exp_params_rescale(compound.mfe()[1])
        seconds += timed(compound.pf)[0]
        for i, j in pairs(compound.MEA(1.0)[0], start):
            if start == min((abs(2 * s + window - i - j), s) for s in starts)[1]:
                found.add((i, j))
    return seconds, found


def prepare(task: Task) -> Run:
    """Read the sequences, and their structures if those are known."""
    if (task.folder / "records.dbn").exists():
        lines = (task.folder / "records.dbn").read_text().splitlines()
        sequences, known = lines[1::3], [pairs(line) for line in lines[2::3]]
    else:
        lines = (task.folder / "records.fa").read_text().splitlines()
        sequences, known = lines[1::2], []
    name, window = f"ViennaRNA {RNA.__version__}", max(map(len, sequences))
    if task.method == "windows":
        name, window = f"{name}, in our windows", task.settings["window"]

    def run() -> Reply:
        seconds, found = zip(*(fold(one, window) for one in sequences), strict=True)
        return Reply(name, sum(seconds), [mean(map(f1, found, known))] if known else [])

    return run


if __name__ == "__main__":
    serve(prepare)
