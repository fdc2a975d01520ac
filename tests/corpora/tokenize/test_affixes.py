"""Cutting words into morphs, against enumeration."""

import random
from itertools import combinations, pairwise

import pytest

from corpora.tokenize.affixes import Affixes, Clitics
from corpora.tokenize.tokenizer import Tokenizer


@pytest.mark.parametrize("seed", range(20))
def test_the_split_is_the_cheapest_of_all(seed):
    chance = random.Random(seed)

    def costs(shortest, longest, count):
        morphs = ("".join(chance.choices("abc", k=chance.randint(shortest, longest))) for _ in range(count))
        return {morph: chance.uniform(1, 4) for morph in morphs}

    model, word = (
        Affixes(costs(1, 2, 5), costs(1, 2, 5), costs(2, 4, 30)),
        "".join(chance.choices("abc", k=6)),
    )

    def cost(prefixes, stem, suffixes):
        repeated = any(a == b for parts in (prefixes, suffixes) for a, b in pairwise(parts))
        own = model.stems.get(stem, 5 + model.letter_cost * max(len(stem), 4))
        affixes = [model.prefixes.get(p, 99) for p in prefixes] + [
            model.suffixes.get(s, 99) for s in suffixes
        ]
        return own + sum(affixes) + 99 * (repeated or len(stem) < 2)

    cuts = (chosen for count in range(6) for chosen in combinations(range(1, 6), count))
    splits = ([word[a:b] for a, b in pairwise((0, *chosen, 6))] for chosen in cuts)
    cheapest = min(cost(parts[:i], parts[i], parts[i + 1 :]) for parts in splits for i in range(len(parts)))
    prefixes, stem, suffixes = model.split(word)
    assert "".join((*prefixes, stem, *suffixes)) == word
    assert cost(prefixes, stem, suffixes) == pytest.approx(cheapest)


def test_clitics_keep_their_spelling_and_stand_outside_other_affixes():
    model = Affixes({"wa": 1, "ti": 1}, {"ke": 1, "um": 1}, {"dom": 1})
    tokenizer = Tokenizer(clitics=Clitics(["wa"], ["ke"], model))
    for saved in (tokenizer, Tokenizer.from_state(tokenizer.state())):
        assert saved.tokens(["Wátidomumke tiwadomkeum dom"]).text[0] == [
            "Wá",
            "tidomum",
            "ke",
            "tiwadomkeum",
            "dom",
        ]
