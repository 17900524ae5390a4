"""Times scikit-learn on one thread, for the benchmarks of the learners.

Usage: scikit_learn.py METHOD SIZE FOLDER, where the folder holds train.npy and test.npy. The last
column of each is the label. Prints the seconds to fit, the seconds to predict, and a quality.
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.kernel_ridge import KernelRidge
from sklearn.mixture import GaussianMixture
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits


def load(path: Path) -> tuple[Any, Any]:
    table = np.load(path)
    return np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(int)


def main(method: str, size: int, folder: Path) -> None:
    train, train_labels = load(folder / "train.npy")
    test, test_labels = load(folder / "test.npy")
    # As in our stages, far outliers do not set the scale.
    squares = np.square(train - np.median(train, axis=0)).sum(axis=1)
    usual = train[squares <= 25 * np.quantile(squares, 0.9)]
    centre, spread = usual.mean(axis=0), 2 * float(usual.var(axis=0).sum())
    if method == "kernel_ridge":
        train_labels = np.eye(train_labels.max() + 1, dtype=np.float32)[train_labels]
    model = {
        "bag_of_words": KMeans(size, n_init=1, random_state=0),
        "vlad": make_pipeline(PCA(32, random_state=0), KMeans(size, n_init=1, random_state=0)),
        "fisher": make_pipeline(
            PCA(32, random_state=0),
            GaussianMixture(size, covariance_type="diag", max_iter=15, random_state=0),
        ),
        "pca": PCA(min(size, train.shape[1]), random_state=0),
        "standardize": StandardScaler(),
        "binary_forests": OneVsRestClassifier(
            RandomForestClassifier(size, max_depth=5, min_samples_split=10, random_state=0)
        ),
        "forest": RandomForestClassifier(size, random_state=0),
        "kernel_ridge": KernelRidge(alpha=0.01, kernel="rbf", gamma=1 / spread),
        "knn": KNeighborsClassifier(size, weights="distance"),
        "linear": make_pipeline(
            FunctionTransformer(lambda rows: (rows - centre) / spread**0.5),
            LinearSVC(C=size, loss="hinge", tol=0.1, random_state=0),
        ),
    }[method]

    start = time.process_time()
    model.fit(train, train_labels)
    fitted = time.process_time()
    answers = model.predict(test) if hasattr(model, "predict") else model.transform(test)[:, 0]
    done = time.process_time()
    if method == "kernel_ridge":
        answers = answers.argmax(axis=1)
    quality = model.inertia_ if method == "bag_of_words" else np.mean(answers == test_labels)
    print(fitted - start, done - fitted, quality)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
