"""Word F1 on raw text, with words found in a Bible or learnt from a treebank."""

import argparse
import time
from dataclasses import replace

from benchmarks.common import DATA, bible, row, treebank
from corpora.formats.conllu import read_treebank
from corpora.formats.verses import read_verses
from corpora.tokenize.document import Document, read_document
from corpora.tokenize.tokenizer import Tokenizer
from corpora.treebank import Treebank
from projector.evaluation.scores import word_f1
from projector.models.segmenter import learn_tokenizer
from projector.pipeline.segmentation import segment_target
from projector.pipeline.settings import Run


def raw_f1(tokenizer: Tokenizer, test: Treebank, space: str = " ") -> float:
    """The word F1 of a tokeniser on the raw sentences of a treebank, with `space` for each space."""
    texts = [test.comment(i, "text").replace(" ", space) for i in range(len(test))]
    return word_f1(test.text, tokenizer.tokens(texts).text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("dev", "test"), default="test", help="the files to score on")
    part = parser.parse_args().part
    source = read_document(bible("en"), Tokenizer.from_treebank(read_treebank(treebank("en"))))
    row(["text", "learnt from", "word F1", "CPU seconds"])
    # Hindi without its spaces stands in for an alphabet that has none.
    for language, space in (("hi", ""), ("zh", " "), ("vi", " ")):
        dev, test = (read_treebank(treebank(language, name)) for name in ("dev", part))
        verses = read_verses(bible(language))
        target = Document.of(replace(verses, texts=[text.replace(" ", space) for text in verses.texts]))
        row([language, "nothing", raw_f1(target.tokenizer, test, space), ""])
        start = time.process_time()
        found = segment_target(source, target, Run(jobs=1)).tokenizer
        seconds = time.process_time() - start
        row([language, "the Bible", raw_f1(found, test, space), seconds])
        if space and part == "test":
            few = dev.take(range(100))
            for name, tokenizer in {
                "100 sentences": learn_tokenizer(few),
                "both": segment_target(source, target, Run(jobs=1), few).tokenizer,
                f"{len(dev)} sentences": learn_tokenizer(dev),
            }.items():
                row([language, name, raw_f1(tokenizer, test), ""])
    for name in ("ja-short", "ja-long") if part == "test" else ():
        dev, test = (read_treebank(DATA / "standards" / f"{name}-{p}.conllu.xz") for p in ("dev", part))
        row([name, f"{len(dev)} sentences", raw_f1(learn_tokenizer(dev), test), ""])


if __name__ == "__main__":
    main()
