"""Feature templates: data that says which atoms to join into one hashed key."""

from collections.abc import Sequence

import numpy as np

from corpora.jit import kernel
from corpora.ragged import Array, offsets_of
from projector.learning.words import Words, digest


@kernel
def _keys(atoms: Array, words: Array, members: Array, offsets: Array, seeds: Array) -> Array:
    keys = np.empty((len(words), len(seeds)), np.uint32)
    values = np.empty(len(words), np.uint64)
    for template in range(len(seeds)):
        values[:] = seeds[template]
        for member in range(offsets[template], offsets[template + 1]):
            atom = atoms[members[member]]
            for i in range(len(words)):
                mixed = (values[i] ^ atom[np.uint64(words[i])]) * np.uint64(0x9E3779B97F4A7C15)
                values[i] = mixed ^ (mixed >> np.uint64(32))
        for i in range(len(words)):
            keys[i, template] = values[i]
    return keys


class Templates:
    """Feature templates, compiled for hashing.

    Each template names atoms, with spaces between them. `salts` give equal templates different keys.
    """

    def __init__(self, templates: Sequence[str], salts: Sequence[str] | None = None):
        joined = [template.split() for template in templates]
        self.names = list(dict.fromkeys(name for names in joined for name in names))
        self.members = np.array([self.names.index(name) for names in joined for name in names], np.int64)
        self.offsets = offsets_of([len(names) for names in joined])
        self.seeds = np.array([digest(salt) for salt in salts or templates], np.uint32)

    def atoms(self, words: Words) -> Array:
        """The atoms that these templates read: uint32, (atoms, words)."""
        atoms = np.empty((len(self.names), words.text.size), np.uint32)
        for row, name in zip(atoms, self.names, strict=True):
            row[:] = words.atom(name)
        return atoms

    def keys(self, atoms: Array, words: Array) -> Array:
        """A key for each of the given words and each template: uint32, (words, templates)."""
        return _keys(atoms, words, self.members, self.offsets, self.seeds)
