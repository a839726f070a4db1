"""A progress bar for long commands."""

from collections.abc import Iterable
from typing import TypeVar

from rich import progress
from rich.console import Console

T = TypeVar("T")


def with_progress(items: Iterable[T], what: str, total: int | None = None) -> Iterable[T]:
    """Shows a progress bar on standard error, with no thread that could disturb the timing."""
    console = Console(stderr=True)
    return progress.track(
        items,
        what,
        total,
        auto_refresh=False,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
