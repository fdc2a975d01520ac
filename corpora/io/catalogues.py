"""What UD and eBible.org offer: their catalogues of treebanks, Bibles and language codes."""

import csv
import io
import json
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

import yaml

from corpora.errors import InputError

_UD_AUTOMATION = "https://raw.githubusercontent.com/UniversalDependencies/docs-automation/master"
UD_RELEASES = f"{_UD_AUTOMATION}/valdan/releases.json"
UD_CODES = f"{_UD_AUTOMATION}/codes_and_flags.yaml"
UD_ARCHIVE = "https://github.com/UniversalDependencies/{name}/archive/refs/tags/r{release}.zip"
EBIBLE_CATALOGUE = "https://ebible.org/Scriptures/translations.csv"
EBIBLE_ARCHIVE = "https://ebible.org/Scriptures/{name}_usfm.zip"

# What reading and parsing raise on a file that is not the catalogue.
MALFORMED = (OSError, ValueError, LookupError, TypeError, AttributeError, csv.Error, yaml.YAMLError)


@dataclass(frozen=True)
class Resource:
    """A treebank or a Bible."""

    name: str
    kind: str  # "treebank" or "bible"
    languages: tuple[str, ...]  # its language's names, the English one first, and a Bible's ISO 639-3 code
    description: str
    licence: str
    url: str
    release: str | None = None  # of UD, for a treebank
    restriction: str | None = None  # why it cannot be fetched, such as "may not be redistributed"
    path: Path | None = None  # once it is downloaded

    def is_in(self, language: str) -> bool:
        """Whether this is a name or code of the resource's language, in upper or lower case."""
        return language.casefold().replace("_", " ") in map(str.casefold, self.languages)


@dataclass(frozen=True)
class Release:
    """A numbered release of UD."""

    number: str
    date: date
    treebanks: list[Resource]


def parse_releases(data: bytes) -> list[Release]:
    """The releases in UD's releases.json."""
    return [
        Release(number, date.fromisoformat(entry["date"]), [_treebank(n, number) for n in entry["treebanks"]])
        for number, entry in json.loads(data)["releases"].items()
    ]


def _treebank(name: str, release: str) -> Resource:
    language = name.removeprefix("UD_").partition("-")[0].replace("_", " ")
    url = UD_ARCHIVE.format(name=name, release=release)
    return Resource(name, "treebank", (language,), f"UD {release}", "shown on download", url, release)


def choose_release(releases: list[Release], number: str | None) -> Release:
    """The release with this number, or else the latest one whose date has come.

    UD lists a release some days before its date, when its files may be missing or still change.
    """
    today = datetime.now(UTC).date()
    published = sorted((r for r in releases if r.date <= today), key=lambda r: r.date)
    if not published:
        raise InputError(f"no release of UD is listed as out by {today}; check the clock, or use --refresh")
    latest = published[-1]
    if number is None:
        return latest
    release = next((r for r in releases if r.number == number.lstrip("rv")), None)
    if release is None:
        remedy = f"choose from {published[0].number} to {latest.number}, or look for a newer one"
        raise InputError(f"UD has no release {number}; {remedy} with --refresh")
    if release.date > today:
        raise InputError(f"UD {release.number} is not out until {release.date}; take {latest.number}")
    return release


def parse_codes(data: bytes) -> dict[str, set[str]]:
    """The codes of each language in UD's codes_and_flags.yaml, by its name."""
    languages = yaml.load(data, yaml.BaseLoader)  # only strings: Norwegian's `no` must not become False
    return {name: {entry["lcode"], entry.get("iso3", entry["lcode"])} for name, entry in languages.items()}


def parse_bibles(data: bytes) -> list[Resource]:
    """The Bibles in eBible's translations.csv, with those that cannot be fetched."""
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
            restriction=_restriction(row),
        )
        for row in rows
    ]


def _restriction(row: dict[str, str]) -> str | None:
    if row["Redistributable"] != "True":
        return "may not be redistributed"
    return None if row["downloadable"] == "True" else "is not offered for download"
