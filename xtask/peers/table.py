"""Read the three files of a BrainSpan folder. The answer is the matrix's shape."""

from pathlib import Path

import pandas
import pyarrow
from pyarrow import csv
from side import Reply, Run, Task, serve, timed


def read_with_pandas(folder: Path) -> pandas.DataFrame:
    """Use pandas' own parser."""
    pandas.read_csv(folder / "rows_metadata.csv")
    pandas.read_csv(folder / "columns_metadata.csv")
    return pandas.read_csv(
        folder / "expression_matrix.csv", header=None, dtype="float32"
    )


def read_with_pyarrow(folder: Path) -> pyarrow.Table:
    """Use PyArrow's parallel parser, told each column's type."""
    csv.read_csv(folder / "rows_metadata.csv")
    samples = len(csv.read_csv(folder / "columns_metadata.csv"))
    types = {str(column): pyarrow.float32() for column in range(1 + samples)}
    return csv.read_csv(
        folder / "expression_matrix.csv",
        read_options=csv.ReadOptions(column_names=list(types)),
        convert_options=csv.ConvertOptions(column_types=types),
    )


def prepare(task: Task) -> Run:
    """Pick the library."""
    pyarrow.set_cpu_count(task.threads)
    name, read = {
        "pandas": (f"pandas {pandas.__version__}", read_with_pandas),
        "pyarrow": (f"PyArrow {pyarrow.__version__}", read_with_pyarrow),
    }[task.method]

    def run() -> Reply:
        seconds, table = timed(lambda: read(task.folder))
        # The first column numbers the rows.
        return Reply(name, seconds, [table.shape[0], table.shape[1] - 1])

    return run


if __name__ == "__main__":
    serve(prepare)
