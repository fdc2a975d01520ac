"""Fixtures for all tests, among them a local server that is laid out like GitHub and eBible.org."""

import io
import json
import os
import random
import re
import subprocess
import sys
import threading
import zipfile
from collections import Counter
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import projector
from aligners.links import Links
from corpora import sample
from corpora.text import Bitext, Text

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora. Tests that ask for it are skipped when it is absent."""
    folder = Path(os.environ.get("PROJECTOR_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no real corpora")
    return folder


@pytest.fixture(scope="session")
def cli():
    """Run the program as a user does, and check its exit status."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, ROOT / "run_projection.py", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def mutated():
    """Damage bytes in one to three places: cut, doubled, or overwritten with what readers look for."""

    def mutate(data, rng):
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            end = start + rng.choice([0, 1, 1, 5, 30])
            telling = bytes([rng.choice(b'\t\n\r \\<>|"-._:#019*\x00\xff')])
            data = data[:start] + rng.choice([b"", data[start:end] * 2, telling, telling]) + data[end:]
        return data

    return mutate


@pytest.fixture(scope="session")
def cipher():
    """Make a bitext whose true links are known: a word-for-word code, with no word twice in a sentence."""

    def make(pairs=300, seed=0, reorder=lambda places, rng: places, size=80):
        rng = random.Random(seed)
        names = random.Random(1)
        left, right = (
            ["".join(names.choices(letters, k=7)) for _ in range(size)]
            for letters in ("abcdefghi", "rstuvwxyz")
        )
        source, target, gold = [], [], []
        for _ in range(pairs):
            words = rng.sample(range(size), rng.randint(3, 12))
            places = reorder(list(range(len(words))), rng)
            source.append([left[word] for word in words])
            target.append([right[words[i]] for i in places])
            gold.append(sorted((i, j) for j, i in enumerate(places)))
        return Bitext(Text.of(source), Text.of(target)), Links.of(gold)

    return make


@pytest.fixture(scope="session")
def sample_build(tmp_path_factory):
    """One build of the sample, for the tests that only read it."""
    sources, out = [(sample.SOURCE_TREEBANK, sample.SOURCE_TEXT)], tmp_path_factory.mktemp("built")
    return projector.build(
        sources, sample.TARGET_TEXT, out, test=sample.TARGET_TEST, write_tokens=True, jobs=2
    )


AUTOMATION = "/raw.githubusercontent.com/UniversalDependencies/docs-automation/master"
EWT = "/github.com/UniversalDependencies/UD_English-EWT/archive/refs/tags"
CODES = """\
English:
  lcode: en
  iso3: eng
Norwegian:
  lcode: no
  iso3: nor
Old English:
  lcode: ang
Telugu English:
  lcode: qte
"""
BIBLES = """\
\ufefflanguageCode,translationId,languageName,languageNameInEnglish,title,Redistributable,Copyright,\
OTbooks,NTbooks,downloadable
eng,engwebp,English,English,A story,True,public domain,0,1,True
aai,aai,Miniafia,Miniafia,A story,True,© someone,0,1,True
eng,closed,English,English,A story,False,© a society,0,1,True
zul,online,isiZulu,Zulu,A story,True,© a society,0,1,False
nob,nobstory,Norsk,Bokmål,A story,True,public domain,0,1,True
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def usfm(path):
    verses = re.findall(r"(\d+):(\d+)\t(.*)", path.read_text("utf-8"))
    book = "".join(f"\\c {c}\n\\p\n" * (v == "1") + f"\\v {v} {text}\n" for c, v, text in verses)
    return zipped({"70-MAT.usfm": "\\id MAT\n" + book, "copr.htm": "creativecommons.org/licenses/by-sa/4.0/"})


def treebank(release):
    return zipped(
        {
            f"UD-r{release}/en_ewt-ud-train.conllu": sample.SOURCE_TREEBANK.read_text("utf-8"),
            f"UD-r{release}/README.md": f"Release {release}\nLicense: CC BY-SA 4.0\n",
            f"UD-r{release}/not-to-release/old-train.conllu": "",
        }
    )


def site():
    """The content of each path. A string is a redirection."""
    names = ["UD_English-EWT", "UD_Norwegian-Bokmaal", "UD_Old_English-Cairo", "UD_Telugu_English-TECT"]
    releases = {
        "2.9": {"date": "2021-11-15", "treebanks": names[:1]},
        "2.10": {"date": "2022-05-15", "treebanks": names},
        "2.11": {"date": str(date.today() + timedelta(11)), "treebanks": names},
    }
    return {
        f"{AUTOMATION}/valdan/releases.json": json.dumps({"releases": releases}).encode(),
        f"{AUTOMATION}/codes_and_flags.yaml": CODES.encode(),
        f"{EWT}/r2.9.zip": treebank("2.9"),
        f"{EWT}/r2.10.zip": "/moved",
        "/moved": treebank("2.10"),
        "/ebible.org/Scriptures/translations.csv": BIBLES.encode(),
        "/ebible.org/Scriptures/engwebp_usfm.zip": usfm(sample.SOURCE_TEXT),
        "/ebible.org/Scriptures/aai_usfm.zip": usfm(sample.TARGET_TEXT),
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.requests[name] += 1
        fault = next(self.server.faults.get(name, iter(())), None)
        content = b"<html>Log in</html>" if fault == "a login page" else self.server.site.get(self.path)
        if fault == "no answer":
            return
        if content is None or isinstance(fault, int):
            self.send_error(fault or 404)
            return
        moved = isinstance(content, str)
        self.send_response(302 if moved else 200)
        self.send_header(*(("Location", content) if moved else ("Content-Length", len(content))))
        self.end_headers()
        if not moved:
            self.wfile.write(content[: 100 if fault == "cut off" else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path_factory):
    """The mirror. By file name, `requests` counts requests and `faults` holds iterators of mishaps."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.site, server.faults, server.requests = site(), {}, Counter()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PROJECTOR_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        # Made-up catalogues must not end up in the user's own cache.
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
