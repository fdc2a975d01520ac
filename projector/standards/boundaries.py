"""Word boundaries across standards: characters are tagged with the other standard's words as the guide."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from corpora.ragged import Array
from corpora.text import Text
from corpora.treebank import ROOT, STRING_COLUMNS, Extras, Treebank
from projector.evaluation.segments import character_offsets, counterparts, unspaced
from projector.learning.classifier import Classifier, train_classifier
from projector.learning.words import Words
from projector.models import guide_templates, segmenter
from projector.models.segmenter import boundary_tags, characters, joined, spaces_after, word_ends


def _characters(guide: Treebank) -> tuple[Words, Array]:
    """The guide's characters with the annotation of their words, and which of them a space follows."""
    forms = guide.form.compact()
    letters = Text.of([list(unspaced(form)) for form in forms.vocabulary]).take(forms.ids)
    gaps = Text.of([_gaps(form) for form in forms.vocabulary]).take(forms.ids)
    word, text = letters.rows, Text(letters.offsets[guide.offsets], letters.words)
    first, last = letters.offsets[word], letters.offsets[word + 1] - 1
    starts, ends = letters.positions == 0, np.arange(text.size) == last
    spaced = np.where(ends, spaces_after(guide)[word], gaps.words.among(" "))
    reach = np.where(guide.head > ROOT, np.clip(guide.parents - np.arange(guide.size), -3, 3), 0) + 3
    words = characters(text, spaced).with_columns(
        tag=boundary_tags(starts, ends),
        reach=reach[word],
        **{name: getattr(guide, name)[word] for name in ("form", "upos", "xpos", "deprel")},
    )
    return words.with_pointers(
        before=words.pointers["prev"][first], after=words.pointers["next"][last]
    ), spaced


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


def multiword_ranges(extras: Extras) -> Iterator[tuple[int, int, str]]:
    """The first word, the end and the other columns of each multiword token."""
    for before, line in extras:
        number, _, rest = line.partition("\t")
        if line[0] != "#" and "-" in number:
            yield before, int(number.partition("-")[2]), rest


def new_words(tagger: Classifier, guide: Treebank) -> tuple[Text, Array]:
    """The guide's sentences cut anew, and which words a space follows. Multiword tokens keep their words."""
    words, spaced = _characters(guide)
    ends, offsets = word_ends(tagger, words, np.zeros(words.text.size, bool)), character_offsets(guide.text)
    for start, extras in zip(guide.offsets.tolist(), guide.extras, strict=False):
        for first, end, _ in multiword_ranges(extras):
            kept = offsets[start + first : start + end + 1]
            ends[kept[0] : kept[-1]] = False
            ends[kept - 1] = True
    return joined(words.text, ends, spaced), spaced[ends]


def recut(treebank: Treebank, text: Text) -> Treebank:
    """The annotation over other words for the same characters, as a guide: it need not be a tree.

    Joined words are annotated like the one whose head lies outside. Later parts of a word hang on its first.
    """
    old, new = character_offsets(treebank.text)[:-1], character_offsets(text)[:-1]
    owner, parents = np.searchsorted(new, old, "right") - 1, treebank.parents
    model = np.searchsorted(old, new, "right") - 1
    leading = np.flatnonzero((parents < 0) | (owner[parents] != owner))
    np.maximum.at(model, owner[leading], leading)
    part = owner[model] != np.arange(text.size)
    columns = {name: getattr(treebank, name)[model] for name in STRING_COLUMNS} | {"form": text.words}
    above = np.where(part, owner[model], np.where(parents[model] < 0, -1, owner[parents[model]]))
    return Treebank.of(text, **columns).with_parents(above, ~part & (treebank.head[model] == ROOT))


def with_surviving_lines(new: Treebank, old: Treebank, spaced: Array) -> Treebank:
    """Clear what described the words that changed, and bring back the comments and multiword tokens.

    Enhanced dependencies and empty nodes count words, so they go from the sentences that changed.
    """
    changed = counterparts(new.text, old.text) < 0
    touched = new.sums(changed) > 0
    places = new.positions[np.maximum(counterparts(old.text, new.text), 0)]

    def lines(sentence: int) -> Extras:
        if not touched[sentence]:
            return old.extras[sentence]
        kept = [(0, line) for _, line in old.extras[sentence] if line[0] == "#"]
        for first, end, rest in multiword_ranges(old.extras[sentence]):
            place = int(places[old.offsets[sentence] + first])
            kept.append((place, f"{place + 1}-{place + end - first}\t{rest}"))
        return tuple(kept)

    return replace(
        new,
        lemma=new.lemma.where(changed, "_"),
        xpos=new.xpos.where(changed, "_"),
        feats=new.feats.where(changed, "_"),
        deps=new.deps.where(touched[new.rows], "_"),
        misc=new.misc.where(changed, "_").where(changed & ~spaced, "SpaceAfter=No"),
        extras=[lines(sentence) for sentence in range(len(new))],
    )
