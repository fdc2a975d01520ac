"""Sizes past which input is split or refused. Each lies well above what real files hold."""

LONG_SENTENCE = 2000  # tokens; raw text with no full stop is cut here
MAX_SENTENCE = 5000  # words of a CoNLL-U sentence; parsing needs memory for every pair of words
MAX_PAIR = 300  # words on one side of a verse pair; a longer pair is split or left out
MAX_LINE = 1_000_000  # characters of a verse, or of a line of parallel text
MAX_FILE = 1 << 30  # bytes of a file, once unpacked
MAX_MODEL = 4 << 30  # bytes of a model, once unpacked
