"""A server on this machine that is laid out like GitHub and eBible.org, for `fetch` to use as its mirror."""

import io
import json
import re
import threading
import zipfile
from collections import Counter
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from corpora import sample
from corpora.bible.pairing import Pairing
from corpora.text import Bitext
from projector.evidence.annotation import Annotation
from projector.projection.aligned import AlignedSource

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


@pytest.fixture(scope="session")
def aligned():
    """Make an aligned source of parsed sentences, their translations, and the links of each pair."""

    def make(source, target, links):
        words = np.arange(source.size), np.arange(target.size)
        pairing = Pairing(Bitext(source.text, target.text), *words, [], [], [], {})
        return AlignedSource(None, pairing, links, Annotation.certain(source), Annotation.certain(target))

    return make
