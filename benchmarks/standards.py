"""Conversion and adaptation between standards: learnt from the -dev files, scored on the -test files."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import DATA, bible, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.treebank import Treebank
from projector import Model, build, convert, train
from projector.evaluation.scores import score, word_f1
from projector.standards.adapt import adapt
from projector.standards.rules import content_heads, function_heads


def standard(name: str, part: str) -> Treebank:
    """Read one of the treebanks that exist in two standards."""
    return read_treebank(DATA / "standards" / f"{name}-{part}.conllu.xz")


def _scores(gold: Treebank, system: Treebank) -> list[float]:
    scores = score(gold, system)
    return [scores["UPOS"], scores["UAS"], scores["LAS"], score(gold, system, subtypes=True)["LAS"]]


def shared() -> None:
    """Conversion, learnt from the same sentences in both standards."""
    row(["conversion", "sentences", "UPOS", "UAS", "LAS", "LAS with subtypes"])
    for old, new in (("fr-ud", "fr-sud"), ("fr-sud", "fr-ud"), ("en-udv1", "en-udv2")):
        examples = standard(old, "dev"), standard(new, "dev")
        given, wanted = standard(old, "test"), standard(new, "test")
        row([f"{old} to {new}", 0, *_scores(wanted, given)])
        for size in (100, 300, len(examples[0])):
            before, after = (trees.take(range(size)) for trees in examples)
            row(["", size, *_scores(wanted, convert(given, from_=before, to=after).treebank)])
    print("Udapi's ud.Convert1to2 gets 91.2 LAS on English.")


def words() -> None:
    """Conversion between two ways to cut Japanese into words."""
    row(["conversion", "word F1 unconverted", "word F1"])
    for old, new in (("ja-short", "ja-long"), ("ja-long", "ja-short")):
        given, wanted = standard(old, "test"), standard(new, "test").text
        converted = convert(given, from_=standard(old, "dev"), to=standard(new, "dev")).treebank
        row([f"{old} to {new}", word_f1(wanted, given.text), word_f1(wanted, converted.text)])


def unshared() -> None:
    """Conversion and parsing with a large treebank A and a small one B that share no sentence."""
    large, small = read_treebank(treebank("fr")), standard("fr-sud", "dev").take(range(300))
    wanted = standard("fr-sud", "test")
    converted = convert(standard("fr-ud", "test"), from_=large, to=small)
    row(["no shared sentences", "UPOS", "UAS", "LAS", "LAS with subtypes"])
    row(["conversion", *_scores(wanted, converted.treebank)])
    retrained = train(Treebank.concat([convert(large, converter=converted.converter).treebank, small]))
    models = {
        "parser: B alone": train(small),
        "parser: cascade": adapt(train(large), small),
        "parser: A converted, and B": retrained,
    }
    for name, model in models.items():
        row([name, *_scores(wanted, model.annotate(wanted).treebank)])


def styles() -> None:
    """Content heads against function heads, both scored as UD."""
    row(["heads", "trained on wo: UAS", "LAS", "built from da for nb: UAS", "LAS"])
    own, source = read_treebank(treebank("wo")), read_treebank(treebank("da"))
    for name, restyle in (("content", lambda trees: trees), ("function", function_heads)):
        with TemporaryDirectory() as folder:
            build([(restyle(source), bible("da"))], bible("nb"), folder)
            models = {"wo": train(restyle(own)), "nb": Model.load(Path(folder, "parser.model"))}
        cells = []
        for language, model in models.items():
            test = read_treebank(treebank(language, "test"))
            cells += _scores(test, content_heads(model.annotate(test).treebank))[1:3]
        row([name, *cells])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (shared, words, unshared, styles)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", default=list(parts), choices=list(parts))
    for name in parser.parse_args().parts:
        parts[name]()
