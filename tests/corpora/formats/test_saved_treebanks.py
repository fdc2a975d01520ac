"""Treebanks as editors save them, and as UD releases them."""

import zipfile

import pytest

from corpora.errors import InputError
from corpora.formats.conllu import format_conllu, is_conllu, parse_conllu, read_treebank
from corpora.treebank import UNKNOWN


def sentence(*edges):
    return "".join(f"{i}\tw\t_\tX\t_\t_\t{h}\t{r}\t_\t_\n" for i, (h, r) in enumerate(edges, 1)) + "\n"


@pytest.mark.parametrize(
    ("edges", "heads"),
    [
        ([(0, "_"), (0, "_")], [UNKNOWN, UNKNOWN]),
        ([(0, "_"), (0, "root"), (2, "obj")], [UNKNOWN, 0, 2]),
        ([(2, "_"), (0, "_")], [2, 0]),
        ([(0, "root"), (0, "root")], [0, 0]),
    ],
)
def test_a_root_without_a_relation_beside_another_root_is_unannotated(edges, heads):
    assert parse_conllu(sentence(*edges)).head.tolist() == heads


def test_conllu_plus_is_read_by_its_column_names():
    text = "# global.columns = ID UPOS FORM MY:ID\n# sent_id = a\n1\tNOUN\tdog\t*\n2\tVERB\tbarks\tb1\n"
    assert is_conllu(text)
    assert format_conllu(parse_conllu(text)) == (
        "# sent_id = a\n1\tdog\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\tbarks\t_\tVERB\t_\t_\t_\t_\t_\tMY:ID=b1\n\n"
    )
    with pytest.raises(InputError, match="plus:3: global.columns names 4 columns"):
        parse_conllu(text.replace("\t*", ""), "plus")
    with pytest.raises(InputError, match="no ID or no FORM"):
        parse_conllu(text.replace("FORM", "LEMMA"))


@pytest.mark.parametrize(
    ("train", "test", "read"), [(30, 500, 530), (30, 10, 30), (300, 500, 300), (0, 40, 40)]
)
def test_a_release_gives_its_training_set_unless_that_is_a_sample(tmp_path, caplog, train, test, read):
    with zipfile.ZipFile(tmp_path / "UD.zip", "w") as archive:
        for part, count in {"train": train, "test": test}.items():
            for folder in ("UD-master", "UD-master/not-to-release") if count else ():
                archive.writestr(f"{folder}/xx-ud-{part}.conllu", sentence((0, "root")) * count)
    assert len(read_treebank(tmp_path / "UD.zip")) == read
    assert ("only a sample" in caplog.text) == (read == 530)
