"""The `projector aer` command."""

import json
from typing import Annotated

from typer import Argument, Option

from projector.cli import common


def aer(
    gold: Annotated[str, Argument(metavar="GOLD", help="Pharaoh (3-4 sure, 3p4 or 3?4 possible) or NAACL.")],
    system: Annotated[str, Argument(metavar="SYSTEM", help="The links to score; - is stdin.")],
    one_based: Annotated[
        bool | None, Option("--one-based/--zero-based", help="How Pharaoh gold counts positions.")
    ] = None,
    swapped: Annotated[
        bool | None, Option("--swapped/--not-swapped", help="Whether the gold puts the target first.")
    ] = None,
    start: Annotated[int | None, Option(min=1, help="The line of SYSTEM where the gold pairs begin.")] = None,
    as_json: common.Json = False,
) -> None:
    """Score word links: precision, recall, F1 and alignment error rate."""
    from projector import aer

    scores = aer(gold, system, one_based=one_based, swapped=swapped, start=start)
    print(json.dumps(scores) if as_json else "\n".join(f"{name:<10}{x:6.2f}" for name, x in scores.items()))
