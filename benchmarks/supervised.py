"""Training on a language's own treebank, and the speed of `parse` as a whole process beside UDPipe 1."""

import argparse
import time
from pathlib import Path

import projector
from benchmarks.common import PROJECTOR, measure, row, treebank
from benchmarks.peer import parse_udpipe
from corpora.formats.conllu import format_conllu, read_treebank
from corpora.treebank import Treebank


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `projector train`.")
    parser.add_argument("out", type=Path, help="a folder for the models")
    parser.add_argument("--languages", nargs="+", default=["en", "hu", "wo"])
    parser.add_argument(
        "--udpipe", type=Path, help="a model that benchmarks.peer wrote, to time on the same words"
    )
    arguments, options = parser.parse_known_args()
    row(
        [
            "language",
            "UPOS",
            "UAS",
            "LAS",
            "training seconds",
            "words per second",
            "UDPipe's words per second",
        ]
    )
    for language in arguments.languages:
        model, test = arguments.out / f"{language}.model", treebank(language, "test")
        training = measure([*PROJECTOR, "train", treebank(language), "-o", model, *options])
        scores = projector.eval(test, projector.parse(model, test))
        words = Treebank.of(read_treebank(treebank(language)).text)
        seconds = min(measure([*PROJECTOR, "parse", model, treebank(language)]).seconds for _ in range(3))
        peer = ""
        if arguments.udpipe:
            text, start = format_conllu(words), time.perf_counter()
            parse_udpipe(arguments.udpipe, text)
            peer = str(round(words.size / (time.perf_counter() - start)))
        row(
            [
                language,
                *(scores[m] for m in ("UPOS", "UAS", "LAS")),
                training.seconds,
                round(words.size / seconds),
                peer,
            ]
        )


if __name__ == "__main__":
    main()
