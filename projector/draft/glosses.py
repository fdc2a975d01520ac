"""What the target's words and verses mean, in a source's language."""

import numpy as np

from aligners.dictionary import Dictionary
from corpora.ragged import Array
from corpora.spelling import fold, is_punctuation, lower_case
from corpora.text import Column
from corpora.tokenize.document import Document
from projector.evidence.word_list import WordList
from projector.projection.aligned import AlignedSource


def usual_glosses(lexicon: Dictionary, word_list: WordList) -> dict[str, str]:
    """Each folded target word's gloss in the word list, or else its commonest translation."""
    order = np.argsort(lexicon.count, kind="stable")
    order = order[~lexicon.source.apply(is_punctuation)[order]]
    found = dict(zip(lexicon.target[order].map(fold).strings(), lexicon.source[order].strings(), strict=True))
    return found | word_list.glosses


def word_glosses(
    forms: Column, places: Array, aligned: AlignedSource, usual: dict[str, str], word_list: WordList
) -> Column:
    """A gloss for each word: the word list's, the word linked to it, or the usual one.

    `places` are the words' indices in the source's target text, or -1.
    """
    there, here = aligned.words(aligned.sure_links)
    links = np.full(aligned.projection.treebank.size + 1, -1)
    links[here] = there
    origin = links[places]
    types, source = forms.map(fold), lower_case(aligned.parsed.treebank.form)[origin].compact()
    linked = (origin >= 0) & ~source.apply(is_punctuation) & ~types.among(*word_list.glosses)
    glosses = types.map(lambda word: usual.get(word, "")).where(linked, source)
    return glosses.where(types.apply(is_punctuation), "")


def verse_translations(aligned: AlignedSource, target: Document) -> list[str]:
    """The source's text for each verse of the target, on one line; empty where none was paired."""
    texts, translations = aligned.source.document.texts, [""] * len(target.keys)
    for sources, targets in zip(aligned.pairing.source_verses, aligned.pairing.target_verses, strict=True):
        translation = " ".join(" ".join([texts[verse] for verse in sources]).split())
        for verse in targets:
            translations[verse] = translation
    return translations
