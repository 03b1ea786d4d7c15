"""Parses a folder of messages, vectorises them and runs scikit-learn's NMF: analyze.py FOLDER K POLICY"""

import email
import email.policy
import json
import sys
import time
from pathlib import Path

from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer

POLICIES = {"default": email.policy.default, "compat32": email.policy.compat32}


def text_of(path, policy):
    message = email.message_from_bytes(path.read_bytes(), policy=policy)
    parts = [part for part in message.walk() if part.get_content_type() == "text/plain"]
    bodies = [part.get_payload(decode=True).decode("utf-8", "replace") for part in parts]
    return "\n".join([str(message["subject"] or ""), *bodies])


def main(folder, k, policy):
    started = time.perf_counter()
    texts = [text_of(path, POLICIES[policy]) for path in sorted(Path(folder).rglob("*")) if path.is_file()]
    parsed = time.perf_counter()
    matrix = TfidfVectorizer(stop_words="english", min_df=5, max_df=0.5).fit_transform(texts)
    vectorised = time.perf_counter()
    NMF(n_components=int(k), random_state=0).fit(matrix)
    stages = {"parse": parsed - started, "vectorise": vectorised - parsed, "fit": time.perf_counter() - vectorised}
    print(json.dumps({"messages": len(texts), "stages": stages}))


main(*sys.argv[1:])
