"""Schafkopf on the big screen."""
