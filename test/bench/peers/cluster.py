"""Reads a table of documents, vectorises them and runs scikit-learn's NMF in float32: cluster.py CSV K"""

import csv
import sys

import numpy as np
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer


def main(path, k):
    with open(path, newline="", encoding="utf-8") as table:
        texts = [f"{row['title']} {row['text']}" for row in csv.DictReader(table)]
    vectoriser = TfidfVectorizer(stop_words="english", min_df=3, sublinear_tf=True, dtype=np.float32)
    NMF(n_components=int(k), random_state=0).fit(vectoriser.fit_transform(texts))


main(*sys.argv[1:])
