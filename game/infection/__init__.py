"""Infection: the master, the disease, a round's story, and a playground for when there are no boards."""
