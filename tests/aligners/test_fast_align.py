import shutil
import subprocess
import sys

import pytest

from aligners.align import align_bitext
from aligners.pharaoh import format_bitext, format_links
from corpora.errors import InputError
from corpora.text import Bitext, Text

AWKWARD = Bitext(Text.of([["a\tb", "|||"], [], ["c\r"]]), Text.of([["x", "y"], ["z"], ["x"]]))


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def install(body):
        program = tmp_path / "fast_align"
        program.write_text(f"#!{sys.executable}\nimport os, sys\n{body}\n")
        program.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


def test_a_missing_program_is_explained(stand_in):
    with pytest.raises(InputError, match="not on PATH; get it from"):
        align_bitext(AWKWARD, "fast_align")


def test_it_gets_ids_in_a_file_and_one_thread(stand_in):
    stand_in(
        "assert open(sys.argv[2], newline='').read() == '0 1 ||| 0 1\\n2 ||| 0\\n'\n"
        "assert os.environ['OMP_NUM_THREADS'] == '1'\n"
        "print('0-1 1-0\\n0-0' if '-r' in sys.argv else '0-1\\n0-0')"
    )
    links = align_bitext(AWKWARD, "fast_align")
    assert format_links(links, probabilities=True) == "0-1:1.000 1-0:0.500\n\n0-0:1.000\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("sys.exit('out of memory')", r"status 1 \(out of memory\)"),
        ("print('\\n')", "printed no links"),
        ("print('0-0')", "links for 1 pairs"),
        ("print('0-0\\n0-7')", "link 0-7 is outside"),
        ("print('0-0\\nhello')", "'hello' is no link"),
        ("print('0-0\\n0-0'); print('  cross entropy: -nan', file=sys.stderr)", "nan"),
    ],
)
def test_silent_failures_are_caught(stand_in, body, message):
    stand_in(body)
    with pytest.raises(InputError, match=message):
        align_bitext(AWKWARD, "fast_align")


@pytest.mark.skipif(not (shutil.which("fast_align") and shutil.which("atools")), reason="no fast_align")
def test_the_real_program_gives_its_own_links_despite_an_empty_side(cipher, tmp_path):
    bitext, _ = cipher(reorder=lambda places, rng: rng.sample(places, len(places) - 1))
    (tmp_path / "text").write_text(format_bitext(bitext))
    script = (
        "export OMP_NUM_THREADS=1; fast_align -i text -d -o -v > f; fast_align -i text -d -o -v -r > b;"
        "atools -i f -j b -c grow-diag-final-and"
    )
    expected = subprocess.run(
        script, shell=True, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout
    source, target = (
        Text.concat([Text.of([[]]), bitext.source]),
        Text.concat([Text.of([["x"]]), bitext.target]),
    )
    assert format_links(align_bitext(Bitext(source, target), "fast_align")) == "\n" + expected
