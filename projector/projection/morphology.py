"""Learning the target's affixes from words that share a translation, and telling which are clitics."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from corpora.spelling import bare, fold
from corpora.text import Column
from corpora.tokenize.affixes import (
    LONGEST_AFFIX,
    SHORTEST_STEM,
    Affixes,
    Costs,
    affix_chains,
    backwards,
    is_divisible,
)
from projector.evidence.grammar import AFTER, BEFORE, Grammar
from projector.projection.aligned import AlignedSource
from projector.projection.morphs import MorphText
from projector.ud.labels import FUNCTION_RELATIONS, OPEN_CLASSES

_USUAL_SHARE = 0.25  # of a word's links, for a source word to be its translation
_CANDIDATES = 100  # the commonest beginnings or endings
_LEAST_STEMS, _LEAST_STEM_SHARE = 5, 0.003  # that an affix is seen with
_OWN_STEM = 10  # a word that occurs so often may be a stem, even if it has no relatives
# An end of the word has clitics if so large a share of all words has an affix there that goes with both
# nominals and verbs and is linked to a function word. Hebrew and Coptic have over 10%, and none of the
# other languages measured has over 3%.
_CLITIC_SHARE = 0.05
_SOME = 0.1  # the share of an affix's uses from which a kind of host, or a kind of link, counts
_NOMINAL_HOSTS = 0.2  # an affix with a smaller share of them is taken for the inflection of verbs


def learn_affixes(
    aligned: AlignedSource, prefixes: Sequence[str] = (), suffixes: Sequence[str] = ()
) -> Affixes:
    """Learn a model of morphs. The given `prefixes` and `suffixes` are affixes whatever the text shows."""
    words = aligned.projection.treebank.form.map(bare)
    counts = {word: count for word, count in words.counter().items() if count and is_divisible(word)}
    spans = {word: span for group in _by_translation(aligned, words) for word, span in _stem_spans(group)}
    before = _inventory([(w[:a], w[a:b]) for w, (a, b) in spans.items()], prefixes)
    after = _inventory([(w[b:][::-1], w[a:b]) for w, (a, b) in spans.items()], [s[::-1] for s in suffixes])
    stems = Counter(
        {word: count for word, count in counts.items() if count >= _OWN_STEM and word not in spans}
    )
    for word, (start, end) in spans.items():
        # What is no run of known affixes belongs to the stem after all.
        start, length = (
            max(affix_chains(word[:start], before))[0],
            max(affix_chains(word[end:][::-1], after))[0],
        )
        stems[word[start : len(word) - length]] += counts[word]
    letters, total = np.array(list(Counter("".join(counts)).values()) or [1]), sum(counts.values())
    entropy = -float(letters / letters.sum() @ np.log(letters / letters.sum()))
    costs = {stem: round(math.log(total / count), 2) for stem, count in stems.items()}
    return Affixes(before, backwards(after), costs, entropy)


def _by_translation(aligned: AlignedSource, words: Column) -> Iterable[list[str]]:
    """The target words in groups whose usual translations are content words that begin alike."""
    source, (there, here) = aligned.parsed.treebank, aligned.words(aligned.sure_links)
    content = source.upos.among(*OPEN_CLASSES, "NUM")[there]
    meanings = source.form.map(lambda word: fold(word)[:4]).ids[there[content]]
    pairs, counts = np.unique(words.ids[here[content]].astype(np.int64) << 32 | meanings, return_counts=True)
    usual = counts > _USUAL_SHARE * words[here].counts()[pairs >> 32]
    commonest_last = pairs[usual][np.argsort(counts[usual], kind="stable")].tolist()
    groups = defaultdict(list)
    for word, meaning in dict(divmod(pair, 1 << 32) for pair in commonest_last).items():
        if is_divisible(words.vocabulary[word]):
            groups[meaning].append(words.vocabulary[word])
    return (group for group in groups.values() if len(group) > 1)


def _stem_spans(group: list[str]) -> Iterable[tuple[str, tuple[int, int]]]:
    """Where the stem lies in each word that has one: the long part that it shares with most of the others."""
    parts = [
        {
            word[start:end]
            for start in range(min(len(word), LONGEST_AFFIX))
            for end in range(max(start + SHORTEST_STEM, len(word) - LONGEST_AFFIX), len(word) + 1)
        }
        for word in group
    ]
    sharing = Counter(part for own in parts for part in own)
    merits = {
        part: ((n - 1) * (len(part) - 1) ** 1.5, len(part), part) for part, n in sharing.items() if n > 1
    }
    for word, own in zip(group, parts, strict=True):
        stem = max((merits[part] for part in own & merits.keys()), default=(0, 0, word))[2]
        if stem == word or len(stem) > SHORTEST_STEM or sharing[stem] > 3 and 2 * len(stem) >= len(word):
            yield word, (word.index(stem), word.index(stem) + len(stem))


def _inventory(uses: list[tuple[str, str]], given: Sequence[str]) -> Costs:
    """The affixes among pairs of a word's edge and its stem: common edges that are not two others joined."""
    counts = Counter(edge for edge, _ in dict.fromkeys(uses) if edge)
    stems = max(len({stem for _, stem in uses}), 1)
    least = max(_LEAST_STEMS, _LEAST_STEM_SHARE * stems)

    def is_complex(edge: str, count: int) -> bool:
        halves = (sorted((counts[edge[:cut]], counts[edge[cut:]])) for cut in range(1, len(edge)))
        made_of_given = given and max(affix_chains(edge, dict.fromkeys(given, 0)))[0] == len(edge)
        return bool(made_of_given) or any(
            3 * rarer > count and commoner > count for rarer, commoner in halves
        )

    found = [edge for edge, n in counts.most_common(_CANDIDATES) if n >= least and not is_complex(edge, n)]
    seen = {edge: counts[edge] for edge in found} | {affix: max(counts[affix], 4 * least) for affix in given}
    return {affix: round(max(math.log(stems / count), 0.5), 2) for affix, count in seen.items()}


