"""`funfair backup` and `funfair restore`."""

from datetime import datetime
from pathlib import Path

from hardware.store import backup


def save(folder: Path, target: Path | None) -> None:
    if target is None or target.is_dir():
        target = (target or Path()) / f"funfair-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    files = backup.back_up(folder, target)
    print(f"Saved {files} file{'s' * (files != 1)} from {folder} in {target}.")


def restore(folder: Path, source: Path) -> None:
    notes: list[str] = []
    aside = backup.restore(source, folder, notes.append)
    print(f"Restored {source} into {folder}." + f" What was there is in {aside}." * bool(aside))
    for note in notes:
        print(note)
