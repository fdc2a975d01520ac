"""The markers of USFM 3, by what they mean for the text. USX has the same names as styles."""

import re

from corpora.formats.reading import Reason

# Each name is without its level: "q" stands for \q, \q1 and \q2.
PARAGRAPHS = frozenset(
    {"p", "m", "po", "pr", "cls", "pmo", "pm", "pmc", "pmr", "pi", "mi", "nb", "pc", "ph", "b", "ps", "psi"}
    | {"q", "qr", "qc", "qm", "lh", "li", "lf", "lim", "phi", "tr"}
)
CELLS = frozenset({"th", "thr", "thc", "tc", "tcr", "tcc", "pb"})
CHARACTERS = frozenset(
    {"add", "addpn", "bk", "dc", "k", "nd", "ord", "pn", "png", "qt", "qs", "qac", "sig", "sls", "tl", "wj"}
    | {"em", "bd", "it", "bdit", "no", "sc", "sup", "rb", "w", "wg", "wh", "wa", "wl", "wr", "jmp", "ref"}
    | {"lik", "liv", "litl", "ior", "iqt", "ts", "ta"}
)


def _as(names: str, reason: Reason) -> dict[str, Reason]:
    return dict.fromkeys(names.split(), reason)


# Paragraphs that are no verse text. They end where the next paragraph or verse starts.
OTHER_PARAGRAPHS = (
    _as("h toc toca mt mte ms mr s sr r d sp sd qa qd cl cp cd", Reason.HEADING)
    | _as("imt imte is ip ipi ipc im imi ipq imq ipr iq ib ili iot io iex ie periph", Reason.INTRODUCTION)
    | _as("id ide usfm sts rem restore", Reason.COMMENT)
    | _as("lit", Reason.NOTE)
)
# Spans that are no verse text. They end at their own closing marker.
OTHER_SPANS = _as("f fe ef efe x ex fm xt rq fig pro ndx cat esb", Reason.NOTE)
OTHER_SPANS |= _as("ca va vp", Reason.MARKUP)
NOTE_PARTS = frozenset(
    {"fr", "ft", "fq", "fqa", "fk", "fl", "fw", "fp", "fv", "fdc"}
    | {"xo", "xk", "xq", "xta", "xop", "xot", "xnt", "xdc"}
)
KNOWN = frozenset({"c", "v", "esbe"}).union(
    PARAGRAPHS, CELLS, CHARACTERS, OTHER_PARAGRAPHS, OTHER_SPANS, NOTE_PARTS
)
# Books that hold no Scripture: front and back matter, glossaries and indexes.
PERIPHERALS = re.compile("FRT|BAK|OTH|INT|CNC|GLO|TDX|NDX|XX[A-G]")

# A bar is also typed for a danda. So it starts attributes only if they have names, or if it stands
# before the end of a milestone or of a marker that has a default attribute.
ATTRIBUTES = re.compile(
    r"\|(?:[^\\|]*+(?=\\\+?(?:w|rb|xt|jmp|ref)?\*)"
    r"|[\w-]++(?=\\\+?(?:k|tl|wl)\*)"
    r'|(?: *+[\w-]++ ?= ?"[^"\\\n]*+")++)'
)


def base_name(marker: str) -> str:
    """The name of a marker without its level or its signs: "q" for q2, "w" for +w*, "qt" for qt1-s."""
    return marker.lstrip("+").partition("-")[0].rstrip("0123456789*")
