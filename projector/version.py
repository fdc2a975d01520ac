"""The version of treebank-projector."""

__version__ = "0.1.0"
