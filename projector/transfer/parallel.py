"""What one source tells us about the target text."""

from dataclasses import dataclass

from aligners.links import Links
from corpora.ragged import Array
from corpora.text import Bitext
from corpora.treebank import Treebank


@dataclass(frozen=True, eq=False)
class Parallel:
    """An aligned bitext, with each side's whole text as sentences.

    `source` is parsed. `target` has the projected tags and edges, and "_" or `UNKNOWN` elsewhere.
    `source_words` and `target_words` give the index there of each word of the bitext.
    """

    bitext: Bitext
    links: Links
    source: Treebank
    target: Treebank
    source_words: Array
    target_words: Array

    def linked(self, links: Links) -> tuple[Array, Array]:
        """The two words of each of these links, as indices into `source` and `target`."""
        source, target = links.words(self.bitext)
        return self.source_words[source], self.target_words[target]
