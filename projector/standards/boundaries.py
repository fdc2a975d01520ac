"""Word boundaries across standards: characters are tagged with the other standard's words as the guide."""

from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.text import Text
from corpora.tokenize.spans import character_offsets, matching_words, without_spaces
from corpora.treebank import NO_SPACE, ROOT, STRING_COLUMNS, Multiwords, Treebank
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.words import Words
from projector.models import guide_templates, segmenter
from projector.models.segmenter import (
    boundary_tags,
    character_atoms,
    join_characters,
    spaces_after,
    word_ends,
)


def _characters(guide: Treebank) -> tuple[Words, Array]:
    """The guide's characters with the annotation of their words, and which of them a space follows."""
    forms = guide.form.compact()
    letters = Text.of([list(without_spaces(form)) for form in forms.vocabulary]).take(forms.ids)
    gaps = Text.of([_gaps(form) for form in forms.vocabulary]).take(forms.ids)
    word, text = letters.rows, Text(letters.offsets[guide.offsets], letters.words)
    first, last = letters.offsets[word], letters.offsets[word + 1] - 1
    starts, ends = letters.positions == 0, np.arange(text.size) == last
    spaced = np.where(ends, spaces_after(guide)[word], gaps.words.among(" "))
    reach = np.where(guide.head > ROOT, np.clip(guide.parents - np.arange(guide.size), -3, 3), 0) + 3
    words = character_atoms(text, spaced).with_columns(
        tag=boundary_tags(starts, ends),
        reach=reach[word],
        **{name: getattr(guide, name)[word] for name in ("form", "upos", "xpos", "deprel")},
    )
    before, after = words.pointers["prev"][first], words.pointers["next"][last]
    return words.with_pointers(before=before, after=after), spaced


def _gaps(form: str) -> list[str]:
    """What follows each character of a form that is no space."""
    return [after for character, after in zip(form, form[1:] + "_", strict=True) if not character.isspace()]


def train_boundaries(treebank: Treebank, guide: Treebank, seed: int = 0) -> Classifier:
    """Learn to cut the guide's characters into the words of `treebank`."""
    words, _ = _characters(guide)
    cuts = np.zeros(words.text.size + 1, bool)
    cuts[character_offsets(treebank.text)] = True
    templates = [(*segmenter.TEMPLATES, *guide_templates.BOUNDARIES)]
    schedule = replace(segmenter.SCHEDULE, seed=seed)
    return train_classifier(words, boundary_tags(cuts[:-1], cuts[1:]), templates, schedule)


def resegment(tagger: Classifier, guide: Treebank) -> tuple[Text, Array]:
    """Cut the guide's sentences anew, and say which words a space follows. Multiword tokens stay whole."""
    words, spaced = _characters(guide)
    ends, offsets = word_ends(tagger, words, np.zeros(words.text.size, bool)), character_offsets(guide.text)
    for first, end in zip(guide.multiwords.starts, guide.multiwords.ends, strict=True):
        ends[offsets[first] : offsets[end]] = False
        ends[offsets[first : end + 1] - 1] = True
    return join_characters(words.text, ends, spaced), spaced[ends]


def recut(treebank: Treebank, text: Text) -> Treebank:
    """Move the annotation onto other words with the same characters. The result is a guide, not a tree.

    Joined words are annotated like the one whose head lies outside. Later parts of a word hang on its first.
    """
    old, new = character_offsets(treebank.text)[:-1], character_offsets(text)[:-1]
    owner, parents = np.searchsorted(new, old, "right") - 1, treebank.parents
    representative = np.searchsorted(old, new, "right") - 1
    leading = np.flatnonzero((parents < 0) | (owner[parents] != owner))
    np.maximum.at(representative, owner[leading], leading)
    part = owner[representative] != np.arange(text.size)
    columns = {name: getattr(treebank, name)[representative] for name in STRING_COLUMNS} | {
        "form": text.words
    }
    above = np.where(
        part, owner[representative], np.where(parents[representative] < 0, -1, owner[parents[representative]])
    )
    return Treebank.of(text, **columns).with_parents(above, ~part & (treebank.head[representative] == ROOT))


def restore_unchanged(new: Treebank, old: Treebank, spaced: Array) -> Treebank:
    """Clear what described the words that changed, and bring back the comments and multiword tokens."""
    origins = matching_words(new.text, old.text)
    changed = origins < 0
    return replace(
        new,
        **{name: getattr(new, name).where(changed, "_") for name in ("lemma", "xpos", "feats")},
        misc=new.misc.where(changed, "_").where(changed & ~spaced, NO_SPACE),
        multiwords=Multiwords(old.multiwords.size[origins] * ~changed, old.multiwords.line[origins]),
        extras=old.extras,
    )
