"""UD treebanks and eBible translations: their catalogues, their files and their licences.

This is the only module that uses the network.
"""

import csv
import io
import json
import re
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import pooch

from corpora.errors import InputError
from corpora.files import UNPACKING_ERRORS, read_members, replacing

UD_RELEASES = (
    "https://raw.githubusercontent.com/UniversalDependencies/docs-automation/master/valdan/releases.json"
)
UD_ARCHIVE = "https://github.com/UniversalDependencies/{name}/archive/refs/tags/r{release}.zip"
EBIBLE_CATALOGUE = "https://ebible.org/Scriptures/translations.csv"
EBIBLE_ARCHIVE = "https://ebible.org/Scriptures/{name}_usfm.zip"

TIMEOUT = 60  # seconds of silence
_NAME = re.compile(r"\w[\w-]*", re.ASCII)  # it becomes a file's name
_UD_LICENCE = re.compile(r"^License:[ \t]*(\S.*?)\s*$", re.M)
_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")


@dataclass(frozen=True)
class Resource:
    name: str
    kind: str  # "treebank" or "bible"
    languages: tuple[str, ...]  # its language's names and code, the English name first
    description: str
    licence: str
    url: str
    path: Path | None = None  # once it is downloaded

    def is_in(self, language: str) -> bool:
        return language.casefold().replace("_", " ") in map(str.casefold, self.languages)


def _treebanks(data: bytes) -> list[Resource]:
    releases = json.loads(data)["releases"]
    release = max(releases, key=lambda number: tuple(map(int, number.split("."))))
    return [
        Resource(
            name,
            "treebank",
            (name.removeprefix("UD_").partition("-")[0].replace("_", " "),),
            f"UD {release}",
            "shown on download",
            UD_ARCHIVE.format(name=name, release=release),
        )
        for name in releases[release]["treebanks"]
    ]


def _bibles(data: bytes) -> list[Resource]:
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")), restval="")
    if "translationId" not in (rows.fieldnames or ()):
        raise ValueError("no column translationId")
    return [
        Resource(
            row["translationId"],
            "bible",
            (row["languageNameInEnglish"], row["languageName"], row["languageCode"]),
            f"{row['title']} ({row['OTbooks']} OT and {row['NTbooks']} NT books)",
            row["Copyright"],
            EBIBLE_ARCHIVE.format(name=row["translationId"]),
        )
        for row in rows
        if row["downloadable"] == row["Redistributable"] == "True"
    ]


@dataclass(frozen=True)
class Library:
    """Downloads, each whole or absent. A `mirror` serves https://HOST/PATH as MIRROR/HOST/PATH."""

    folder: Path
    mirror: str | None = None
    refresh: bool = False  # read the catalogues again

    def treebanks(self) -> list[Resource]:
        return self._catalogue(UD_RELEASES, _treebanks)

    def bibles(self) -> list[Resource]:
        return self._catalogue(EBIBLE_CATALOGUE, _bibles)

    def treebank(self, resource: Resource) -> tuple[Path, str]:
        """The folder of a treebank's released files, and its licence."""
        folder = self.folder / resource.name
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
                archive, files = Path(scratch, "archive.zip"), Path(scratch, "files")
                self._download(resource.url, archive, _check_zip)
                files.mkdir()
                for name, data in read_members(archive, (".conllu", ".md", ".txt")).items():
                    parts = PurePosixPath(name.removeprefix(f"{archive}/")).parts
                    if len(parts) == 2 and _NAME.match(parts[1]) and "\\" not in parts[1]:
                        (files / parts[1]).write_bytes(data)  # deeper lie the files "not to release"
                files.rename(folder)
        readme = "".join(file.read_text("utf-8", "replace") for file in sorted(folder.glob("README*")))
        match = _UD_LICENCE.search(readme)
        return folder, match[1] if match else f"see {folder / 'LICENSE.txt'}"

    def bible(self, resource: Resource) -> tuple[Path, str]:
        """A translation's zip of USFM files, and its copyright and licence."""
        path = self.folder / f"{resource.name}_usfm.zip"
        if not path.exists():
            self._download(resource.url, path, _check_zip)
        match = _COMMONS.search(b"".join(read_members(path, (".htm",)).values()).decode(errors="replace"))
        terms = f"CC {match[1].upper()} {match[2]}" if match else "terms in its copr.htm"
        return path, f"{resource.licence}; {terms}"

    def _catalogue(self, url: str, parse: Callable[[bytes], list[Resource]]) -> list[Resource]:
        path = self.folder / PurePosixPath(url).name
        if self.refresh or not path.exists():
            self._download(url, path, lambda file: parse(file.read_bytes()))
        try:
            return [resource for resource in parse(path.read_bytes()) if _NAME.fullmatch(resource.name)]
        except _MALFORMED:
            raise InputError("is no catalogue; get it again with --refresh", path) from None

    def _download(self, url: str, path: Path, check: Callable[[Path], object]) -> None:
        if self.mirror:
            url = f"{self.mirror.rstrip('/')}/{url.removeprefix('https://')}"
        with replacing(path) as scratch:
            try:
                pooch.HTTPDownloader(timeout=TIMEOUT, headers={"User-Agent": "treebank-projector"})(
                    url, scratch, None
                )
            except OSError as error:
                status = getattr(getattr(error, "response", None), "status_code", None)
                reason = f"HTTP {status}" if status else error.strerror or type(error).__name__
                raise InputError(
                    f"cannot be downloaded ({reason}); check the connection and try again", url
                ) from None
            try:
                check(scratch)
            except _MALFORMED:
                raise InputError("was cut off, or is not the expected file; try again", url) from None


_MALFORMED = (ValueError, LookupError, TypeError, csv.Error, *UNPACKING_ERRORS)


def _check_zip(path: Path) -> None:
    zipfile.ZipFile(path).close()  # its index comes last, so that a cut-off file has none
