"""Read the labelled matrix that xtask/src/bench/input/matrix/files.rs writes."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix


def integers(path: Path) -> NDArray[np.intp]:
    """Read a file of indices."""
    return np.fromfile(path, np.intp)


def sparse(folder: Path) -> csr_matrix:
    """Read the values, with 32-bit indices."""
    values = np.fromfile(folder / "values", np.float32)
    parts = values, integers(folder / "columns"), integers(folder / "starts")
    return csr_matrix(parts, shape=tuple(integers(folder / "shape")))
