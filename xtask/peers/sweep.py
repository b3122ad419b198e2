"""Time scikit-learn on a sweep of logistic regressions over nested column prefixes.

The answer is each width's mean ROC AUC. Only the fits and their predictions are
timed: not starting the workers, nor scoring.

This is scikit-learn at its fastest for the same objective: L-BFGS on sparse single
precision, each fit started from the one before, without input checks, and with one
process a core, as its solvers do not gain from threads.
"""

import math

import numpy as np
import sklearn
from joblib import Parallel, delayed, parallel_config
from matrix import integers, sparse
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from side import Reply, Run, Task, serve, timed
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def margins(
    matrix: csr_matrix,
    labels: NDArray[np.intp],
    is_test: NDArray[np.bool_],
    widths: list[int],
) -> list[NDArray[np.float32]]:
    """Return the test rows' log odds for each of the ascending widths."""
    train, test = matrix[~is_test].tocsc(), matrix[is_test].tocsc()
    model = LogisticRegression(warm_start=True, max_iter=1000)
    found: list[NDArray[np.float32]] = []
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for width in widths:
            if found:
                added = width - model.coef_.shape[1]
                model.coef_ = np.pad(model.coef_, ((0, 0), (0, added)))
            model.fit(train[:, :width], labels[~is_test])
            found.append(test[:, :width] @ model.coef_[0] + model.intercept_[0])
    return found


def shares(widths: list[int], count: int) -> list[list[int]]:
    """Cut the widths into runs of about equal work."""
    work = np.cumsum(np.add(widths, np.mean(widths)))
    cuts = np.searchsorted(work, work[-1] * np.arange(1, count) / count)
    return [run.tolist() for run in np.split(np.array(widths), cuts) if len(run)]


def prepare(task: Task) -> Run:
    """Read the matrix, and start the workers."""
    matrix, threads = sparse(task.folder), task.threads
    names = "labels", "folds", "widths"
    labels, folds, widths = (integers(task.folder / name) for name in names)
    tests = [folds == fold for fold in np.unique(folds)]
    # As many tasks as keep every core busy to the end.
    runs = shares(widths.tolist(), threads // math.gcd(threads, len(tests)))
    with parallel_config("loky", inner_max_num_threads=1):
        pool, fit = Parallel(threads), delayed(margins)
    pool(fit(matrix, labels, tests[0], runs[0][:1]) for _ in range(4 * threads))

    def run() -> Reply:
        fits = (fit(matrix, labels, test, some) for test in tests for some in runs)
        seconds, done = timed(lambda: pool(fits))
        found = (scores for some in done for scores in some)
        areas = [[roc_auc_score(labels[t], next(found)) for _ in widths] for t in tests]
        name = f"scikit-learn {sklearn.__version__}"
        return Reply(name, seconds, np.mean(areas, axis=0).tolist())

    return run


if __name__ == "__main__":
    serve(prepare)
