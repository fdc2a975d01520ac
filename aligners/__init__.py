"""Word alignment: finding which words of a sentence and of its translation correspond."""
