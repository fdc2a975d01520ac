"""The folder in which downloaded catalogues, treebanks and Bibles are kept."""

import re
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TypeVar

from corpora.errors import InputError
from corpora.io import catalogues
from corpora.io.catalogues import Resource
from corpora.io.download import download
from corpora.io.files import read_members

T = TypeVar("T")

_RELEASE_FILE = ".release"  # hidden, so that readers of the treebank pass over it
_NAME = re.compile(r"\w[\w-]*", re.ASCII)  # it becomes a file's name
_UD_LICENCE = re.compile(r"^License:[ \t]*(\S.*?)\s*$", re.M)
_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")


@dataclass(frozen=True)
class Library:
    """Keeps downloads, each whole or absent. A `mirror` serves https://HOST/PATH as MIRROR/HOST/PATH."""

    folder: Path
    mirror: str | None = None
    refresh: bool = False  # read the catalogues again

    def treebanks(self, release: str | None = None) -> list[Resource]:
        """The treebanks of a UD release, by default of the latest."""
        releases = self._catalogue(catalogues.UD_RELEASES, catalogues.parse_releases)
        return _with_safe_names(catalogues.choose_release(releases, release).treebanks)

    def bibles(self) -> list[Resource]:
        """The Bibles that eBible.org lists, including those that cannot be fetched."""
        return _with_safe_names(self._catalogue(catalogues.EBIBLE_CATALOGUE, catalogues.parse_bibles))

    @cached_property
    def ud_codes(self) -> dict[str, set[str]]:
        """The codes of each of UD's languages, by its name."""
        return self._catalogue(catalogues.UD_CODES, catalogues.parse_codes)

    def treebank(self, resource: Resource) -> tuple[Path, str]:
        """Download a treebank unless it is there already. Returns its folder and its licence."""
        folder = self._treebank_folder(resource)
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
                archive, files = Path(scratch, "archive.zip"), Path(scratch, "files")
                self._download(resource.url, archive, zipfile.is_zipfile)
                files.mkdir()
                for name, data in read_members(archive, (".conllu", ".md", ".txt")).items():
                    parts = PurePosixPath(name.removeprefix(f"{archive}/")).parts
                    if len(parts) == 2 and _NAME.match(parts[1]) and "\\" not in parts[1]:
                        (files / parts[1]).write_bytes(data)  # deeper lie the files "not to release"
                (files / _RELEASE_FILE).write_text(f"{resource.release}\n", "utf-8")
                files.rename(folder)
        readme = "".join(file.read_text("utf-8", "replace") for file in sorted(folder.glob("README*")))
        match = _UD_LICENCE.search(readme)
        return folder, match[1] if match else f"see {folder / 'LICENSE.txt'}"

    def bible(self, resource: Resource) -> tuple[Path, str]:
        """Download a Bible unless it is there already. Returns its zip of USFM files and its terms of use."""
        path = self.folder / f"{resource.name}_usfm.zip"
        if not path.exists():
            self._download(resource.url, path, zipfile.is_zipfile)  # a cut-off zip lacks its index
        match = _COMMONS.search(b"".join(read_members(path, (".htm",)).values()).decode(errors="replace"))
        terms = f"CC {match[1].upper()} {match[2]}" if match else "terms in its copr.htm"
        return path, f"{resource.licence}; {terms}"

    def _treebank_folder(self, resource: Resource) -> Path:
        """Where this release of a treebank is kept: as NAME, or as NAME-rRELEASE if NAME is taken.

        No folder is ever replaced, since earlier runs may rest on it and the user may have edited it.
        """
        folders = [self.folder / resource.name, self.folder / f"{resource.name}-r{resource.release}"]
        usable = [folder for folder in folders if _release_in(folder) == resource.release]
        usable += [folder for folder in folders if not folder.exists()]
        if not usable:
            problem = f"does not hold a download of UD {resource.release}; move it, or choose another --cache"
            raise InputError(problem, folders[-1])
        return usable[0]

    def _catalogue(self, url: str, parse: Callable[[bytes], T]) -> T:
        def read(file: Path) -> T | None:
            try:
                return parse(file.read_bytes())
            except catalogues.MALFORMED:
                return None

        path = self.folder / PurePosixPath(url).name
        if self.refresh or not path.exists():
            self._download(url, path, lambda file: read(file) is not None)
        if (catalogue := read(path)) is None:
            raise InputError("is no catalogue; get it again with --refresh", path)
        return catalogue

    def _download(self, url: str, path: Path, is_intact: Callable[[Path], bool]) -> None:
        if self.mirror:
            url = f"{self.mirror.rstrip('/')}/{url.removeprefix('https://')}"
        download(url, path, is_intact)


def _with_safe_names(resources: list[Resource]) -> list[Resource]:
    return [resource for resource in resources if _NAME.fullmatch(resource.name)]


def _release_in(folder: Path) -> str | None:
    file = folder / _RELEASE_FILE
    return file.read_text("utf-8", "replace").strip() if file.is_file() else None
