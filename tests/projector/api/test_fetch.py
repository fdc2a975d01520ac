"""`fetch`, against a server on this machine."""

import json
from datetime import UTC, datetime
from itertools import repeat

import pytest

import projector
from corpora.errors import InputError
from corpora.io import download

EWT = "UD_English-EWT"
CATALOGUES = {"releases.json", "translations.csv", "codes_and_flags.yaml"}
FAULTS = ["cut off", "a login page", "no answer", 500, 503, 429]


@pytest.fixture
def fetch(server, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "FIRST_PAUSE", 0)

    def run(*names, mirror=server.url, **options):
        return projector.fetch(names, cache=tmp_path, mirror=mirror, **options)

    return run


@pytest.fixture
def command(cli, server, tmp_path):
    return lambda *arguments: cli("fetch", *arguments, "--cache", tmp_path, "--mirror", server.url)


def names(found):
    return [resource.name for resource in found]


def files(folder):
    return {file.name for file in folder.iterdir()}


def release_of(folder):
    return (folder / "README.md").read_text("utf-8").split()[1]


def test_downloads_follow_redirects_show_licences_and_are_kept(fetch, server):
    treebank, bible = found = fetch("ud_english-ewt", "engwebp")
    assert files(treebank.path) == {"en_ewt-ud-train.conllu", "README.md", ".release"}
    assert (treebank.licence, bible.licence) == ("CC BY-SA 4.0", "public domain; CC BY-SA 4.0")
    server.site.clear()
    assert [resource for resource in fetch(language="English") if resource.path] == found


def test_listing(fetch):
    assert names(fetch("old eng", "ewt", "minia", download=False)) == [EWT, "UD_Old_English-Cairo", "aai"]
    assert len(fetch("english", download=False)) == 5
    assert len(fetch(download=False)) == 9


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("UD_English-ETW", "mean UD_English-EWT"),
        ("English", "is a language"),
        ("en", "is a language"),
        ("UD_Old_English-Cairo", "HTTP 404"),
    ],
)
def test_what_is_not_there(fetch, server, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        fetch(name)
    assert files(tmp_path) <= CATALOGUES
    assert set(server.requests.values()) == {1}


@pytest.mark.parametrize("file", ["engwebp_usfm.zip", "translations.csv"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_download_leaves_nothing_and_can_be_repeated(fetch, server, tmp_path, file, fault):
    server.faults[file] = repeat(fault)
    with pytest.raises(InputError, match="try again"):
        fetch("engwebp")
    assert server.requests[file] == download.ATTEMPTS
    assert files(tmp_path) == {"translations.csv"} - {file}
    server.faults.clear()
    assert fetch("engwebp")[0].path.read_bytes()[:2] == b"PK"


@pytest.mark.parametrize("file", ["moved", "engwebp_usfm.zip", *sorted(CATALOGUES)])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried(fetch, server, file, fault):
    server.faults[file] = repeat(fault, 2)
    treebank, bible, _ = fetch(language="en")
    assert server.requests[file] == 3
    assert release_of(treebank.path) == "2.10"
    assert bible.path.read_bytes() == server.site["/ebible.org/Scriptures/engwebp_usfm.zip"]


def test_a_mirror_that_is_no_address(fetch):
    with pytest.raises(InputError, match="check any --mirror"):
        fetch("engwebp", mirror="nowhere")


def test_a_failed_refresh_keeps_the_catalogue(fetch, server):
    found = fetch(download=False)
    server.faults["releases.json"] = repeat("cut off")
    with pytest.raises(InputError):
        fetch(download=False, refresh=True)
    assert fetch(download=False) == found


def test_a_release_is_taken_from_its_date_on(fetch, tmp_path):
    assert fetch(EWT)[0].release == "2.10"
    catalogue = json.loads((tmp_path / "releases.json").read_bytes())
    catalogue["releases"]["2.11"]["date"] = str(datetime.now(UTC).date())
    (tmp_path / "releases.json").write_text(json.dumps(catalogue))
    assert fetch(EWT, download=False)[0].release == "2.11"


@pytest.mark.parametrize(
    ("name", "release", "message"),
    [
        (EWT, "2.11", "not out until .*; take 2.10"),
        (EWT, "2.1", "no release 2.1; choose from 2.9 to 2.10"),
        (EWT, 2.10, "must be a string"),
        ("engwebp", "new", "no release new"),
        ("UD_Old_English-Cairo", "2.9", "no treebank of UD 2.9"),
    ],
)
def test_a_release_that_cannot_be_had(fetch, tmp_path, name, release, message):
    with pytest.raises(InputError, match=message):
        fetch(name, release=release)
    assert files(tmp_path) <= CATALOGUES


@pytest.mark.parametrize(("first", "second"), [("2.9", "2.10"), ("2.10", "2.9")])
def test_releases_are_kept_side_by_side(fetch, server, tmp_path, first, second):
    for _ in range(2):
        folders = [fetch(EWT, release=release)[0].path for release in (first, f"r{second}")]
        assert folders == [tmp_path / EWT, tmp_path / f"{EWT}-r{second}"]
        assert list(map(release_of, folders)) == [first, second]
        server.site.clear()
    assert release_of(fetch(EWT)[0].path) == "2.10"


def test_a_folder_of_unknown_release_is_neither_served_nor_touched(fetch, command, tmp_path):
    for name in (EWT, f"{EWT}-r2.10"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine.conllu").touch()
    done = command(EWT, "--release", "2.9")
    assert done.stdout == f"{tmp_path / EWT}-r2.9\n"
    assert "is left as it is" in done.stderr
    with pytest.raises(InputError, match="move it"):
        fetch(EWT)
    assert files(tmp_path / EWT) == files(tmp_path / f"{EWT}-r2.10") == {"mine.conllu"}


@pytest.mark.parametrize(
    ("wanted", "language", "message"),
    [
        (["engwebp", "closed"], None, r"closed, a Bible in English, .* may not be redistributed \(© a"),
        (["online"], None, "not offered for download"),
        ([], "Zulu", "not offered for download"),
    ],
)
def test_a_restricted_bible_is_explained(fetch, server, wanted, language, message):
    with pytest.raises(InputError, match=f"{message}.*ask its publisher"):
        fetch(*wanted, language=language)
    assert set(server.requests) <= CATALOGUES


def test_a_restricted_bible_is_listed_and_is_not_skipped_silently(command, server):
    assert command("--list", "closed").stdout.endswith("\t© a society; may not be redistributed\n")
    done = command("--language", "en")
    assert len(done.stdout.splitlines()) == 2
    assert "closed, a Bible in English" in done.stderr
    assert "closed_usfm.zip" not in server.requests


@pytest.mark.parametrize(
    ("codes", "expected"),
    [
        ("en eng EN", [EWT, "engwebp", "closed"]),
        ("no nor nb nob", ["UD_Norwegian-Bokmaal", "nobstory"]),  # a macrolanguage and its member
        ("zu zul", ["online"]),  # unknown to UD
        ("ang", ["UD_Old_English-Cairo"]),
        ("qte", ["UD_Telugu_English-TECT"]),  # unknown to ISO
    ],
)
def test_languages_are_found_by_code(fetch, codes, expected):
    for code in codes.split():
        assert names(fetch(code, download=False)) == expected
        assert names(fetch(language=code, download=False)) == expected
