"""Continuous active learning with logistic regression on TF-IDF: review.py TASKS.json

It follows Cormack and Grossman's AutoTAR: each round takes 100 unread documents as negatives, and batches grow by a
tenth. The file holds the texts and the reviews to play. It prints the order of reading in each.
"""

import json
import math
import sys

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

PRESUMED = 100


def play(features, relevant, start, wanted):
    generator = np.random.default_rng(0)
    truth = np.isin(np.arange(features.shape[0]), relevant)
    order, batch = [start], 1
    while truth[order].sum() < wanted:
        unread = np.delete(np.arange(len(truth)), order)
        presumed = generator.choice(unread, min(PRESUMED, len(unread)), replace=False)
        targets = np.concatenate([truth[order], np.zeros(len(presumed), bool)])
        model = LogisticRegression(C=10, solver="liblinear").fit(features[np.concatenate([order, presumed])], targets)
        scores = model.decision_function(features[unread])
        order.extend(unread[np.argsort(-scores)[:batch]].tolist())
        batch += math.ceil(batch / 10)
    return order


def main(path):
    with open(path, encoding="utf-8") as file:
        tasks = json.load(file)
    features = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True).fit_transform(tasks["texts"])
    print(json.dumps([play(features, **review) for review in tasks["reviews"]]))


main(*sys.argv[1:])
