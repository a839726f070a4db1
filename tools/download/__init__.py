"""The download: a folder that runs Funfair with no Python installed. See `docs/reference/download.md`."""
