"""The tagger, the parser and the model that joins them."""
