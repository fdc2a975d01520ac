"""Learning how words are cut, from a treebank's tokens or from plain text. No language is known here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise

import numpy as np
import regex

from corpora.spelling import fold
from corpora.tokenize.marks import (
    BOTH,
    CUT,
    HYPHENS,
    LEFT,
    LETTER,
    LETTERS,
    PIECE,
    RIGHT,
    contexts,
    default_rules,
    is_mark,
    kind,
)
from corpora.treebank import Treebank

Words = tuple[str, ...]
# Tokens with no space between them. Each is its written form, and then its words if it has several.
Chunk = tuple[Words, ...]

_NEVER_LETTER = regex.compile(r"[\p{Terminal_Punctuation}\p{Ps}\p{Pe}\p{Quotation_Mark}\p{Pd}¿¡…*/]")
_NEVER_INSIDE = regex.compile(r"[\p{Pd}\p{Ps}\p{Pe}]")  # these stand between letters in any language
_ANGLE_QUOTES = "<>"
_OPENING_QUOTES = "‘`"
_MARKED = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_MIN_MARKS = 30  # occurrences, before plain text makes a mark a letter
_MIN_COUNT = 5  # of a word, before it gets a rule of its own from plain text
_MIN_STEMS = 3  # before an ending is split off words that the treebank lacks
_MIN_HOSTS = 4  # distinct words that an elided word must lean on
# Of the apostrophes between letters, those of elision: 99% in French, 80% in Manx, 0.4% in Miniafia.
_ELIDED_SHARE = 0.25


def treebank_chunks(treebank: Treebank) -> Counter[Chunk]:
    """Count the treebank's chunks (its text between spaces), each with the way in which it was cut."""
    forms = treebank.form.strings()
    tokens: list[Words] = list(zip(forms, strict=True))
    opens, glued, multiwords = np.ones(treebank.size, bool), treebank.glued.copy(), treebank.multiwords
    for first, end, form in zip(multiwords.starts, multiwords.ends, multiwords.forms.strings(), strict=True):
        tokens[first], opens[first + 1 : end], glued[first] = (form, *forms[first:end]), False, glued[end - 1]
    if not glued.any():
        glued = _likely_glued(treebank)
    kept = np.flatnonzero(opens)
    tokens = [tokens[i] for i in kept.tolist()]
    ends = np.flatnonzero(~glued[kept] | (np.diff(treebank.rows[kept], append=-1) != 0)) + 1
    return Counter(tuple(tokens[a:b]) for a, b in pairwise([0, *ends.tolist()]))


def _likely_glued(treebank: Treebank) -> np.ndarray:
    """Guess spacing for a treebank that records none: punctuation, "l'" and "'s" touch their neighbours."""
    leans_left = treebank.form.apply(lambda form: is_mark(form[0]))
    leans_right = treebank.form.apply(lambda form: fold(form[-1]) == "'" and not is_mark(form[0]))
    return leans_right | np.roll(leans_left, -1)


def _join_split_words(chunk: Chunk) -> list[Words]:
    """Join tokens that part a run of letters ("do", "n't") into one multiword token."""
    tokens = [chunk[0]]
    for token in chunk[1:]:
        last = tokens[-1]
        if kind(last[0][-1]) and kind(token[0][0]):
            tokens[-1] = (last[0] + token[0], *(last[1:] or last), *(token[1:] or token))
        else:
            tokens.append(token)
    return tokens


def _mark_attachments(surfaces: list[str]) -> Iterator[tuple[tuple[str, ...], int]]:
    """The contexts of each mark of a chunk, and the sides on which it is attached."""
    cuts = {0, *accumulate(map(len, surfaces))}
    pieces = PIECE.findall("".join(surfaces))
    left, start = "", 0
    for piece, following in zip(pieces, [*pieces[1:], " "], strict=True):
        end = start + len(piece)
        if is_mark(piece[0]):
            right = following if kind(following[0]) else ""
            sides = LEFT * bool(left and start not in cuts) + RIGHT * bool(right and end not in cuts)
            yield contexts(left, piece, right), sides
            left = left + piece if sides & LEFT or sides & RIGHT else ""
            left = piece if sides == RIGHT else "" if sides == LEFT and right else left
        else:
            left = left + piece if kind(piece[0]) else ""
        start = end


