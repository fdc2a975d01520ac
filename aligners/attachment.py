"""Links for function words that the other language lacks, as annotators draw them.

In "the house" and "dom", both English words are linked to "dom". No list says which words behave so: they are
the ones that seldom have a link of their own and that lean on the next word, so hardly ever end a clause.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.links import Links
from corpora.jit import kernel
from corpora.ragged import Array, Rows, offsets_of
from corpora.spelling import is_sign
from corpora.text import Bitext, Text

CONTENT, PUNCTUATION, LEANING, ATTACHING = range(4)  # an attaching word leans too

_FREQUENT = 20  # occurrences
_SELDOM_LAST = 0.15  # of the rate at which words end a clause
_SELDOM_LINKED = 0.25
_REACH = 4  # words
_DECAY = 0.7  # of a host's merit, per word passed


@dataclass(frozen=True, eq=False)
class WordRoles:
    """For each word of a vocabulary: its role, and how often it ends a phrase, as nouns do."""

    roles: Array
    finality: Array

    @classmethod
    def learn(cls, text: Text, linked: Array) -> "WordRoles":
        """`linked` counts the links of each word."""
        ids, counts = text.words.ids, text.words.counts()
        marks = np.array(list(map(is_sign, text.words.vocabulary)))

        def before(breaks: Array) -> tuple[Array, float]:
            """How often each word stands before a break or last, and the rate of that among other words."""
            last = np.roll(breaks[ids], -1)
            last[text.offsets[1:] - 1] = True
            times = np.bincount(ids[last], minlength=len(counts))
            return times, times[~breaks].sum() / (counts[~breaks].sum() + 1)

        times, rate = before(marks)
        leaning = (times + 1 < _SELDOM_LAST * (counts * rate + 1)) & (counts >= _FREQUENT)
        attaching = leaning & (linked < _SELDOM_LINKED * counts)
        roles = np.select([marks, attaching, leaning], [PUNCTUATION, ATTACHING, LEANING], CONTENT)
        times, rate = before(marks | leaning)
        return cls(roles.astype(np.int8), ((times + 2 * rate) / (counts + 2)).astype(np.float32))

    def extended(self, size: int) -> "WordRoles":
        """The same for a vocabulary with more words at its end."""
        more = 0, size - len(self.roles)
        return WordRoles(np.pad(self.roles, more), np.pad(self.finality, more, constant_values=0.5))


def attach(links: Links, bitext: Bitext, habits: Sequence[WordRoles]) -> Links:
    """Give each unlinked attaching word the links of its host, at half their probability."""
    added = [(links.rows, links.source, links.target, links.probability)]
    for side, words in enumerate(links.words(bitext)):
        text, habit = (bitext.source, bitext.target)[side], habits[side]
        ids, degrees = text.words.ids, np.bincount(words, minlength=text.size)
        hosts = _hosts(text.offsets, habit.roles[ids], habit.finality[ids], degrees)
        guests = np.flatnonzero(hosts >= 0)
        offsets, places = Rows(offsets_of(degrees)).select(hosts[guests])
        copied = np.argsort(words, kind="stable")[places]
        ends = [links.source[copied], links.target[copied]]
        ends[side] -= np.repeat(hosts[guests] - guests, np.diff(offsets)).astype(np.int32)
        added.append((links.rows[copied], ends[0], ends[1], links.probability[copied] / 2))
    rows, source, target, probability = map(np.concatenate, zip(*added, strict=True))
    order = np.argsort(rows.astype(np.int64) << 32 | source << 16 | target, kind="stable")
    offsets = offsets_of(np.bincount(rows, minlength=len(links)))
    return Links(offsets, source[order], target[order], probability[order])


@kernel
def _hosts(offsets: Array, roles: Array, finality: Array, degrees: Array) -> Array:
    """For each word that attaches, the likeliest end of a phrase among the next content words; else -1."""
    hosts = np.full(len(roles), -1)
    for row in range(len(offsets) - 1):
        for word in range(offsets[row], offsets[row + 1]):
            if roles[word] != ATTACHING or degrees[word]:
                continue
            best, weight = 0.0, 1.0
            for host in range(word + 1, min(word + 1 + _REACH, offsets[row + 1])):
                if roles[host] == CONTENT:
                    if degrees[host] and finality[host] * weight > best:
                        best, hosts[word] = finality[host] * weight, host
                    elif weight == 1:  # the phrase itself has no translation
                        break
                    weight *= _DECAY
                elif weight < 1:
                    break
    return hosts
