"""Carrying annotation from one language to another."""
