"""Texts and treebanks: their containers, file formats and tokenising."""
