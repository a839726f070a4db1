"""What Schafkopf stores."""
