"""Fit a classifier on all folds but the first, predict that one, and answer the accuracy.

Each gets single-precision values in the layout that suits it, without input checks.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import lightgbm
import numpy as np
import sklearn
from matrix import integers, sparse
from numpy.typing import NDArray
from side import Reply, Run, Task, serve, timed
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

Values: TypeAlias = NDArray[np.float32]
Classes: TypeAlias = NDArray[np.intp]
# These are also tried on one thread, and the faster time counts.
OFTEN_FASTER_ALONE = {"knn", "logistic", "naive_bayes"}


def svm(train: Values, labels: Classes, test: Values) -> Classes:
    """Compute the kernel with BLAS, which is far faster than libsvm at it."""
    gamma = 1 / (train.shape[1] * train.var())

    def kernel(rows: Values) -> Values:
        cells: Values = rows @ train.T
        cells *= 2 * gamma
        cells -= gamma * np.einsum("ij,ij->i", rows, rows)[:, None]
        cells -= gamma * np.einsum("ij,ij->i", train, train)
        np.exp(cells, out=cells)
        return cells

    model = SVC(kernel="precomputed").fit(kernel(train), labels)
    return np.asarray(model.predict(kernel(test)))


def estimator(
    name: str, settings: dict[str, Any], bits: bool, threads: int
) -> BaseEstimator:
    """Make the estimator with ribolearn's settings, most of which are its defaults."""
    makers: dict[str, Callable[[], BaseEstimator]] = {
        "boosting": lambda: lightgbm.LGBMClassifier(
            n_estimators=settings["trees"],
            max_depth=settings["depth"],
            num_leaves=2 ** settings["depth"],
            learning_rate=settings["learning_rate"],
            reg_lambda=settings["lambda"],
            min_child_weight=settings["min_child_weight"],
            min_child_samples=1,
            force_col_wise=True,
            n_jobs=threads,
            verbose=-1,
        ),
        "forest": lambda: RandomForestClassifier(n_jobs=threads, random_state=1),
        "knn": lambda: KNeighborsClassifier(algorithm="brute"),
        "logistic": lambda: LogisticRegression(max_iter=1000),
        "naive_bayes": lambda: BernoulliNB(binarize=None) if bits else GaussianNB(),
    }
    return makers[name]()


def prepare(task: Task) -> Run:
    """Read and split the matrix."""
    ((name, settings),) = task.settings.items()
    matrix, labels = sparse(task.folder), integers(task.folder / "labels")
    is_test, bits = integers(task.folder / "folds") == 0, bool(np.all(matrix.data == 1))
    # A tree reads a column at a time.
    train = matrix[~is_test].toarray("F" if name == "forest" else "C")
    test, known = matrix[is_test].toarray(), labels[~is_test]
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    library = f"scikit-learn {sklearn.__version__}"
    if name == "boosting":
        library = f"LightGBM {lightgbm.__version__}"

    def predict() -> Classes:
        if name == "svm":
            return svm(train, known, test)
        model = estimator(name, settings, bits, task.threads)
        return np.asarray(model.fit(train, known).predict(test))

    def timed_on(threads: int) -> tuple[float, Classes]:
        with threadpool_limits(threads):
            return timed(predict)

    def run() -> Reply:
        choices = {task.threads, 1 if name in OFTEN_FASTER_ALONE else task.threads}
        seconds, calls = min(map(timed_on, choices), key=lambda run: run[0])
        return Reply(library, seconds, [float(np.mean(calls == labels[is_test]))])

    return run


if __name__ == "__main__":
    serve(prepare)
