"""The `projector fetch` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from projector.cli.common import keywords, note


def fetch(
    context: Context,
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="Such as UD_English-EWT, or eBible's engwebp.")
    ] = None,
    only_list: Annotated[
        bool, Option("--list", help="Download nothing: list what matches the names.")
    ] = False,
    language: Annotated[
        str | None, Option(metavar="NAME", help="Take everything in this language: its name or ISO code.")
    ] = None,
    release: Annotated[
        str | None, Option(metavar="NUMBER", help="The UD release, such as 2.10.", show_default="the latest")
    ] = None,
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
    from projector.api.fetch import explain_restriction, fetch

    for resource in fetch(download=not only_list, **keywords(context, "only_list")):
        if only_list:
            terms = "; ".join(filter(None, (resource.licence, resource.restriction)))
            print(resource.name, resource.kind, resource.languages[0], resource.description, terms, sep="\t")
        elif resource.path is None:
            note(explain_restriction(resource))
        else:
            release_note = f" (UD {resource.release})" if resource.release else ""
            note(f"{resource.name}{release_note}: {resource.licence}")
            if resource.release and resource.path.name != resource.name:
                note(
                    f"{resource.path.with_name(resource.name)} is not known to hold UD {resource.release}, "
                    f"and is left as it is; use {resource.path}"
                )
            print(resource.path)
