"""Word F1 on raw text: projected from the English Bible, and learnt from a treebank."""

import argparse

from benchmarks.common import DATA, bible, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.text import Text
from corpora.tokenize.document import read_document
from corpora.tokenize.spans import spellings
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evaluation.scores import word_f1
from projector.models.segmenter import Segmenter, learn_tokenizer, train_segmenter
from projector.pipeline.settings import Run
from projector.pipeline.unspaced import segment_target


def raw_f1(tokenizer: Tokenizer, test: Treebank) -> float:
    """The word F1 of a tokeniser on the raw sentences of a treebank."""
    return word_f1(test.text, tokenizer.tokens([test.comment(i, "text") for i in range(len(test))]).text)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    dev, test = (read_treebank(treebank("zh", part)) for part in ("dev", "test"))
    source = read_document(bible("en"), Tokenizer.from_treebank(read_treebank(treebank("en"))))
    target = read_document(bible("zh"))
    projected, few = segment_target(source, target, Run()).tokenizer, dev.take(range(100))
    assert isinstance(projected, Segmenter)
    row(["text", "learnt from", "word F1"])
    row(["zh", "a word per character", word_f1(test.text, Text.of(map(list, spellings(test.text))))])
    for name, tokenizer in {
        "the English Bible": projected,
        "100 sentences": learn_tokenizer(few),
        "both": train_segmenter(few, target.tokenizer, start=projected.tagger),
        f"{len(dev)} sentences": learn_tokenizer(dev),
    }.items():
        row(["zh", name, raw_f1(tokenizer, test)])
    for name in ("ja-short", "ja-long"):
        dev, test = (read_treebank(DATA / "standards" / f"{name}-{p}.conllu.xz") for p in ("dev", "test"))
        row([name, f"{len(dev)} sentences", raw_f1(learn_tokenizer(dev), test)])


if __name__ == "__main__":
    main()
