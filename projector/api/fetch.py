"""Getting treebanks and Bibles."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import pooch

from corpora.download import Library, Resource
from corpora.errors import InputError
from corpora.files import PathLike
from corpora.progress import stage


def fetch(
    names: str | Sequence[str] = (),
    *,
    language: str | None = None,
    download: bool = True,
    cache: PathLike | None = None,
    refresh: bool = False,
    mirror: str | None = None,
) -> list[Resource]:
    """Download UD treebanks and eBible translations by name, and all those of a `language`.

    Each result has its `path` and `licence`. Without `download` they are only listed: then a name may be
    a language or a part of one, and no name lists everything.
    """
    names = [names] if isinstance(names, str) else list(names)
    if download and not names and not language:
        raise InputError("nothing was named; see what there is with `projector fetch --list LANGUAGE`")
    library = Library(Path(cache or pooch.os_cache("treebank-projector")), mirror, refresh)
    kinds = {name.upper().startswith("UD_") for name in names} if download and not language else {True, False}
    known = (library.treebanks() if True in kinds else []) + (library.bibles() if False in kinds else [])
    chosen = [_named(name, known) for name in names] if download else _matching(names, known, not language)
    if language:
        if not (spoken := [resource for resource in known if resource.is_in(language)]):
            raise InputError(
                f"nothing is in {language}; search with `projector fetch --list PART-OF-ITS-NAME`"
            )
        chosen += spoken
    return [_downloaded(resource, library) if download else resource for resource in dict.fromkeys(chosen)]


def _named(name: str, known: Sequence[Resource]) -> Resource:
    by_name = {resource.name.casefold(): resource for resource in known}
    if name.casefold() in by_name:
        return by_name[name.casefold()]
    if any(resource.is_in(name) for resource in known):
        raise InputError(
            f"{name} is a language; choose from `projector fetch --list {name}`, or use --language"
        )
    near = [by_name[key].name for key in get_close_matches(name.casefold(), by_name)]
    remedy = f"did you mean {' or '.join(near)}?" if near else "see `projector fetch --list LANGUAGE`"
    raise InputError(f"no treebank or Bible is called {name}; {remedy}")


def _matching(queries: Sequence[str], known: Sequence[Resource], all_by_default: bool) -> list[Resource]:
    if not queries:
        return list(known) if all_by_default else []
    found = [
        resource
        for resource in known
        if any(
            q.casefold() in text.casefold() for q in queries for text in (resource.name, *resource.languages)
        )
    ]
    if not found:
        raise InputError(
            f"nothing matches {' or '.join(queries)}; try a language's English name or ISO 639-3 code"
        )
    return found


def _downloaded(resource: Resource, library: Library) -> Resource:
    with stage(f"fetch {resource.name}"):
        try:
            path, licence = (library.treebank if resource.kind == "treebank" else library.bible)(resource)
        except OSError as error:
            raise InputError(
                f"cannot be used ({error.strerror}); choose another --cache", library.folder
            ) from None
    return replace(resource, path=path, licence=licence)
