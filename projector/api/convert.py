"""Converting a treebank to another annotation standard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from corpora.errors import InputError
from corpora.formats.conllu import to_tokenlists, write_treebank
from corpora.io.files import PathLike
from corpora.progress import stage
from corpora.treebank import Treebank
from projector.pipeline.inputs import TreebankLike, as_annotated, for_new_trees, paths_in
from projector.pipeline.overwriting import TREEBANK, check_outputs
from projector.standards.changes import Doubt, count_changes, least_certain_words
from projector.standards.converter import CONVERTER, Converter, train_converter
from projector.standards.rules import RELATIONS, RULES
from projector.ud.labels import universal

if TYPE_CHECKING:
    from conllu import SentenceList

_FOREIGN = 0.1  # with this share of relations that the old standard lacks, the input is in another one


@dataclass(frozen=True, eq=False)
class Converted:
    """The result of `convert`: the new trees, what changed, and the converter if one was used."""

    treebank: Treebank
    changes: Counter[str]  # words per kind of change
    doubts: list[Doubt]  # one per sentence, the least certain first; rules have none
    converter: Converter | None

    @cached_property
    def sentences(self) -> "SentenceList":
        """The converted trees, as `conllu` sentences."""
        return to_tokenlists(self.treebank)


def convert(
    input: TreebankLike,
    output: PathLike | None = None,
    *,
    from_: "TreebankLike | None" = None,
    to: "TreebankLike | None" = None,
    save: PathLike | None = None,
    converter: Converter | PathLike | None = None,
    rule: str | None = None,
    relations: Sequence[str] = (),
    encoding: str = "utf-8",
    seed: int = 0,
    jobs: int | None = None,
) -> Converted:
    """Convert a treebank to another annotation standard.

    Give either `from_` and `to`, or a `converter`, or a `rule`.

    Args:
        input: The treebank to convert.
        output: The file to write; "-" is stdout.
        from_: A treebank that is annotated like `input`.
        to: A treebank that is annotated as you want.
        save: A file for the converter that is learnt.
        converter: A converter that was learnt before, or its file.
        rule: An exact rule: "function-head" or "content-head".
        relations: The relations that the rule changes; by default case, mark, aux and cop.
        encoding: The encoding of input files that are not UTF-8.
        seed: The seed of all random choices.
        jobs: Threads to use; by default one per core. It never changes a result.

    Returns:
        A `Converted`.

    Example:
        >>> converted = projector.convert("demo/sample/en.conllu", rule="function-head")
        >>> converted.changes.total() > 0
        True
    """
    learning = from_ is not None or to is not None
    if learning + (converter is not None) + (rule is not None) != 1 or (from_ is None) != (to is None):
        raise InputError("say how to convert: give either --from and --to, or --converter, or --rule")
    if save is not None and not learning:
        raise InputError("only a converter that is learnt can be saved; give --from and --to, or drop --save")
    _check_rule(rule, relations)
    check_outputs({TREEBANK: output, CONVERTER: save}, paths_in(input, from_, to, converter))
    trees = for_new_trees(as_annotated(input, encoding, needs_words=rule is None), input)
    if from_ is not None and to is not None:
        old, new = as_annotated(from_, encoding), as_annotated(to, encoding)
        _check_standard(trees, old.deprel.compact().vocabulary, input)
        converter = train_converter(old, new, seed, jobs)
    elif converter is not None:
        converter = converter if isinstance(converter, Converter) else Converter.load(converter)
        _check_standard(trees, converter.relations, input)
    if converter is None:
        converted, unsure = RULES[str(rule)](trees, relations or RELATIONS), []
    else:
        with stage("convert") as advance:
            annotation = converter.convert(trees, jobs, advance)
        converted, unsure = annotation.treebank, least_certain_words(annotation)
        if save is not None:
            converter.save(save)
    if output is not None:
        write_treebank(output, converted)
    return Converted(converted, count_changes(trees, converted), unsure, converter)


def _check_rule(rule: str | None, relations: Sequence[str]) -> None:
    if rule not in (None, *RULES):
        raise InputError(f"no rule is called {rule}; choose from {', '.join(RULES)}")
    if relations and (rule is None or not set(relations) <= set(RELATIONS)):
        raise InputError(f"--relation goes with --rule, and takes one of {', '.join(RELATIONS)}")


def _check_standard(trees: Treebank, relations: Sequence[str], input: TreebankLike) -> None:
    """Catch --from and --to given the wrong way round, which would quietly give nonsense."""
    given = trees.deprel.map(universal)
    foreign = given[~given.among("_", *map(universal, relations))]
    if len(foreign) > max(_FOREIGN * trees.size, len(relations)):
        example = foreign.vocabulary[int(foreign.counts().argmax())]
        raise InputError(
            f"{len(foreign) / trees.size:.0%} of its words have a relation that the --from treebank lacks, "
            f"such as {example}; --from must be annotated like this file",
            next(iter(paths_in(input)), None),
        )
