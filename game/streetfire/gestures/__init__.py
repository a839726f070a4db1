"""Recognises moves in the samples of a pair of gloves."""
