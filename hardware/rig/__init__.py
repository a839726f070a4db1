"""Flames, sprays, lights and scoreboards."""
