"""The loop, and everything that is seen and heard."""
