"""Translating treebanks and plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from corpora.errors import InputError
from corpora.formats.conllu import is_conllu, parse_conllu
from corpora.io.files import PathLike, is_folder_or_zip, read_text, write_text
from corpora.progress import stage
from corpora.treebank import Treebank
from mt.arpa import KenLM
from mt.quality import Quality
from projector.pipeline.inputs import TreebankLike, as_annotated, paths_in, write_or_return
from projector.pipeline.overwriting import N_BEST, PLAIN_TEXT, QUALITY, TREEBANK, check_outputs
from projector.pipeline.translation import TRANSLATION_MODEL, TrainingTexts, TranslationSystem
from projector.translation.translate import TranslationSettings

if TYPE_CHECKING:
    from conllu import SentenceList

PARTS = ("context", "guess", "substitute", "drop", "insert", "reorder")


@dataclass(frozen=True)
class Translated:
    """The result of `translate`.

    It has `sentences` for a treebank or `lines` for a text, unless they were written to a file.
    """

    system: TranslationSystem
    sentences: "SentenceList | None" = None
    lines: list[str] | None = None
    quality: Quality | None = None


def translate(
    input: "TreebankLike | None" = None,
    output: PathLike | None = None,
    *,
    lines: Sequence[str] | None = None,
    parallel: tuple[PathLike, PathLike] | None = None,
    monolingual: PathLike | None = None,
    lm: PathLike | None = None,
    model: TranslationSystem | PathLike | None = None,
    save: PathLike | None = None,
    held_out: int = 0,
    sample: bool = False,
    n_best: int = 1,
    phrases: bool = False,
    back_translate: bool = False,
    order_from: "TreebankLike | None" = None,
    without: Sequence[str] = (),
    encoding: str = "utf-8",
    seed: int = 0,
    jobs: int | None = None,
) -> Translated:
    """Translate a treebank with its trees, or plain text.

    Args:
        input: A treebank, or a file of text.
        output: The file to write; "-" is stdout.
        lines: Lines of text, in place of `input`.
        parallel: A source text and its translation, to learn from.
        monolingual: More target text. Alone, it serves a closely related language.
        lm: Your own language model of the target, ARPA or binary.
        model: A system that was learnt before, or its file.
        save: A file for the system that is learnt.
        held_out: Translate and score this many of the last pairs, in place of an input.
        sample: Draw a translation at random, in place of the best one.
        n_best: The number of translations of each sentence.
        phrases: Also learn phrases of two and three words.
        back_translate: Learn from `monolingual` as parallel text too.
        order_from: A treebank whose order of dependents is copied.
        without: Steps to leave out: "context", "guess", "substitute", "drop", "insert" or "reorder".
        encoding: The encoding of input files that are not UTF-8.
        seed: The seed of all random choices.
        jobs: Threads to use; by default one per core. It never changes a result.

    Returns:
        A `Translated`.

    Example:
        >>> parallel = "demo/sample/en.tsv", "demo/sample/es.tsv"
        >>> projector.translate(lines=["The dog."], parallel=parallel).lines
        ['El perro.']
    """
    given = input is not None or lines is not None
    learning, both = parallel or monolingual or save or phrases or back_translate, parallel and monolingual
    faults = {
        "give one of --parallel, --monolingual and --model": not (parallel or monolingual or model),
        "a saved model is used as it is; leave out --model or the options for learning": model and learning,
        "--back-translate needs both --parallel and --monolingual": back_translate and not both,
        "--phrases and --held-out need --parallel": (phrases or held_out) and not parallel,
        "--held-out scores pairs of the parallel text; leave out the input": held_out and given,
        "nothing to translate; give an input": not (given or held_out or (save and parallel)),
        "give an input or lines, not both": input is not None and lines is not None,
        "--n-best must be at least 1, and --held-out at least 0": n_best < 1 or held_out < 0,
        f"--without takes one of {', '.join(PARTS)}": not set(without) <= set(PARTS),
    }
    for message, found in faults.items():
        if found:
            raise InputError(message)
    source = _read(input, encoding) if input is not None else list(lines or ())
    text_kind = QUALITY if held_out else N_BEST if n_best > 1 else PLAIN_TEXT
    check_outputs(
        {TREEBANK if isinstance(source, Treebank) else text_kind: output, TRANSLATION_MODEL: save},
        paths_in(input, parallel, monolingual, lm, model, order_from),
    )
    if order_from is not None and not isinstance(source, Treebank):
        raise InputError("--order-from moves words in trees; give a CoNLL-U input")
    order = None if order_from is None else as_annotated(order_from, encoding)
    kenlm = KenLM(lm) if lm else None
    left_out: dict[str, Any] = dict.fromkeys(without, False)
    settings = TranslationSettings(
        float(sample), n_best, phrases=phrases or bool(model), back_translate=back_translate, **left_out
    )

    quality = None
    if model:
        system = model if isinstance(model, TranslationSystem) else TranslationSystem.load(model)
    else:
        texts = TrainingTexts(parallel, monolingual, kenlm, encoding, seed, jobs)
        system, quality = texts.learn(source, settings, held_out)
    result = Translated(system, quality=quality)
    with stage("translate"):
        if isinstance(source, Treebank):
            trees = system.translator.translate(source, settings, order=order, lm=kenlm, seed=seed, jobs=jobs)
            result = replace(result, sentences=write_or_return(trees, output))
        elif given or quality:
            written = (
                quality.lines() if quality else system.translate_lines(source, settings, kenlm, seed, jobs)
            )
            if output is not None:
                write_text(output, "".join(line + "\n" for line in written))
            elif given:
                result = replace(result, lines=written)
    if save:
        system.save(save)
    return result


def _read(input: TreebankLike, encoding: str) -> Treebank | list[str]:
    paths = paths_in(input)
    if len(paths) != 1 or is_folder_or_zip(paths[0]):
        return as_annotated(input, encoding)
    text = read_text(paths[0], encoding)
    if not text.strip():
        raise InputError("holds no text; give CoNLL-U, or text line by line", paths[0])
    if is_conllu(text):
        return as_annotated(parse_conllu(text, paths[0]))
    return text.removesuffix("\n").split("\n")
