"""Reads the matrices that ../matrices.ts writes."""

from pathlib import Path

import numpy as np
import scipy.sparse


def read_sparse(folder):
    shape, offsets, indices = (np.fromfile(Path(folder, name), np.int32) for name in ("shape", "offsets", "indices"))
    values = np.fromfile(Path(folder, "values"), np.float32)
    return scipy.sparse.csr_matrix((values, indices, offsets), shape=tuple(shape))
