"""A draft treebank, tagger and parser for a new language, from a parallel text."""

__version__ = "0.1.0"
