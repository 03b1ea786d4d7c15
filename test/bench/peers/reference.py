"""Runs a reference JointNMF from a given start: reference.py MODULE COUNTS LINKS graph|hypergraph START ITERATIONS"""

import json
import runpy
import sys

import numpy as np

from matrices import read_sparse


def main(module, counts, links, kind, start, iterations):
    reference = runpy.run_path(module)
    X = reference["tfidf"](read_sparse(counts))
    S = reference["graph_s" if kind == "graph" else "HypergraphS"](read_sparse(links).astype(float))
    H = np.fromfile(start, np.float32).reshape(X.shape[1], -1)

    def descend(H, iterations):
        solver = reference["nls_bpp"]
        return reference["joint_nmf"](X, S, H.shape[1], solver=solver, init=H, tol=-np.inf, max_iter=iterations)

    # Skein takes the objective after W and G are updated and before H is.
    H = descend(H, int(iterations)).H
    fit = descend(H, 1)
    W, G, gram = fit.W, fit.G, H.T @ H
    of_text = 2 * ((X @ H) * W).sum() - (gram * (W.T @ W)).sum()
    of_links = 2 * (S.dot(H) * G).sum() - (gram * (G.T @ G)).sum()
    explained = of_text + fit.alpha * of_links - fit.beta * ((G - H) ** 2).sum()
    print(json.dumps({"alpha": fit.alpha, "beta": fit.beta, "explained": explained, "assigned": H.argmax(1).tolist()}))


main(*sys.argv[1:])
