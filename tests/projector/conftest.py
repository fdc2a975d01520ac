"""Fixtures for the tests of `projector`."""

import numpy as np
import pytest

from corpora.bible.pairing import Pairing
from corpora.text import Bitext
from projector.evidence.annotation import Annotation
from projector.projection.aligned import AlignedSource, Source


@pytest.fixture(scope="session")
def aligned():
    """Make an aligned source of parsed sentences, their translations, and the links of each pair."""

    def make(source, target, links):
        words = np.arange(source.size), np.arange(target.size)
        pairing = Pairing(Bitext(source.text, target.text), *words, [], [], [], {})
        return AlignedSource(
            Source("source", source, None),
            pairing,
            links,
            Annotation.certain(source),
            Annotation.certain(target),
        )

    return make
