"""Rules and state. Nothing here touches a screen, socket, thread, file or wall clock."""
