"""Getting treebanks and Bibles."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import pooch
from iso639 import Lang, is_language

from corpora.errors import InputError
from corpora.io.catalogues import Resource
from corpora.io.files import PathLike
from corpora.io.library import Library
from corpora.progress import stage


def fetch(
    names: str | Sequence[str] = (),
    *,
    language: str | None = None,
    release: str | None = None,
    download: bool = True,
    cache: PathLike | None = None,
    refresh: bool = False,
    mirror: str | None = None,
) -> list[Resource]:
    """Download or list UD treebanks and eBible translations.

    Args:
        names: Such as "UD_English-EWT" or "engwebp". In a listing, a name may also be a language, its
            code or a part of a name, and no name lists everything.
        language: Also take everything in this language, given by its name or its ISO 639-1 or 639-3 code.
        release: The UD release, such as "2.10". By default it is the latest whose date has come.
        download: If false, only list.
        cache: The folder for downloads; by default the user's cache folder.
        refresh: Get the catalogues again.
        mirror: A server that offers https://HOST/PATH as MIRROR/HOST/PATH.

    Returns:
        A `Resource` for each treebank and Bible. One that was downloaded has its `path` and `licence`.
        A Bible of the `language` that cannot be fetched has a `restriction` and no path.

    Raises:
        InputError: A name or the release is unknown, a named Bible cannot be fetched, or a download fails.

    Example:
        >>> (treebank,) = projector.fetch("UD_English-EWT", cache="data")
        >>> treebank.path.name
        'UD_English-EWT'
    """
    names = [names] if isinstance(names, str) else list(names)
    if download and not names and not language:
        raise InputError("nothing was named; see what there is with `projector fetch --list LANGUAGE`")
    if not isinstance(release, str | None):
        raise InputError(f'the release {release} must be a string, such as "2.10", which is not 2.1')
    library = Library(Path(cache or pooch.os_cache("treebank-projector")), mirror, refresh)
    searching = bool(language) or not download
    known = []
    if searching or release or any(map(_is_treebank, names)):
        known += library.treebanks(release)
    if searching or not all(map(_is_treebank, names)):
        known += library.bibles()
    if download:
        chosen = [_find_by_name(name, known, library) for name in names]
    elif names or language:
        chosen = _matching(names, known, library)
    else:
        chosen = known
    if language:
        if not (spoken := _in_language(language, known, library)):
            raise InputError(
                f"nothing is in {language}; search with `projector fetch --list PART-OF-ITS-NAME`"
            )
        if download and all(resource.restriction for resource in spoken):
            raise InputError(explain_restriction(spoken[0]))
        chosen += spoken
    return [_download(r, library) if download and not r.restriction else r for r in dict.fromkeys(chosen)]


def explain_restriction(bible: Resource) -> str:
    """One line on why a Bible is not fetched, and on what the user can do."""
    return (
        f"{bible.name}, a Bible in {bible.languages[0]}, is on eBible.org but {bible.restriction} "
        f"({bible.licence or 'no terms given'}); ask its publisher for the USFM files and for permission, "
        "and give those files to `projector build`"
    )


def _is_treebank(name: str) -> bool:
    return name.upper().startswith("UD_")


def _find_by_name(name: str, known: Sequence[Resource], library: Library) -> Resource:
    by_name = {resource.name.casefold(): resource for resource in known}
    if resource := by_name.get(name.casefold()):
        if resource.restriction:
            raise InputError(explain_restriction(resource))
        return resource
    if _in_language(name, known, library):
        raise InputError(
            f"{name} is a language; choose from `projector fetch --list {name}`, or use --language"
        )
    near = [by_name[key].name for key in get_close_matches(name.casefold(), by_name)]
    remedy = f"did you mean {' or '.join(near)}?" if near else "see `projector fetch --list LANGUAGE`"
    release = next((resource.release for resource in known if resource.release), None)
    kind = f"treebank of UD {release}" if release and _is_treebank(name) else "treebank or Bible"
    raise InputError(f"no {kind} is called {name}; {remedy}")


def _matching(queries: Sequence[str], known: Sequence[Resource], library: Library) -> list[Resource]:
    """What each query finds as a language code, or else as a part of a name.

    The code comes first, or `en` would find French and Slovenian too.
    """
    found: set[Resource] = set()
    for query in map(str.casefold, queries):
        found.update(resource for resource in known if resource.name.casefold() == query)
        found.update(
            _with_code(query, known, library)
            or (r for r in known if any(query in text.casefold() for text in (r.name, *r.languages)))
        )
    if queries and not found:
        raise InputError(
            f"nothing matches {' or '.join(queries)}; try a language's English name or ISO 639 code"
        )
    return [resource for resource in known if resource in found]


def _in_language(language: str, known: Sequence[Resource], library: Library) -> list[Resource]:
    coded = set(_with_code(language.casefold(), known, library))
    return [resource for resource in known if resource in coded or resource.is_in(language)]


def _with_code(code: str, known: Sequence[Resource], library: Library) -> list[Resource]:
    """The resources of the language that has this ISO 639 or UD code.

    eBible files Standard Arabic under its own code (arb) and UD under its macrolanguage's (ar, ara). So a
    macrolanguage's code also finds its members, and a member's code finds the macrolanguage's treebanks.
    """
    if not re.fullmatch("[a-z]{2,3}", code):
        return []
    codes, macrolanguage = {code}, set()
    if is_language(code, ("pt1", "pt3")):
        language = Lang(code)
        codes |= {member.pt3 for member in (language, *language.individuals())}
        macrolanguage = {macro.pt3} if (macro := language.macro()) else set()

    def has_code(resource: Resource) -> bool:
        if resource.kind == "bible":
            return resource.languages[-1] in codes
        return not (codes | macrolanguage).isdisjoint(library.ud_codes.get(resource.languages[0], ()))

    return list(filter(has_code, known))


def _download(resource: Resource, library: Library) -> Resource:
    with stage(f"fetch {resource.name}"):
        try:
            path, licence = (library.treebank if resource.kind == "treebank" else library.bible)(resource)
        except OSError as error:
            problem = f"cannot be used ({error.strerror}); choose another --cache"
            raise InputError(problem, library.folder) from None
    return replace(resource, path=path, licence=licence)
