"""Street Fire on the big screen."""
