"""Conversion and adaptation between standards: learnt from the -dev files, scored on the -test files."""

import sys

from benchmarks.common import DATA, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.treebank import Treebank
from projector import convert, train
from projector.evaluation.scores import score
from projector.evaluation.segments import word_f1
from projector.standards.adapt import adapted


def standard(name: str, part: str) -> Treebank:
    return read_treebank(DATA / "standards" / f"{name}-{part}.conllu.xz")


def _scores(gold: Treebank, system: Treebank) -> list[float]:
    scores = score(gold, system)
    return [scores["UPOS"], scores["UAS"], scores["LAS"], score(gold, system, subtypes=True)["LAS"]]


def shared() -> None:
    row(["conversion", "sentences", "UPOS", "UAS", "LAS", "LAS with subtypes"])
    for old, new in (("fr-ud", "fr-sud"), ("fr-sud", "fr-ud"), ("en-udv1", "en-udv2")):
        examples, given, wanted = (
            (standard(old, "dev"), standard(new, "dev")),
            standard(old, "test"),
            standard(new, "test"),
        )
        row([f"{old} to {new}", 0, *_scores(wanted, given)])
        for size in (100, 300, len(examples[0])):
            before, after = (trees.take(range(size)) for trees in examples)
            row(["", size, *_scores(wanted, convert(given, from_=before, to=after).treebank)])
    print("Udapi's ud.Convert1to2 gets 91.2 LAS on English.")


def words() -> None:
    row(["conversion", "word F1 unconverted", "word F1"])
    for old, new in (("ja-short", "ja-long"), ("ja-long", "ja-short")):
        given, wanted = standard(old, "test"), standard(new, "test").text
        converted = convert(given, from_=standard(old, "dev"), to=standard(new, "dev")).treebank
        row([f"{old} to {new}", word_f1(wanted, given.text), word_f1(wanted, converted.text)])


def unshared() -> None:
    large, small = read_treebank(treebank("fr")), standard("fr-sud", "dev").take(range(300))
    wanted = standard("fr-sud", "test")
    converted = convert(standard("fr-ud", "test"), from_=large, to=small)
    row(["no shared sentences", "UPOS", "UAS", "LAS", "LAS with subtypes"])
    row(["conversion", *_scores(wanted, converted.treebank)])
    retrained = train(Treebank.concat([convert(large, converter=converted.converter).treebank, small]))
    models = {
        "parser: B alone": train(small),
        "parser: cascade": adapted(train(large), small),
        "parser: A converted, and B": retrained,
    }
    for name, model in models.items():
        row([name, *_scores(wanted, model.annotate(wanted).treebank)])


if __name__ == "__main__":
    for part in sys.argv[1:] or ("shared", "words", "unshared"):
        {"shared": shared, "words": words, "unshared": unshared}[part]()
