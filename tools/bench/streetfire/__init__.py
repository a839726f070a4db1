"""Street Fire's benchmarks."""
