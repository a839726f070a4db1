"""The computer player that searches. Importing any module here loads numba, so the show never does."""
