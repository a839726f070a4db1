"""Infection's benchmarks."""
