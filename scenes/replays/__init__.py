"""Recordings played back on each game's own screens."""