def treebank_rules(chunks: Counter[Chunk], base: Mapping[str, int] | None = None) -> dict[str, int]:
    """Learn from a treebank's chunks on which sides each mark is attached to its neighbours.

    The majority decides, and a rule for particular neighbours is kept only where it differs from the general
    one. The rules of `base` hold wherever the treebank has no example.
    """
    votes: dict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
    plain: Counter[str] = Counter()
    for chunk, count in chunks.items():
        if len(chunk) == 1 and chunk[0][0].isalpha():
            plain[fold(chunk[0][0])] += count
            continue
        for names, sides in _mark_attachments([token[0] for token in _join_split_words(chunk)]):
            votes[names][sides] += count
    rules = dict(base or default_rules())
    for level in (4, 2, 1, 0):  # from general to specific, keeping only what changes a decision
        tally: dict[str, Counter[int]] = defaultdict(Counter)
        needed = set()
        for names, counts in votes.items():
            tally[names[level]].update(counts)
        for names in votes:
            left, mark, right = names[level].split(" ") if names[level].count(" ") == 2 else ("", "", "")
            best, count = tally[names[level]].most_common(1)[0]
            if mark == "." and not right and count <= plain[left]:
                continue  # "no." and "sat." are more often plain words that end a sentence
            if mark and best != next((rules[name] for name in names[level:] if name in rules), CUT):
                needed.add(names[level])
        rules |= {name: tally[name].most_common(1)[0][0] for name in sorted(needed)}
    return rules