def infer_clitics(aligned: AlignedSource, morphs: MorphText) -> Grammar:
    """Find the affixes that behave like words: they join words of many kinds, and translate function words.

    The links of `aligned` lead to the `morphs`.
    """
    source, target = aligned.parsed.treebank, aligned.projection.treebank
    there, here = aligned.words(aligned.sure_links)
    forms, paired = (
        target.form.map(bare),
        np.bincount(aligned.pairing.target_words, minlength=target.size) > 0,
    )
    functional, pronominal = np.zeros((2, target.size), bool)
    pronominal[here] = source.upos.among("PRON")[there]
    functional[here] = source.deprel.among(*FUNCTION_RELATIONS)[there]
    separable = forms.apply(lambda form: form[0].isalpha())  # no word opens with a vowel sign or another mark
    host_tags = target.upos[morphs.hosts]
    kinds = host_tags.among("NOUN", "PROPN", "PRON"), host_tags.among("VERB", "AUX")
    found, evidence = {}, {}
    for name, side in ("prefixes", BEFORE), ("suffixes", AFTER):
        uses = paired & separable & (morphs.sides == side)
        counts, known = forms[uses].counts(), forms[uses & ~host_tags.among("_")].counts()
        nominal, verbal = (forms[uses & kind].counts() / np.maximum(known, 1) for kind in kinds)
        linked = forms[uses & functional].counts()
        share = linked[(nominal > _SOME) & (verbal > _SOME)].sum() / (paired & (morphs.sides == 0)).sum()
        linked = forms[uses & (functional | pronominal)].counts()
        clitic = (nominal > _NOMINAL_HOSTS) & (linked > _SOME * counts) & (share >= _CLITIC_SHARE)
        found[name] = [forms.vocabulary[i] for i in np.argsort(-counts, kind="stable") if clitic[i]]
        evidence[name] = (
            f"{share:.0%} of the words have one that joins nouns and verbs and means a function word"
        )
    return Grammar(prefixes=found["prefixes"], suffixes=found["suffixes"], evidence=evidence)
