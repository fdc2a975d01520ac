"""Word-based monotone machine translation."""
