"""The peer pipeline: fast_align, each word replaced by its commonest link, and UDPipe 1 at its defaults.

It needs fast_align on PATH, uses one core, and takes 5 to 30 minutes a pair.
"""

import argparse
import json
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from ufal import udpipe

from aligners.align import AlignerSettings, train_and_align
from benchmarks.common import PAIRS, bible, row, treebank
from corpora.formats.conllu import format_conllu, parse_conllu, read_treebank
from corpora.text import Bitext
from corpora.tokenize.document import read_document
from corpora.treebank import Treebank
from projector.evaluation.scores import score
from projector.ud.labels import universal

TAGS_ONLY = ";".join(
    f"{verb}_{column}=0" for verb in ("use", "provide") for column in ("lemma", "xpostag", "feats")
)


def dictionary(source: str, target: str) -> dict[str, str]:
    """Each source word's commonest link. Verses are paired by key alone, as a user's script would do."""
    documents = [read_document(bible(language)) for language in (source, target)]
    rows = [{key: i for i, key in enumerate(document.keys)} for document in documents]
    shared = [key for key in rows[0] if key in rows[1]]
    bitext = Bitext(
        *(
            d.text.take([r[key] for key in shared]).map(str.lower)
            for d, r in zip(documents, rows, strict=True)
        )
    )
    links, _ = train_and_align(bitext, AlignerSettings("fast_align", "intersection"), jobs=1)
    sources, targets = links.words(bitext)
    pairs = Counter(
        zip(bitext.source.words[sources].strings(), bitext.target.words[targets].strings(), strict=True)
    )
    return dict(pair for pair, _ in reversed(pairs.most_common()))


def translate_words(trees: Treebank, words: dict[str, str]) -> Treebank:
    """The trees with each word replaced by its entry in `words`."""

    def translate(form: str) -> str:
        word = words.get(form.lower(), form)
        return word[0].upper() + word[1:] if form[0].isupper() else word

    form = trees.form.map(translate).where(trees.upos.among("PUNCT"), trees.form)
    text = replace(trees.text, words=form)
    return Treebank.of(text, upos=trees.upos, head=trees.head, deprel=trees.deprel.map(universal))


def train_udpipe(trees: Treebank, path: Path) -> None:
    """Train UDPipe's tagger and parser, and write the model to `path`."""
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(format_conllu(trees))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), "none", TAGS_ONLY, "")
    path.write_bytes(model if isinstance(model, bytes) else model.encode(errors="surrogateescape"))


def parse_udpipe(path: Path, text: str) -> str:
    """Tag and parse CoNLL-U with the UDPipe model at `path`."""
    model = udpipe.Model.load(str(path))
    return udpipe.Pipeline(model, "conllu", "", "", "conllu").process(text)


def main() -> None:
    """Run the pipeline for each target, and write its model and scores."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a folder for models and results")
    parser.add_argument("--targets", nargs="+", default=list(PAIRS)[:7], choices=list(PAIRS))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for target in arguments.targets:
        start, model = time.perf_counter(), arguments.out / f"{target}.udpipe"
        source = PAIRS[target]
        train_udpipe(translate_words(read_treebank(treebank(source)), dictionary(source, target)), model)
        seconds, gold = time.perf_counter() - start, read_treebank(treebank(target, "test"))
        parsed = parse_conllu(parse_udpipe(model, format_conllu(Treebank.of(gold.text))))
        result = score(gold, parsed).summary() | {"seconds": seconds}
        (arguments.out / f"{target}.json").write_text(json.dumps(result))
        row([target, *result.values()])


if __name__ == "__main__":
    main()
