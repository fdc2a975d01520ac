"""One interface to every aligner: raw tokens in, links out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from aligners import em
from aligners.attachment import WordRoles, attach
from aligners.em import Chunk, ExpectedCounts, Vocabulary
from aligners.fast_align import fast_align, find_fast_align
from aligners.hmm import Hmm, count_links
from aligners.ibm1 import Ibm1
from aligners.lattice import BAND
from aligners.links import Links
from aligners.posteriors import Posteriors
from aligners.symmetrize import HEURISTICS, symmetrize
from aligners.table import CountTable
from corpora.errors import InputError
from corpora.io.archive import State
from corpora.progress import Advance, silent
from corpora.ragged import Array
from corpora.spelling import fold
from corpora.text import Bitext, Column, Text
from corpora.threads import thread_map

_MODELS: dict[str, type[em.EmModel]] = {"hmm": Hmm, "ibm1": Ibm1}
ALIGNERS = (*_MODELS, "fast_align")
METHODS = ("attach", "posterior", *HEURISTICS)
MAX_WORDS = 2000  # a pair with a longer side gets no links, since its cells must fit in memory
_THRESHOLD = 0.45  # the mean posterior that a link needs; chosen by AER on the dev sets of XL-WA
_GLOSSARY_WEIGHT = 5  # an entry counts as so many sentence pairs


@dataclass(frozen=True)
class AlignerSettings:
    """Which aligner, and how its two directions become one set of links."""

    aligner: str = "hmm"
    method: str | None = None  # "attach" for the HMM, "grow-diag-final-and" for the others
    threshold: float | None = None  # for "posterior" and "attach"

    def __post_init__(self) -> None:
        if self.aligner not in ALIGNERS:
            raise InputError(f"no aligner is called {self.aligner!r}; choose from {', '.join(ALIGNERS)}")
        if self.method not in (None, *METHODS):
            raise InputError(f"cannot symmetrise by {self.method!r}; choose from {', '.join(METHODS)}")
        if self.method == "attach" and self.aligner != "hmm":
            raise InputError("only the HMM attaches function words; choose another way to symmetrise")
        if self.threshold is not None and self._method in HEURISTICS:
            raise InputError(f"{self._method} takes no threshold; add --symmetrize posterior")
        if self.threshold is not None and not 0.05 <= self.threshold < 1:
            raise InputError(f"the threshold is {self.threshold}; choose one from 0.05 to below 1")
        if self.aligner == "fast_align":
            find_fast_align()

    @property
    def _method(self) -> str:
        return self.method or ("attach" if self.aligner == "hmm" else "grow-diag-final-and")

    def links(self, posteriors: Posteriors, bitext: Bitext, roles: Sequence[WordRoles] = ()) -> Links:
        """Symmetrise the two directions' posteriors into one set of links."""
        if self._method in HEURISTICS:
            return symmetrize(posteriors, bitext, self._method)
        links = posteriors.links()
        links = links.keep(links.probability > (self.threshold or _THRESHOLD))
        return attach(links, bitext, roles) if self._method == "attach" else links


