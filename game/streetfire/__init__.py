"""Street Fire: two fighters throw flames at each other down two rails."""