def treebank_multiwords(chunks: Counter[Chunk]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Learn which tokens mostly hold several words ("du"), and which endings are words ("n't", "-se").

    Returns the words of each such token, and of each such ending.
    """
    readings: dict[str, Counter[Words]] = defaultdict(Counter)
    for chunk, count in chunks.items():
        for surface, *words in _join_split_words(chunk):
            readings[fold(surface)][tuple(map(fold, words))] += count
    usual = {token: counts.most_common(1)[0][0] for token, counts in readings.items()}
    multiwords = {token: list(words) for token, words in usual.items() if words}
    stems = Counter(
        (token[len(words[0]) :], words[1:])
        for token, words in usual.items()
        if words and token.startswith(words[0]) and token != words[0]
    )
    unsplit = [token for token, words in usual.items() if not words]
    endings: dict[str, list[str]] = {}
    for (ending, tail), count in stems.most_common():
        if count < _MIN_STEMS and not _MARKED.search(ending):
            continue
        whole = [t for t in unsplit if t.endswith(ending) and t != ending]
        if ending not in endings and count > len(whole) * (1 if _MARKED.search(ending) else 4):
            endings[ending] = list(tail)
            multiwords |= {token: [] for token in whole}
    return multiwords, endings


def text_rules(chunks: Mapping[str, int], stops: str = "") -> dict[str, int]:
    """Learn from plain text which marks are letters at the start, inside and at the end of a word.

    A word has its letters each time that it occurs, but a punctuation mark only sometimes. The text's `stops`
    always count as punctuation, since in a verb-final language a verb may have its stop each time.
    """
    marks = {character for character in set("".join(chunks)) if is_mark(character)}
    candidates = {mark for mark in marks if fold(mark) in HYPHENS + "'" or not _NEVER_LETTER.match(mark)}
    candidates -= set(stops)
    punctuation = "".join(marks - candidates)
    words: Counter[str] = Counter()
    for chunk, count in chunks.items():
        words[chunk.strip(punctuation)] += count
    starts: dict[str, Counter[str]] = defaultdict(Counter)
    ends: dict[str, Counter[str]] = defaultdict(Counter)
    inside: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for word, count in words.items():
        if word.isalpha() or not LETTER.search(word):
            continue
        pieces = PIECE.findall(word)
        kinds = ["", *(kind(piece[0]) for piece in pieces), ""]
        for i, piece in enumerate(pieces):
            if piece in marks and kinds[i] == kinds[i + 2] == LETTERS:
                if not pieces[i + 1][0].isupper():  # a capital shows that a space was left out
                    inside[piece][pieces[i - 1], pieces[i + 1]] += count
            elif piece in _ANGLE_QUOTES:
                continue
            elif piece in candidates and i == 0 and kinds[2] == LETTERS:
                starts[piece][word[1:]] += count
            elif piece in candidates and i == len(pieces) - 1 and kinds[i] == LETTERS:
                ends[piece][word[:-1]] += count
    rules = default_rules()
    for mark, neighbours in sorted(inside.items()):
        rules |= _inner_rules(mark, neighbours, mark in candidates, words, chunks)
    rules |= _edge_rules(starts, words, " {mark} {word}", RIGHT)
    rules |= _edge_rules(ends, words, "{word} {mark} ", LEFT)
    # Where many words end in an apostrophe, it is a letter and marks no elision.
    if sum(counts.total() for mark, counts in ends.items() if fold(mark) == "'") < 0.02 * words.total():
        rules |= _elisions(words)
    return rules


def _inner_rules(
    mark: str,
    neighbours: Counter[tuple[str, str]],
    may_be_letter: bool,
    words: Counter[str],
    chunks: Mapping[str, int],
) -> dict[str, int]:
    """What a mark does between letters. `neighbours` counts the runs of letters on its two sides."""
    name, count = f"{LETTERS} {mark} {LETTERS}", neighbours.total()
    if count > words.total() and fold(mark) not in HYPHENS + "'":
        # A mark commoner than the space parts words: the tsheg ends a syllable, a wordspace stands alone.
        return dict.fromkeys((name, f"{LETTERS} {mark} "), LEFT) if may_be_letter else {}
    if may_be_letter:
        return {name: BOTH} if count >= _MIN_MARKS else {}
    if _NEVER_INSIDE.match(mark):
        return {}
    # A colon, say, may mark length or tone. Between two free words it is punctuation that lacks its space.
    bound = Counter({pair: n for pair, n in neighbours.items() if min(words[pair[0]], words[pair[1]]) < n})
    if bound.total() >= _MIN_MARKS and 2 * bound.total() > sum(n for c, n in chunks.items() if mark in c):
        return {name: BOTH}
    usual = (pair for pair, n in bound.items() if n >= _MIN_COUNT and words[pair[0]] < n)
    return {fold(f"{left} {mark} {right}"): BOTH for left, right in usual}


def _edge_rules(
    marked: dict[str, Counter[str]], words: Counter[str], name: str, sides: int
) -> dict[str, int]:
    """Rules for marks at one edge of words. `marked` counts the words beside each mark.

    A mark that most of its words always have is a letter everywhere; another only in the words that keep it.
    """
    rules: dict[str, int] = {}
    for mark, counts in sorted(marked.items(), key=lambda item: (item[1].total(), item[0])):
        # The chance that another occurrence of the word has the mark too.
        consistency = {word: (n - 1) / max(n - 1 + words[word], 1) for word, n in counts.items()}
        expected = sum(counts[word] * chance for word, chance in consistency.items())
        if counts.total() >= _MIN_MARKS and 2 * expected > counts.total():
            rules |= {name.format(mark=variant, word=LETTERS): sides for variant in (mark, fold(mark))}
            continue
        if mark != fold(mark):
            rules[name.format(mark=mark, word=LETTERS)] = CUT
        consistent = [word for word, n in counts.items() if n >= _MIN_COUNT and consistency[word] > 0.75]
        if mark not in _OPENING_QUOTES:
            rules |= {name.format(mark=fold(mark), word=fold(w)): sides for w in consistent if w.isalpha()}
    return rules


def _elisions(words: Counter[str]) -> dict[str, int]:
    """Words such as "l'", known by what follows them: several words that also stand alone.

    A prefix before a glottal stop looks the same. So the text has elisions only if words that never stand
    alone account for a good share of its apostrophes.
    """
    hosts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        if not word.isalpha():
            clitic, _, host = fold(word).partition("'")
            if clitic.isalpha() and host.isalpha() and len(host) > 1:
                hosts[clitic][word[-len(host) :]] += count
    clitics = []
    for clitic, counts in hosts.items():
        free = [count for host, count in counts.items() if 10 * words[host] >= count]
        if len(free) >= _MIN_HOSTS and sum(free) >= max(0.7 * counts.total(), _MIN_MARKS):
            clitics.append(clitic)
    elided = sum(hosts[clitic].total() for clitic in clitics if 10 * words[clitic] < hosts[clitic].total())
    if elided < _ELIDED_SHARE * sum(counts.total() for counts in hosts.values()):
        return {}
    return {f"{clitic} ' {LETTERS}": LEFT for clitic in clitics}
