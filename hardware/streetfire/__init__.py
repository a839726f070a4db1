"""Gloves and headsets: their bytes, their threads, and stand-ins that send the same bytes."""
