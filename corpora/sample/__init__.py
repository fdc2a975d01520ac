"""A tiny sample that shows the workflow and says nothing of accuracy.

A language model wrote the story, its translation and the trees: they are model-labelled.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
SOURCE_TREEBANK = FOLDER / "en.conllu"
SOURCE_TEXT = FOLDER / "en.tsv"
TARGET_TEXT = FOLDER / "es.tsv"
TARGET_TEST = FOLDER / "es-test.conllu"
FILES = (SOURCE_TREEBANK, SOURCE_TEXT, TARGET_TEXT, TARGET_TEST)
