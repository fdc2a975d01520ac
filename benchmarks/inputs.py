"""Reading, tokenising and pairing: `python -m benchmarks.inputs [formats|pairing|tokens|speed|scale]...`."""

import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import accumulate, pairwise
from pathlib import Path

from benchmarks.common import DATA, PROJECTOR, bible, measure, row, treebank
from corpora.bible.pairing import Pairing, pair
from corpora.formats.conllu import read_treebank
from corpora.formats.verses import Verses, read_verses
from corpora.io.files import read_text
from corpora.tokenize.document import Document, read_document
from corpora.tokenize.spans import without_spaces
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank

FORMATS = DATA / "formats"


def header(*names: str) -> None:
    """Start a Markdown table with these column names."""
    print()
    row(names)
    row(["---"] * len(names))


def partners(source: Document, target: Document, pairing: Pairing) -> dict[str, set[str]]:
    """The source keys with which each target key was paired."""
    groups = zip(pairing.source_verses, pairing.target_verses, strict=True)
    return {target.keys[t]: {source.keys[s] for s in left} for left, right in groups for t in right}


def chapters(keys: list[str]) -> dict[str, list[str]]:
    """Group verse keys by their chapter."""
    found = defaultdict(list)
    for key in keys:
        found[key.partition(":")[0]].append(key)
    return found


def true_psalms(english: Document, russian: Document) -> dict[str, str]:
    """The Russian key of each English verse, from the Septuagint's numbering of the Psalms.

    Within a psalm, verses are counted from its end, since titles add verses at its start.
    """
    joined = {9: [9, 10], 113: [114, 115]}
    split = {116: [114, 115], 147: [146, 147]}
    psalms = [([n], [n]) for n in (*range(1, 9), 148, 149, 150)]
    psalms += [([n], [n - 1]) for n in (*range(11, 114), *range(117, 147))]
    psalms += [(ours, [n]) for n, ours in joined.items()] + [([n], theirs) for n, theirs in split.items()]
    left, right = chapters(list(english.keys)), chapters(list(russian.keys))
    truth = {}
    for ours, theirs in psalms:
        first, second = (
            [key for n in ns for key in side[f"PSA {n}"]] for ns, side in ((ours, left), (theirs, right))
        )
        truth |= dict(zip(first[::-1], second[::-1], strict=False))
    return truth


def formats() -> None:
    """Pair published Bibles with English, and count the verses that were merged and repaired."""
    english = read_document(bible("en"))
    pairs = [(english, path) for path in sorted(FORMATS.glob("*.xml.xz"))]
    header("against English", "verses", "pairs", "merged", "repaired", "suspect chapters")
    for source, path in [*pairs, (read_document(FORMATS / "usfm-en"), FORMATS / "usfm-es")]:
        report = pair(source, read_document(path)).report
        counts = [report["counts"][name] for name in ("target_verses", "pairs", "merged", "repaired")]
        row([path.name, *counts, ", ".join(report["suspect_chapters"][:4])])


def pairing() -> None:
    """Measure the repair of verse numbers, on the Russian Psalms and on Bibles with planted faults."""
    english, russian = read_document(bible("en")), read_document(bible("ru"))
    truth = true_psalms(english, russian)
    header("English and Russian Psalms", "verses", "with their true counterpart, %")
    for name, repair in (("as numbered", False), ("repaired", True)):
        found = partners(english, russian, pair(english, russian, repair))
        right = sum(key in found.get(true, ()) for key, true in truth.items())
        row([name, len(truth), 100 * right / len(truth)])
    outcomes = "sound verses kept, %", "shifted verses put back, %", "foreign verses left out, %"
    header("faults planted", *outcomes)
    for path in (bible("zh"), bible("wo"), FORMATS / "ces-zulu.xml.xz", FORMATS / "ces-uma.xml.xz"):
        row([path.name, *_plant_faults(english, read_verses(path))])


