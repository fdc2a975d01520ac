"""Carrying annotation across word links."""
