"""Scores against a gold treebank."""
