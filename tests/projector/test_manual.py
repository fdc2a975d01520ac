"""`fetch` against a server on this machine, and the manual's commands on what that serves."""

import io
import json
import os
import re
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from typer.main import get_command

import projector
from corpora import sample
from corpora.errors import InputError
from projector.cli.main import program

ROOT = Path(__file__).parents[2]
EWT = "/github.com/UniversalDependencies/UD_English-EWT/archive/refs/tags/r2.10.zip"
WEB = "/ebible.org/Scriptures/engwebp_usfm.zip"
CATALOGUE = "/ebible.org/Scriptures/translations.csv"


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


def site():
    releases = {"2.9": {"treebanks": []}, "2.10": {"treebanks": ["UD_English-EWT", "UD_Old_English-Cairo"]}}
    treebank = {
        "UD-r2.10/en_ewt-ud-train.conllu": sample.SOURCE_TREEBANK.read_text("utf-8"),
        "UD-r2.10/README.md": "Data available since: UD v1.0\nLicense: CC BY-SA 4.0\n",
        "UD-r2.10/not-to-release/old-train.conllu": "",
    }
    catalogue = (
        "\ufefflanguageCode,translationId,languageName,languageNameInEnglish,title,Redistributable,Copyright,"
        "OTbooks,NTbooks,downloadable\neng,engwebp,English,English,A story,True,public domain,0,1,True\n"
        "aai,aai,Miniafia,Miniafia,A story,True,© someone,0,1,True\n"
        "eng,closed,English,English,,False,,0,1,True\n"
    )
    return {
        "/raw.githubusercontent.com/UniversalDependencies/docs-automation/master/valdan/releases.json": (
            json.dumps({"releases": releases}).encode()
        ),
        EWT: "/moved",
        "/moved": zipped(treebank),
        CATALOGUE: catalogue.encode(),
        WEB: usfm(sample.SOURCE_TEXT),
        "/ebible.org/Scriptures/aai_usfm.zip": usfm(sample.TARGET_TEXT),
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.site.get(self.path)
        if content is None:
            self.send_error(404)
            return
        moved = isinstance(content, str)
        self.send_response(302 if moved else 200)
        self.send_header(*(("Location", content) if moved else ("Content-Length", len(content))))
        self.end_headers()
        if not moved:
            self.wfile.write(content[: 100 if self.path in self.server.cut else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.site, server.cut, server.url = site(), set(), f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PROJECTOR_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    return lambda *names, **options: projector.fetch(names, cache=tmp_path, mirror=server.url, **options)


def test_downloads_follow_redirects_show_licences_and_are_kept(fetch, server):
    treebank, bible = found = fetch("ud_english-ewt", "engwebp")
    assert {file.name for file in treebank.path.iterdir()} == {"en_ewt-ud-train.conllu", "README.md"}
    assert (treebank.licence, bible.licence) == ("CC BY-SA 4.0", "public domain; CC BY-SA 4.0")
    server.site.clear()
    assert fetch(language="English") == found


def test_listing(fetch):
    names = [resource.name for resource in fetch("english", download=False)]
    assert names == ["UD_English-EWT", "UD_Old_English-Cairo", "engwebp"]
    assert len(fetch(download=False)) == 4


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("UD_English-ETW", "mean UD_English-EWT"),
        ("English", "is a language"),
        ("UD_Old_English-Cairo", "HTTP 404"),
    ],
)
def test_what_is_not_there(fetch, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        fetch(name)
    assert {file.name for file in tmp_path.iterdir()} <= {"releases.json", "translations.csv"}


@pytest.mark.parametrize("path", [WEB, CATALOGUE])
@pytest.mark.parametrize("fault", ["cut off", "a login page"])
def test_a_bad_download_leaves_nothing_and_can_be_repeated(fetch, server, tmp_path, path, fault):
    if fault == "cut off":
        server.cut.add(path)
    else:
        server.site[path] = b"<html>Log in</html>"
    with pytest.raises(InputError, match="try again"):
        fetch("engwebp")
    assert [file.name for file in tmp_path.iterdir()] == ["translations.csv"] * (path == WEB)
    server.site, server.cut = site(), set()
    assert fetch("engwebp")[0].path.read_bytes()[:2] == b"PK"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


def test_the_tutorial_runs_as_written(server, tmp_path):
    program = f'projector() {{ "{sys.executable}" "{ROOT / "run_projection.py"}" "$@"; }}'
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = "\n".join([program, *blocks("tutorial.md", "sh")])
    done = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "round3" / "treebank.conllu").read_text("utf-8").count("# status = corrected") == 100


def test_the_api_page_runs_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("api.md", "python")), names)
    assert names["scores"]["LAS"] > 50


def test_the_references_name_every_command_option_and_function():
    commands, api = ((ROOT / "docs" / page).read_text("utf-8") for page in ("commands.md", "api.md"))
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", commands, re.M | re.S))
    for name, command in get_command(program()).commands.items():
        for option in (o for parameter in command.params for o in parameter.opts if o.startswith("--")):
            assert re.search(rf"{option}\b", sections[name] + sections["Everywhere"]), (name, option)
    assert [name for name in projector.__all__ if f"`{name}" not in api] == []
