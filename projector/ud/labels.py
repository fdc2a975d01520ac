"""The inventories of Universal Dependencies, version 2."""

UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"),
    *("PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
OPEN_CLASSES = ("ADJ", "ADV", "NOUN", "PROPN", "VERB")
FUNCTION_TAGS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
HEAD_FIRST = ("appos", "conj", "fixed", "flat")  # these follow their heads in every language
FUNCTION_RELATIONS = ("aux", "case", "cc", "clf", "cop", "det", "mark")
RELATIONS = (
    *FUNCTION_RELATIONS,
    *("acl", "advcl", "advmod", "amod", "appos", "ccomp", "compound", "conj", "csubj", "dep", "discourse"),
    *("dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "nmod", "nsubj", "nummod", "obj"),
    *("obl", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)


def universal(deprel: str) -> str:
    """A relation without its subtype."""
    return deprel.partition(":")[0]
