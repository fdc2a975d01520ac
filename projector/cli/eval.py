"""The `projector eval` command."""

import json
from typing import Annotated

from typer import Argument, Option

from projector.cli import common


def eval(
    gold: Annotated[str, Argument(metavar="GOLD", help="The correct trees.")],
    system: Annotated[str, Argument(metavar="SYSTEM", help="The same words, parsed; - is stdin.")],
    as_json: common.Json = False,
    subtypes: Annotated[bool, Option("--subtypes", help="Count relation subtypes too.")] = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Score parsed sentences: UPOS, UAS, LAS, CLAS and each relation."""
    from projector import eval

    scores = eval(gold, system, subtypes=subtypes, encoding=encoding)
    if as_json:
        print(json.dumps(scores, indent=1))
        return
    relations = scores.pop("relations")
    for metric, value in scores.items():
        print(f"{metric:<5}{value:7.2f}")
    width = max(map(len, ["relation", *relations]))
    print(f"\n{'relation':<{width}}{'gold':>8}{'system':>8}{'precision':>11}{'recall':>8}{'F1':>8}")
    for relation, row in relations.items():
        cells = "{gold:8}{system:8}{precision:11.2f}{recall:8.2f}{F1:8.2f}".format(**row)
        print(relation.ljust(width) + cells)
