"""Keeps an error in a game's code from ending the server, which also carries the consoles' stop."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def contained(warning: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception(warning)
