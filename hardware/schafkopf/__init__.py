"""The processes in which the Schafkopf computer thinks."""
