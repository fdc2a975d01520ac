"""Making parsed trees pass the UD validator at level 3, with the likeliest tags and relations that do."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array, offsets_of, ranges
from corpora.text import Column
from corpora.treebank import ROOT, Treebank
from projector.evidence.distribution import Distribution
from projector.evidence.grammar import AFTER, EITHER, Sides
from projector.ud import guidelines
from projector.ud.guidelines import FITS, GOVERNS
from projector.ud.labels import HEAD_FIRST, RELATIONS, UPOS, universal

_FIXED, _OBL, _ROOT = map(RELATIONS.index, ("fixed", "obl", "root"))
_LAST_RESORTS = ("dep", "punct")  # every tag fits one of them, and they fit anywhere
_LEAST = 1e-60  # the probability of a last resort, below that of any other label
_TRUST_IN_REPAIRS = 0.25  # multiplies the probability of an edge that had to be changed
_TAG_WEIGHT = 2  # the tagger outweighs the labeller, which has learnt to distrust tags too much


def repair_trees(
    treebank: Treebank, tags: Distribution, labels: Distribution, chances: Array, sides: Sides | None = None
) -> tuple[Treebank, Array]:
    """Repair whole trees, whose UPOS and DEPREL came from `tags` and `labels`. Only UD trees are touched.

    `chances` are those of each word's head and relation. They come back lowered for the repaired words.
    No relation is left on another side of its head than `sides` gives it.
    """
    given = treebank.deprel.compact().vocabulary
    if not guidelines.is_ud((*tags.classes, *treebank.upos.compact().vocabulary), (*labels.classes, *given)):
        return treebank, chances
    labels = labels.including((*_LAST_RESORTS, *given))
    repair = _Repair(treebank, tags, labels, chances, (sides or {}) | dict.fromkeys(HEAD_FIRST, AFTER))
    words = np.arange(treebank.size)
    while len(words):
        _, words = treebank.select(np.unique(treebank.rows[repair.step(words)]))
    upos, deprel = Column(repair.tags, UPOS), Column(repair.labels, labels.classes)
    parents = _uncross_punctuation(treebank, repair.parents, upos.among("PUNCT") & (repair.parents >= 0))
    repaired = (parents != treebank.parents) | (deprel.ids != treebank.deprel.index(labels.classes))
    treebank = replace(treebank.with_parents(parents, treebank.head == ROOT), upos=upos, deprel=deprel)
    return treebank, np.where(repaired, chances * _TRUST_IN_REPAIRS, chances)


class _Repair:
    """The state of a repair in progress.

    Each step rules a label out for good or lifts a word towards the root, so the repair comes to an end.
    """

    def __init__(
        self, treebank: Treebank, tags: Distribution, labels: Distribution, chances: Array, sides: Sides
    ):
        self.treebank, self.tag_choices, self.label_choices = treebank, tags, labels
        # By class:
        self.universal_tags = np.array([UPOS.index(tag) for tag in tags.classes])
        self.relations = np.array([RELATIONS.index(universal(label)) for label in labels.classes])
        self.roles = np.array([guidelines.sole_role(label) for label in labels.classes])
        self.sides = np.array([sides.get(universal(label), EITHER) for label in labels.classes])
        # By word:
        self.parents, self.chances = treebank.parents.copy(), chances
        self.tags, self.labels = treebank.upos.index(UPOS), treebank.deprel.index(labels.classes)
        self.external = guidelines.external_tags(treebank.feats).index(UPOS)
        self.refused = np.zeros(labels.probabilities.shape, bool)
        relations = self.relations[self.labels]
        fitting = FITS[self.tags, relations] & FITS[self.external, relations] & (relations != _ROOT)
        self._choose(np.flatnonzero(~fitting & (self.parents >= 0)))

    def step(self, words: Array) -> Array:
        """Mend faults in some whole sentences, labels before heads. Returns the words that had them."""
        words, rows = words[self.parents[words] >= 0], self.treebank.rows
        wrong = words[self._unfit_for_head(words) | self._duplicate_roles(words)]
        self.refused[wrong, self.labels[wrong]] = True
        self._choose(wrong)
        return np.concatenate((wrong, self._lift(words[~np.isin(rows[words], rows[wrong], kind="table")])))

    def _choose(self, words: Array) -> None:
        """Give each word the likeliest pair of a tag and a label that is left to it."""
        allowed = ~self.refused[words] & FITS[self.external[words]][:, self.relations]
        allowed &= self.relations != _ROOT
        labels = self.label_choices.probabilities[words].astype(float) * allowed
        labels += _LEAST * np.isin(self.label_choices.classes, _LAST_RESORTS)
        tags = self.tag_choices.probabilities[words] ** _TAG_WEIGHT
        fitting = FITS[self.universal_tags][:, self.relations]
        pairs = tags[:, :, None] * fitting * labels[:, None, :]
        tags, self.labels[words] = np.divmod(pairs.reshape(-1, fitting.size).argmax(1), len(self.relations))
        self.tags[words] = self.universal_tags[tags]

    def _unfit_for_head(self, words: Array) -> Array:
        """Which words have a relation that their head does not allow."""
        parents, relations = self.parents[words], self.relations[self.labels[words]]
        predicates = np.zeros(len(self.parents), bool)
        predicates[parents[guidelines.CLAUSAL[relations]]] = True
        tags, above = self.tags[parents], self.relations[self.labels[parents]]
        nominal = guidelines.NOMINALS[tags] & guidelines.ARGUMENTS[above] & ~predicates[parents]
        return (
            (self.sides[self.labels[words]] * (words - parents) < 0)
            | (relations == _FIXED) & (tags == UPOS.index("PROPN"))
            | (relations == _OBL) & nominal
        )

    def _duplicate_roles(self, words: Array) -> Array:
        """Which subjects and objects share their head with a likelier one."""
        roles = self.roles[self.labels[words]]
        places = np.flatnonzero(roles)
        holders = words[places]
        slots = 3 * self.parents[holders] + roles[places]
        labels = self.label_choices.probabilities[holders]
        chosen = labels[np.arange(len(holders)), self.labels[holders]]
        chances = self.chances[holders] * chosen / labels.max(1)
        order = np.lexsort((-chances * self.tag_choices.probabilities[holders].max(1), slots))
        duplicates = np.zeros(len(words), bool)
        duplicates[places[order[1:]]] = np.diff(slots[order]) == 0
        return duplicates

    def _lift(self, words: Array) -> Array:
        """Move illegal dependents of function words up, with all siblings beyond, so no edges cross."""
        parents = self.parents[words]
        illegal = ~GOVERNS[self.relations[self.labels[parents]], self.relations[self.labels[words]]]
        sides, distances = 2 * parents + (words > parents), np.abs(words - parents)
        nearest = np.full(2 * len(self.parents), len(self.parents))
        np.minimum.at(nearest, sides[illegal], distances[illegal])
        lifted = words[distances >= nearest[sides]]
        lifted = lifted[~np.isin(self.parents[lifted], lifted)]  # their turn comes in the next step
        self.parents[lifted] = self.parents[self.parents[lifted]]
        return lifted


def _uncross_punctuation(treebank: Treebank, parents: Array, marks: Array) -> Array:
    """Hang each run of marks that has a crossed edge from the word beside it."""
    index = np.arange(treebank.size)
    # How far each word's edges reach. The root's reaches out of the sentence.
    low, high = np.minimum(index, parents), np.maximum(index, parents)
    hung, heads = index[parents >= 0], parents[parents >= 0]
    np.minimum.at(low, heads, hung)
    np.maximum.at(high, heads, hung)
    far = np.flatnonzero(marks & (np.abs(index - parents) > 1))
    starts, ends = np.minimum(far, parents[far]), np.maximum(far, parents[far])
    inside, bounds = ranges(starts + 1, ends - starts - 1), offsets_of(ends - starts - 1)[:-1]
    lowest, highest = np.minimum.reduceat(low[inside], bounds), np.maximum.reduceat(high[inside], bounds)
    crossed = (lowest < starts) | (highest > ends)
    if not crossed.any():
        return parents
    before = np.maximum.accumulate(np.where(marks, -1, index))
    after = np.minimum.accumulate(np.where(marks, len(index), index)[::-1])[::-1]
    beside = np.where(before >= treebank.offsets[treebank.rows], before, after)
    return np.where(marks & np.isin(beside, beside[far[crossed]]), beside, parents)
