"""Gloves and headsets: their protocols, their threads, and emulators that send the same bytes."""
