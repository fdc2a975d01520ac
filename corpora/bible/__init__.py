"""Pairing the verses of two texts, whatever their numbering."""
