"""The server for phones and tablets. It is a process of its own, so that its load costs no frames."""
