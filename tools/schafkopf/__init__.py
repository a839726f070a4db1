"""Schafkopf's description for the platform, and its commands."""
