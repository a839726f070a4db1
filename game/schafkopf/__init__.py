"""Schafkopf: its rules, its table and its computer player."""
