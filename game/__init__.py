"""Rules and state. Nothing here touches a screen, socket, thread, file or wall clock."""

from game import old_names

old_names.install()
