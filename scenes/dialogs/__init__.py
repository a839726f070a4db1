"""Small scenes that ask for an answer."""
