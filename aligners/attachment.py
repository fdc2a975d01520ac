"""Links for function words that the other language lacks, as annotators draw them.

In "the house" and "dom", both English words are linked to "dom", and "house" is the host of "the". No list
says which words behave so: they seldom have a link of their own, and hardly ever end a clause. So only words
that precede their host are found.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aligners.links import Links
from corpora.jit import kernel
from corpora.ragged import Array, Rows, offsets_of
from corpora.spelling import is_sign
from corpora.text import Bitext, Text

# An attaching word is a function word that is seldom linked.
CONTENT, PUNCTUATION, FUNCTION, ATTACHING = range(4)

_FREQUENT = 20  # occurrences that it takes to tell a function word
_SELDOM_LAST = 0.15  # of the rate at which words end a clause
_SELDOM_LINKED = 0.25  # of a word's occurrences
_REACH = 4  # words from a function word to its host, at most
_DECAY = 0.7  # of a host's score, per word passed


@dataclass(frozen=True, eq=False)
class WordRoles:
    """For each word of a vocabulary: its role, and how often it ends a phrase, as nouns do."""

    roles: Array
    finality: Array

    @classmethod
    def learn(cls, text: Text, linked: Array) -> "WordRoles":
        """Find the roles from where words stand in `text`, and from each word's number of links, `linked`."""
        ids, counts = text.words.ids, text.words.counts()
        punctuation = np.array(list(map(is_sign, text.words.vocabulary)))

        def before(breaks: Array) -> tuple[Array, float]:
            """How often each word stands before a break or last, and the rate of that among other words."""
            last = np.roll(breaks[ids], -1)
            last[text.offsets[1:] - 1] = True
            times = np.bincount(ids[last], minlength=len(counts))
            return times, times[~breaks].sum() / (counts[~breaks].sum() + 1)

        times, rate = before(punctuation)
        function = (times + 1 < _SELDOM_LAST * (counts * rate + 1)) & (counts >= _FREQUENT)
        attaching = function & (linked < _SELDOM_LINKED * counts)
        roles = np.select([punctuation, attaching, function], [PUNCTUATION, ATTACHING, FUNCTION], CONTENT)
        times, rate = before(punctuation | function)
        return cls(roles.astype(np.int8), ((times + 2 * rate) / (counts + 2)).astype(np.float32))

    def extend(self, size: int) -> "WordRoles":
        """Pad the arrays for a vocabulary with more words at its end, which count as content words."""
        more = 0, size - len(self.roles)
        return WordRoles(np.pad(self.roles, more), np.pad(self.finality, more, constant_values=0.5))


def attach(links: Links, bitext: Bitext, word_roles: Sequence[WordRoles]) -> Links:
    """Give each unlinked attaching word the links of its host, at half their probability."""
    added = [(links.rows, links.source, links.target, links.probability)]
    for side, words in enumerate(links.words(bitext)):
        text, known = (bitext.source, bitext.target)[side], word_roles[side]
        ids, degrees = text.words.ids, np.bincount(words, minlength=text.size)
        hosts = _hosts(text.offsets, known.roles[ids], known.finality[ids], degrees)
        attached = np.flatnonzero(hosts >= 0)
        offsets, places = Rows(offsets_of(degrees)).select(hosts[attached])
        copied = np.argsort(words, kind="stable")[places]
        ends = [links.source[copied], links.target[copied]]
        ends[side] -= np.repeat(hosts[attached] - attached, np.diff(offsets)).astype(np.int32)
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
