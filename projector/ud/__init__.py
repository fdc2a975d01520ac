"""The labels and rules of Universal Dependencies, as data."""