@dataclass(frozen=True, eq=False)
class AlignmentModel:
    """A trained aligner. A pair's links depend on the model alone, never on the other pairs."""

    aligner: str
    vocabularies: Sequence[Vocabulary]
    counts: ExpectedCounts
    roles: Sequence[WordRoles]

    def align(
        self, bitext: Bitext, settings: AlignerSettings | None = None, jobs: int | None = None
    ) -> Links:
        """Align any text. Unknown words are linked by their stems, spelling and position."""
        pairs, texts, vocabularies = _usable(bitext), [], []
        part = bitext.take(pairs)
        for text, known in zip((part.source, part.target), self.vocabularies, strict=True):
            words = Column.concat([Column(np.zeros(0, np.int32), known.words), text.words.map(fold)])
            texts.append(Text(text.offsets, words))
            more = 0, len(words.vocabulary) - len(known.words)
            vocabularies.append(Vocabulary(words.vocabulary, np.pad(known.occurrences, more)))
        table = self.counts.words
        offsets = np.pad(table.offsets, (0, len(vocabularies[0].words) - len(table)), "edge")
        counts = ExpectedCounts(CountTable(offsets, table.columns, table.values), self.counts.jumps)
        roles = [known.extend(len(vocabularies[side].words)) for side, known in enumerate(self.roles)]
        model = AlignmentModel(self.aligner, vocabularies, counts, roles)
        chunks = em.cut_into_chunks(Bitext(*texts), vocabularies, jobs)
        links = model._decode(chunks, settings or AlignerSettings(self.aligner), jobs)
        return links.spread(pairs, len(bitext))

    def _decode(self, chunks: list[Chunk], settings: AlignerSettings, jobs: int | None) -> Links:
        model = _MODELS[self.aligner](self.counts, self.vocabularies)
        parts = thread_map(lambda c: settings.links(model.posteriors(c), c.bitext, self.roles), chunks, jobs)
        return Links.concat([Links.of([]), *parts])

    def state(self) -> State:
        """The model as plain data for a file, in which "habits" holds each side's `WordRoles`."""
        table = self.counts.words
        return {
            "aligner": self.aligner,
            "vocabularies": [[side.words, side.occurrences] for side in self.vocabularies],
            "words": [table.offsets, table.columns, table.values],
            "jumps": self.counts.jumps,
            "habits": [[side.roles, side.finality] for side in self.roles],
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        """Rebuild a model from its `state`, and check that the parts fit together."""
        vocabularies = [Vocabulary(*side) for side in state["vocabularies"]]
        counts = ExpectedCounts(CountTable(*state["words"]), state["jumps"])
        height, width = (len(side.words) for side in vocabularies)
        columns = counts.words.columns
        fits = len(counts.words) == height and ((columns >= 0) & (columns < width)).all()
        if not fits or counts.words.values.shape[1:] != (2,) or counts.jumps.shape != (2, BAND + 1):
            raise ValueError("the counts do not fit the vocabularies")  # kernels check no index
        return cls(state["aligner"], vocabularies, counts, [WordRoles(*side) for side in state["habits"]])


def align_bitext(
    bitext: Bitext,
    aligner: str = "hmm",
    *,
    glossary: Bitext | None = None,
    jobs: int | None = None,
    advance: Advance = silent,
) -> Links:
    """Train `aligner` with its default settings, and return a row of links for each pair."""
    return train_and_align(bitext, AlignerSettings(aligner), glossary, jobs, advance)[0]


def train_and_align(
    bitext: Bitext,
    settings: AlignerSettings,
    glossary: Bitext | None = None,
    jobs: int | None = None,
    advance: Advance = silent,
) -> tuple[Links, AlignmentModel | None]:
    """Train on a bitext, and return its links and the model.

    The model is None for fast_align, and for a text with no usable pair.
    """
    pairs = _usable(bitext)
    if not len(pairs):
        return Links.of([[]] * len(bitext)), None
    corpus = _corpus(bitext.take(pairs) if len(pairs) < len(bitext) else bitext, glossary)
    if settings.aligner == "fast_align":
        links, model = settings.links(fast_align(corpus, jobs), corpus), None
    else:
        texts = corpus.source, corpus.target
        vocabularies = [Vocabulary(text.words.vocabulary, text.words.counts()) for text in texts]
        chunks = em.cut_into_chunks(corpus, vocabularies, jobs)
        counts = em.train(_MODELS[settings.aligner], chunks, vocabularies, jobs, advance)
        sides = (0, 1) if settings.aligner == "hmm" else ()
        roles = [WordRoles.learn(texts[i], count_links(counts, i, vocabularies[i])) for i in sides]
        model = AlignmentModel(settings.aligner, vocabularies, counts, roles)
        links = model._decode(chunks, settings, jobs)
    if glossary:
        links = links.take(np.arange(len(pairs)))
    return links.spread(pairs, len(bitext)), model


def _usable(bitext: Bitext) -> Array:
    """The pairs in which neither side is empty or too long."""
    lengths = np.stack([bitext.source.lengths, bitext.target.lengths])
    return np.flatnonzero((lengths.min(0) > 0) & (lengths.max(0) <= MAX_WORDS))


def _corpus(bitext: Bitext, glossary: Bitext | None) -> Bitext:
    """The text to train on: in lower case, with the glossary's entries as more pairs at its end."""
    source, target = bitext.source, bitext.target
    if glossary:
        entries = glossary.take(np.repeat(_usable(glossary), _GLOSSARY_WEIGHT))
        source, target = Text.concat([source, entries.source]), Text.concat([target, entries.target])
    return Bitext(source.map(fold), target.map(fold))
