"""LinkedRNN in PyTorch, in length-sorted chunks, for test/bench/epoch.ts: epoch.py SHAPE_FILE cpu|gpu."""

import json
import sys
import time

import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout

WIDTH = 100

shape = json.load(open(sys.argv[1]))
device = "cuda" if sys.argv[2] == "gpu" and torch.cuda.is_available() else "cpu"
count = len(shape["lengths"])

# Nodes are renumbered by length. A chunk holds sequences of one length, so nothing is padded or masked.
lengths, order = torch.tensor(shape["lengths"]).sort(descending=True)
place = order.argsort()
chunk_size = 2048 if device == "cpu" else count
chunks = [
    part.transpose(0, 1).contiguous().to(device)
    for length, size in zip(*lengths.unique_consecutive(return_counts=True))
    for part in (torch.rand(size, length, WIDTH) - 0.5).split(chunk_size)
]

sources, targets, own = place[shape["sources"]], place[shape["targets"]], torch.arange(count)
cells = torch.stack([torch.cat([sources, targets, own]), torch.cat([targets, sources, own])])
degrees = cells[0].bincount().float()
mean = torch.sparse_coo_tensor(cells, 1 / degrees[cells[0]]).coalesce().to_sparse_csr().to(device)
training = place[: shape["training"]].to(device)
classes = torch.tensor(shape["classes"][: shape["training"]], device=device)

gru = nn.GRU(WIDTH, WIDTH, bias=False)
score = nn.Sequential(nn.Linear(WIDTH, WIDTH, bias=False), nn.Tanh(), nn.Linear(WIDTH, 1, bias=False))
head = nn.Linear(WIDTH, 10)
optimiser = torch.optim.Adam(nn.ModuleList([gru, score, head]).to(device).parameters(), 0.01, weight_decay=5e-3)


def pool(chunk):
    states, _ = gru(dropout(chunk))
    return (score(states).softmax(0) * states).sum(0)


def epoch():
    optimiser.zero_grad()
    v = dropout(torch.cat([pool(chunk) for chunk in chunks]))
    for _ in range(2):
        v = torch.tanh(mean @ v)
    loss = cross_entropy(head(dropout(v[training])), classes)
    loss.backward()
    optimiser.step()
    return loss.item()


epoch()
timing = {"device": f"PyTorch {torch.__version__}, {device}", "cpuSeconds": [], "seconds": []}
for _ in range(shape["epochs"]):
    cpu, wall = time.process_time(), time.perf_counter()
    epoch()
    timing["cpuSeconds"].append(time.process_time() - cpu)
    timing["seconds"].append(time.perf_counter() - wall)
print(json.dumps(timing))
