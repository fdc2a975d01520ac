"""What is known of a text, and how surely: annotation, votes, word lists and corrected sentences."""
