"""Times scikit-learn's NMF in float32: factorisation.py MATRIX K [ITERATIONS]

With ITERATIONS, the time is that of one of them, without the set-up. Otherwise it is that of a fit with the defaults.
"""

import json
import sys
import time
import warnings

import numpy as np
from sklearn.decomposition import NMF, non_negative_factorization
from sklearn.exceptions import ConvergenceWarning

from matrices import read_sparse

WARM_UP = 2


def timed(work):
    started = np.array([time.perf_counter(), time.process_time()])
    return work(), [time.perf_counter(), time.process_time()] - started


def time_iteration(X, k, iterations):
    def descend(count):
        return timed(lambda: non_negative_factorization(X, n_components=k, init="random", random_state=0, tol=0, max_iter=count))[1]

    descend(1)
    wall, cpu = (descend(WARM_UP + iterations) - descend(WARM_UP)) / iterations
    return {"wall": wall, "cpu": cpu}


def time_fit(X, k):
    model = NMF(n_components=k, random_state=0)
    H, (wall, cpu) = timed(lambda: model.fit_transform(X))
    H, W = H.astype(float), model.components_.T.astype(float)
    explained = 2 * ((X @ W) * H).sum() - ((H.T @ H) * (W.T @ W)).sum()
    return {"wall": wall, "cpu": cpu, "iterations": model.n_iter_, "explained": explained}


def main(matrix, k, iterations=None):
    warnings.simplefilter("ignore", ConvergenceWarning)
    X = read_sparse(matrix)
    print(json.dumps(time_iteration(X, int(k), int(iterations)) if iterations else time_fit(X, int(k))))


main(*sys.argv[1:])
