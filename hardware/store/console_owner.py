"""What the next start must know about consoles, in files whose changes need no room on the disk."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

FILE = "console.json"
FORGETTING = ".forget-consoles"  # an empty file: the database still holds consoles that were forgotten


class _Saved(BaseModel):
    version: Literal[1] = 1
    owner: str  # the hash of its token


def load_owner(folder: Path) -> str | None:
    """A file that cannot be replaced may be out of date, so it names nobody."""
    try:
        owner = _Saved.model_validate_json((folder / FILE).read_bytes()).owner
        (folder / FILE).unlink()
    except (OSError, ValidationError):
        return None
    save_owner(folder, owner)
    return owner


def save_owner(folder: Path, owner: str | None) -> None:
    """The old file goes first, which works on a full disk too. A failure then leaves nobody in control."""
    with suppress(OSError):
        (folder / FILE).unlink(missing_ok=True)
        if owner:
            (folder / FILE).write_text(_Saved(owner=owner).model_dump_json(), encoding="utf-8")


def is_forgetting(folder: Path) -> bool:
    return os.path.lexists(folder / FORGETTING)


def note_forgetting(folder: Path, forgetting: bool) -> None:
    with suppress(OSError):
        (folder / FORGETTING).touch() if forgetting else (folder / FORGETTING).unlink(missing_ok=True)
