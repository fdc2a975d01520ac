"""Grapheme clusters in scripts with conjuncts, preposed vowels and silenced consonants."""

import pytest

from corpora.tokenize.clusters import split_clusters
from corpora.tokenize.tokenizer import Tokenizer


@pytest.mark.parametrize(
    ("script", "clusters"),
    [
        ("DEVANAGARI", "क्ष त्रि य , 2019 में BBC ने"),
        ("TAMIL", "த மி ழ் நா டு"),  # a visible virama may end a word
        ("KHMER", "ខ្ញុំ ស្រ ឡា ញ់"),
        ("THAI", "เข้า ใจ น้ำ จั น ทร์"),
        ("LAO", "ເມື ອ ງ ລາ ວ"),
        ("MYANMAR", "မြန် မာ ဗု ဒ္ဓ"),
        ("CJK", "他 在 BBC 工 作 。"),
        ("LATIN", "a b́ c 12 ."),
    ],
)
def test_clusters_stay_whole(script, clusters):
    tokens = Tokenizer().tokens([clusters.replace(" ", "")]).text[0]
    assert split_clusters(tokens, script) == clusters.split()
