"""From the samples of a pair of gloves to the name of a move."""
