"""Infection on the big screen."""
