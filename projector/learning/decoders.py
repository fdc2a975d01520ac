"""The best tree with one root. Decoders see only scores: (n + 1, n + 1) as [head, dependent], 0 the root.

They return the heads of words 1 to n.
"""

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array


@kernel
def eisner(scores: Array) -> Array:
    """The best projective tree (Eisner 1996), in O(n^3)."""
    n = len(scores) - 1
    whole, edge = np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1))  # [head, other end]
    last, middle = np.zeros((n + 1, n + 1), np.int64), np.zeros((n + 1, n + 1), np.int64)
    for width in range(1, n):
        for a in range(1, n + 1 - width):
            b = a + width
            best, cut = -np.inf, a
            for r in range(a, b):
                value = whole[a, np.uint64(r)] + whole[b, np.uint64(r + 1)]
                if value > best:
                    best, cut = value, r
            edge[a, b], edge[b, a], middle[a, b] = best + scores[a, b], best + scores[b, a], cut
            for head, end in ((a, b), (b, a)):
                best, cut = edge[head, end], end
                for r in range(a + 1, b):
                    value = edge[head, np.uint64(r)] + whole[np.uint64(r), end]
                    if value > best:
                        best, cut = value, r
                whole[head, end], last[head, end] = best, cut
    best, root = -np.inf, 1
    for r in range(1, n + 1):
        if scores[0, r] + whole[r, 1] + whole[r, n] > best:
            best, root = scores[0, r] + whole[r, 1] + whole[r, n], r
    heads = np.zeros(n, np.int32)
    spans = [(root, 1), (root, n)]
    while n and spans:
        head, end = spans.pop()
        if head != end:
            dependent = last[head, end]
            heads[dependent - 1] = head
            a, b = min(head, dependent), max(head, dependent)
            spans.append((dependent, end))
            spans.append((a, middle[a, b]))
            spans.append((b, middle[a, b] + 1))
    return heads


@kernel
def chu_liu_edmonds(scores: Array) -> Array:
    """The best tree, projective or not (Chu and Liu 1965; Edmonds 1967), in O(n^2).

    A root edge is taken only when no other is left, which gives one root (Gabow and Tarjan 1984).
    """
    n = len(scores)
    # Nodes from n on are contracted cycles. For a node and a head: the best score, and the word it enters.
    score, entry = np.full((2 * n, n), -np.inf), np.zeros((2 * n, n), np.int64)
    for node in range(1, n):
        for head in range(n):
            score[node, head], entry[node, head] = max(scores[head, node], -1e9), node
    top, chosen, cycle = np.arange(n), np.full(2 * n, -1), np.full(2 * n, -1)
    node, count = 1, n
    while node < count:
        chosen[node] = 0
        for head in range(1, n):
            if top[head] != node and (chosen[node] == 0 or score[node, head] > score[node, chosen[node]]):
                chosen[node] = head
        member = top[chosen[node]]
        while member != node and chosen[member] >= 0:
            member = top[chosen[member]]
        if member == node:
            while cycle[member] < 0:
                cycle[member] = count
                for head in range(n):
                    gain = score[member, head] - score[member, chosen[member]]
                    if gain > score[count, head]:
                        score[count, head], entry[count, head] = gain, entry[member, head]
                member = top[chosen[member]]
            for word in range(n):
                if cycle[top[word]] == count:
                    top[word] = count
            count += 1
        node += 1
    heads = np.zeros(n - 1, np.int32)
    for node in range(count - 1, 0, -1):
        if chosen[node] >= 0:
            member = entry[node, chosen[node]]
            heads[member - 1] = chosen[node]
            while member != node:  # the edge from outside breaks each cycle that it enters
                chosen[member] = -1
                member = cycle[member]
    return heads


DECODERS = {"eisner": eisner, "mst": chu_liu_edmonds}
