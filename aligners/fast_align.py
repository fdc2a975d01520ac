"""The fast_align program (Dyer, Chahuneau and Smith 2013), which fails silently in several ways.

It gets word ids in a real file, since tabs, CRs and pipes mislead it, and all that it prints is checked.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from aligners.links import Links
from aligners.pharaoh import format_bitext, read_links
from aligners.posteriors import Posteriors
from corpora.errors import InputError
from corpora.io.files import write_text
from corpora.ragged import offsets_of
from corpora.text import Bitext, Column, Text
from corpora.threads import thread_map

_REMEDY = "use --aligner hmm, or check the program"


def find_fast_align() -> str:
    """The path of the program. Raises `InputError` if it is not on PATH."""
    program = shutil.which("fast_align")
    if not program:
        source = "https://github.com/clab/fast_align"
        raise InputError(f"fast_align is not on PATH; get it from {source}, or use --aligner hmm")
    return program


def fast_align(bitext: Bitext, jobs: int | None = None) -> Posteriors:
    """Run both directions, for posteriors of 0 or 1. No row may be empty: that blanks all the output."""
    program = find_fast_align()
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        write_text(corpus, format_bitext(Bitext(_as_ids(bitext.source), _as_ids(bitext.target))))
        forward, backward = thread_map(lambda flags: _run(program, corpus, flags, bitext), ([], ["-r"]), jobs)
    return directions(forward, backward)


def directions(forward: Links, backward: Links) -> Posteriors:
    """Two directions' links, both in source-target order, as posteriors of 0 or 1."""
    first, second = forward.codes(), backward.codes()
    codes = np.union1d(first, second)
    offsets = offsets_of(np.bincount(codes >> 32, minlength=len(forward)))
    positions = [(codes >> shift & 0xFFFF).astype(np.int32) for shift in (16, 0)]
    chosen = [np.isin(codes, some).astype(np.float32) for some in (first, second)]
    return Posteriors(offsets, *positions, *chosen)


def _as_ids(text: Text) -> Text:
    return Text(text.offsets, Column(text.words.ids, list(map(str, range(len(text.words.vocabulary))))))


def _run(program: str, corpus: Path, flags: list[str], bitext: Bitext) -> Links:
    output = corpus.with_name(f"links{''.join(flags)}")
    command = [program, "-i", str(corpus), "-d", "-o", "-v", *flags]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}  # its counts race on more threads
    try:
        with output.open("wb") as file:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.PIPE, env=environment
            )
    except OSError as error:
        raise InputError(f"cannot be run ({error.strerror}); {_REMEDY}", program) from None
    log = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        last = log.splitlines()[-1] if log else "no message"
        raise InputError(f"failed with status {done.returncode} ({last}); {_REMEDY}", program)
    if re.search(r":\s*-?nan\b", log):
        raise InputError(f"lost its numbers (nan), as it may on a tiny text; {_REMEDY}", program)
    try:
        links = read_links(output, bitext)
    except InputError as error:
        problem = str(error).removeprefix(str(output)).lstrip(": 0123456789").partition(";")[0]
        raise InputError(f"printed wrong links ({problem}); {_REMEDY}", program) from None
    if not links.size:
        raise InputError(f"printed no links; {_REMEDY}", program)
    return links
