"""Adapting a model to a small treebank, by training a second model that reads the first one's answers."""

from collections.abc import Sequence
from dataclasses import replace

from corpora.progress import Advance, silent
from corpora.text import Column
from corpora.treebank import ROOT, UNKNOWN, Treebank
from projector.learning.classifier import Classifier
from projector.learning.loop import Schedule
from projector.models import guide_templates as guide
from projector.models.model import Model, Recipe, train_model
from projector.ud.labels import universal

_EDGES = Schedule(epochs=2, rate=0.035)
_SAME_STANDARD = (
    0.95  # the share of a treebank's labels that a model must know, to count as the same standard
)


def _union(*parts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(template for part in parts for template in part))


def _passes(
    usual: Sequence[Sequence[str]], start: Classifier | None, added: Sequence[str]
) -> list[list[str]]:
    passes = start.passes if start else usual
    return [_union(own, usual[min(i, len(usual) - 1)], added) for i, own in enumerate(passes)]


def _recipe(start: Model | None) -> Recipe:
    """The usual templates, those whose weights `start` holds, and the guide's."""
    usual = Recipe()
    tables = (start.parser.edges.templates if start else {}, usual.parser.edges, guide.PARSER)
    parser = replace(
        usual.parser,
        edges={group: _union(*(t.get(group, ()) for t in tables)) for table in tables for group in table},
        labels=_passes(usual.parser.labels, start.parser.labeller if start else None, guide.LABELLER),
        edge_schedule=_EDGES,
    )
    tagger = _passes(usual.tagger, start.tagger if start else None, guide.TAGGER)
    return replace(usual, tagger=tagger, parser=parser)


def _knows(classifier: Classifier | None, labels: Column) -> bool:
    if classifier is None:
        return True
    known = labels.map(universal).among("_", "punct", *map(universal, classifier.classes))
    return bool(known.sum() >= _SAME_STANDARD * len(known))


def adapt(
    model: Model, treebank: Treebank, seed: int = 0, jobs: int | None = None, advance: Advance = silent
) -> Model:
    """Train a cascade that annotates like `treebank`, with the answers of `model` as its guide.

    Within one standard it also starts from the weights of `model`, and so keeps what few sentences do not
    show. Across standards it does not, since the other standard's labels would come through.
    """
    relations = treebank.deprel[treebank.head != ROOT]
    same_standard = _knows(model.tagger, treebank.upos) and _knows(model.parser.labeller, relations)
    start = model if same_standard else None
    answers = model.annotate(treebank, jobs=jobs).treebank
    recipe = _recipe(start).with_seed(seed)
    top = train_model(treebank, model.tokenizer, recipe, guide=answers, start=start, advance=advance)
    if (treebank.head == UNKNOWN).all():  # tags alone teach a parser nothing
        top = replace(top, parser=model.parser)
    return replace(top, guide=model)
