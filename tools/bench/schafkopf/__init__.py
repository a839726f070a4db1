"""Schafkopf's benchmarks."""
