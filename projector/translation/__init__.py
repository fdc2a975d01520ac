"""Translating a treebank together with its trees."""
