from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from projector.cli.common import note


def fetch(
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="Such as UD_English-EWT, or eBible's engwebp.")
    ] = None,
    only_list: Annotated[
        bool, Option("--list", help="Download nothing: list what matches the names.")
    ] = False,
    language: Annotated[str | None, Option(metavar="NAME", help="Take everything in this language.")] = None,
    cache: Annotated[
        Path | None, Option(metavar="DIR", help="Where downloads are kept.", show_default="your cache folder")
    ] = None,
    refresh: Annotated[bool, Option("--refresh", help="Get the catalogues again.")] = False,
    mirror: Annotated[
        str | None,
        Option(metavar="URL", envvar="PROJECTOR_MIRROR", help="Get https://HOST/PATH from URL/HOST/PATH."),
    ] = None,
) -> None:
    """List or download UD treebanks and eBible translations, and print their paths."""
    from projector import fetch

    found = fetch(
        names or (), language=language, download=not only_list, cache=cache, refresh=refresh, mirror=mirror
    )
    for resource in found:
        if only_list:
            print(
                resource.name,
                resource.kind,
                resource.languages[0],
                resource.description,
                resource.licence,
                sep="\t",
            )
        else:
            note(f"{resource.name}: {resource.licence}")
            print(resource.path)
