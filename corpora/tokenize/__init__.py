"""Cutting text into words and sentences, by conventions that are learnt."""
