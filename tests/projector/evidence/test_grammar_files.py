"""grammar.toml, as builds write it and as people type it."""

import pytest

from corpora.errors import InputError
from projector.evidence.grammar import AFTER, BEFORE, EITHER, Grammar
from projector.evidence.grammar_files import format_grammar, read_grammar


@pytest.fixture
def read(tmp_path):
    def run(text):
        (tmp_path / "grammar.toml").write_bytes(text.encode())
        return read_grammar(tmp_path / "grammar.toml")

    return run


def test_a_written_grammar_is_read_back(read):
    particles = [("ने", "case", AFTER), ('"', "mark", BEFORE)]
    grammar = Grammar({"obj": BEFORE, "det": EITHER}, ["ו"], [], ["the"], particles, {"obj": "# a = b"})
    assert read(format_grammar(grammar)) == grammar


def test_every_line_is_optional_and_typing_habits_do_not_matter(read):
    assert read("") == Grammar()
    typed = '\ufeff[Order]\r\nOBJ = " Before"\r\n[clitics]\r\nsuffixes = ["=Que", "-ve\u0301\u200f"]\r\n'
    assert read(typed) == Grammar({"obj": BEFORE}, suffixes=["que", "ve"])


def test_what_is_stated_overrules_a_relation_and_its_exceptions():
    inferred = Grammar({"case": EITHER, "case of": AFTER, "obj": AFTER}, ["a"], ["b"])
    found = inferred.overruled(Grammar({"case": BEFORE}, prefixes=[]))
    assert found == Grammar({"case": BEFORE, "obj": AFTER}, [], ["b"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[ordre]", "no key ordre; did you mean order"),
        ('obj = "before"', "the file has no key obj; choose from order"),
        ('[order]\nobject = "before"', "did you mean obj"),
        ('[order]\nobj = "left"', "names no side"),
        ('[order]\nconj = "before"', "in every language"),
        ("[order]\nobj = before", "line 2.*straight quotes"),
        ("[order]\nobj = “before”", "line 2.*straight quotes"),
        ('[clitics]\nprefixes = "a"', "must be a list"),
        ('[clitics]\nprefixes = ["-"]', "must be a list"),
        ('[clitics]\nprefix = ["a"]', "did you mean prefixes"),
        ('[particles]\ncase = ["a"]', "must be a table"),
        ('[order]\ncase = "before"\n[particles]\ncase.after = ["a"]', "goes against"),
    ],
)
def test_a_fault_is_named(read, text, message):
    with pytest.raises(InputError, match=f"grammar.toml: .*{message}"):
        read(text)
