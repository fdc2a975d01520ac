"""Training a tagger and a parser on a treebank."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import call
from typing import Any

from corpora.errors import InputError
from corpora.io.files import PathLike
from corpora.progress import silent, stage, substage
from corpora.threads import thread_map
from projector.evidence.word_list_files import read_word_lists
from projector.learning.decoders import DECODERS
from projector.models.combine import interpolate
from projector.models.model import PARSER_MODEL, Model, train_model
from projector.models.morphology import Morphology, train_morphology
from projector.models.segmenter import learn_tokenizer
from projector.pipeline.inputs import TreebankLike, as_training, paths_in
from projector.pipeline.overwriting import check_outputs
from projector.pipeline.recipes import GOLD
from projector.pipeline.settings import BuildSettings
from projector.standards.adapt import adapt

MEMBERS = 4  # models are averaged, each from its own seed: 0.4 LAS better than one, on English

_log = logging.getLogger(__name__)


def train(
    treebank: TreebankLike,
    output: PathLike | None = None,
    *,
    scorer: str = "linear",
    delex: bool = False,
    guide: Model | PathLike | None = None,
    morphology: bool = False,
    lexicon: PathLike | Sequence[PathLike] = (),
    decoder: str = "eisner",
    encoding: str = "utf-8",
    seed: int = 0,
    jobs: int | None = None,
) -> Model:
    """Train a tokeniser, a tagger and a parser on a treebank.

    Args:
        treebank: Whole or partial trees.
        output: A file for the model.
        scorer: "linear", or "neural" to add a BiLSTM, which needs PyTorch.
        delex: Parse from tags alone, and train no tagger.
        guide: A model of other annotation. It runs first, and the new model reads its answers.
        morphology: Learn LEMMA and FEATS too.
        lexicon: Word lists, which are kept in the model and bind its answers.
        decoder: "eisner", or "mst" to let edges cross.
        encoding: The encoding of input files that are not UTF-8.
        seed: The seed of all random choices.
        jobs: Threads to use; by default one per core. It never changes a result.

    Returns:
        The `Model`.

    Example:
        >>> model = projector.train("demo/sample/en.conllu")
        >>> projector.parse(model, text="The dog sleeps.")[0][0]["upos"]
        'DET'
    """
    if decoder not in DECODERS:
        raise InputError(f"no decoder is called {decoder}; choose from {', '.join(DECODERS)}")
    neural = BuildSettings(scorer=scorer).scorer == "neural"
    if neural and (delex or guide is not None):
        raise InputError("the network reads words alone; drop --scorer neural, or --delex and --guide")
    check_outputs({PARSER_MODEL: output}, paths_in(treebank, lexicon, guide))
    if guide is not None and delex:
        raise InputError("a guided model reads words; drop --delex or --guide")
    first = guide if guide is None or isinstance(guide, Model) else Model.load(guide)
    trees = as_training(treebank, encoding, needs_words=not delex)
    word_list = read_word_lists(lexicon, encoding)
    recipe = GOLD.delexicalised() if delex else GOLD

    def syntax() -> Model:
        with stage("train") as advance:
            tokenizer = learn_tokenizer(trees, seed)
            if first is not None:
                return replace(adapt(first, trees, seed, jobs, advance), tokenizer=tokenizer)

            def member(i: int) -> Model:
                shown = silent if i % 2 else substage(advance, i / MEMBERS, (i + 2) / MEMBERS)
                return train_model(trees, tokenizer, recipe.with_seed(MEMBERS * seed + i), advance=shown)

            return interpolate(thread_map(member, range(MEMBERS), jobs), [1] * MEMBERS)

    def inflection() -> Morphology | None:
        with stage("learn LEMMA and FEATS") as advance:
            return train_morphology(trees, seed, advance)

    tasks: list[Callable[[], Any]] = [syntax, inflection if morphology else lambda: None]
    model, learned = thread_map(call, tasks, jobs)
    if morphology and learned is None:
        _log.warning("The treebank has neither LEMMA nor FEATS, so the model predicts neither.")
    parser = replace(model.parser, decoder=decoder)
    model = replace(model, parser=parser, word_list=word_list, morphology=learned)
    if neural:
        from projector.neural.scorer import NeuralEncoder
        from projector.neural.training import SUPERVISED, train_network

        with stage("train the network") as advance:
            network = train_network(trees, model, replace(SUPERVISED, seed=seed), jobs, advance)
        model = replace(model, network=NeuralEncoder(network))
    if output is not None:
        model.save(output)
    return model