def _plant_faults(english: Document, verses: Verses) -> list[float]:
    """Fill 20 chapters with other text, and take a verse out of 20 more so that the rest move up."""
    rng = random.Random(1)
    origin = {key: key for key in verses.keys}
    picked = rng.sample(list(chapters(list(verses.keys)).values()), 40)
    for keys in picked[:20]:
        origin |= dict(zip(keys, verses.keys[rng.randrange(len(origin) - 200) :], strict=False))
    for keys in picked[20:]:
        origin |= dict(zip(keys[len(keys) // 3 :], keys[len(keys) // 3 + 1 :], strict=False))
        del origin[keys[-1]]
    texts = dict(zip(verses.keys, verses.texts, strict=True))
    target = Document.of(Verses(list(origin), [texts[key] for key in origin.values()]))
    found = partners(english, target, pair(english, target))
    foreign = {key for keys in picked[:20] for key in keys}
    known = set(english.keys)
    others = [key for key in origin if key not in foreign and origin[key] in known]
    outcomes = (
        [key in found.get(key, ()) for key in others if origin[key] == key],
        [origin[key] in found.get(key, ()) for key in others if origin[key] != key],
        [key not in found or origin[key] in found[key] for key in foreign],
    )
    return [100 * sum(outcome) / len(outcome) for outcome in outcomes]


def _texts(trees: Treebank) -> list[str]:
    return [trees.comment(i, "text") or "" for i in range(len(trees))]


def _word_f1(gold: Treebank, tokenizer: Tokenizer) -> float:
    """F1 of the words found, compared as bags of words, sentence by sentence."""
    found = tokenizer.tokens(_texts(gold)).text
    words = gold.text.map(str.lower), found.map(str.lower)
    shared = sum((Counter(words[0][i]) & Counter(words[1][i])).total() for i in range(len(gold)))
    return 200 * shared / (gold.size + found.size)


def _sentence_f1(gold: Treebank, tokenizer: Tokenizer) -> float:
    """F1 of the sentences found, when all are run together as one paragraph."""
    found = tokenizer.sentences(" ".join(_texts(gold)))
    spans = []
    for trees in (gold, found):
        lengths = (len(without_spaces(text)) for text in _texts(trees))
        spans.append(set(pairwise(accumulate(lengths, initial=0))))
    return 200 * len(spans[0] & spans[1]) / (len(spans[0]) + len(spans[1]))


def tokens(part: str = "test") -> None:
    """Measure word and sentence F1 on the text of each treebank."""
    header("learnt from", "word F1", "with no learning", "sentence F1")
    tokenizers = {
        f"{code} treebank": Tokenizer.from_treebank(read_treebank(treebank(code))) for code in ("en", "pt")
    }
    for code in ("nb", "hr", "pl", "es", "et", "hu", "wo", "gv"):
        tokenizers[f"{code} Bible"] = Tokenizer.from_text(read_verses(bible(code)).texts)
    for name, tokenizer in tokenizers.items():
        gold = read_treebank(treebank(name[:2], part))
        row([name, _word_f1(gold, tokenizer), _word_f1(gold, Tokenizer()), _sentence_f1(gold, tokenizer)])


def _timed(function: Callable[..., object], *arguments: object) -> tuple[object, str]:
    start = time.process_time()
    return function(*arguments), f"{time.process_time() - start:.2f}"


def speed() -> None:
    """Time reading, tokenising, cutting sentences and pairing, on several Bibles."""
    english = read_document(bible("en"))
    pair(english, read_document(bible("wo")))  # loads the kernels
    header("CPU seconds", "read", "tokenise", "cut sentences", "pair with English")
    published = FORMATS / "ces-camsa.xml.xz", FORMATS / "engwebp_usfm.zip"
    for path in [*map(bible, ("en2", "hu", "ru", "zh")), *published]:
        verses, read = _timed(read_verses, path)
        document, tokenise = _timed(Document.of, verses)
        _, cut = _timed(getattr, document, "sentences")
        row([path.name, read, tokenise, cut, _timed(pair, english, document)[1]])


def scale() -> None:
    """`build` on one Bible and 205,000 treebank words, then on copies of both under new book names."""
    header("copies", "seconds", "CPU seconds", "MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for copies in (1, 10):
            for code in ("en", "nb"):
                lines = read_text(bible(code)).splitlines(keepends=True)
                text = "".join(f"B{copy}{line}" for copy in range(copies) for line in lines)
                (folder / code).write_text(text, "utf-8")
            (folder / "trees").write_text(read_text(treebank("en")) * copies, "utf-8")
            files = ["--source", folder / "trees", folder / "en", "--target", folder / "nb"]
            cost = measure([*PROJECTOR, "build", *files, "--out", folder / str(copies)])
            row([copies, cost.seconds, cost.cpu_seconds, cost.megabytes])


if __name__ == "__main__":
    suites = {suite.__name__: suite for suite in (formats, pairing, tokens, speed, scale)}
    for chosen in sys.argv[1:] or ["formats", "pairing", "tokens"]:
        suites[chosen]()
