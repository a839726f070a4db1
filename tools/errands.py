"""Each game's commands beside the show, from their flags."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path

from game.settings import Settings
from hardware.store.data_folder import data_folder
from hardware.store.settings_file import SettingsFile
from hardware.thinkers.expert import choose_cache
from scenes.games import KEY_GROUPS
from tools import schafkopf


def _for_schafkopf(flags: Namespace) -> int:
    match flags.errand:
        case "score":
            return schafkopf.score(flags.file)
        case "review":
            return schafkopf.review(flags.file, flags.think_ms, flags.seed, as_json=flags.json)
        case "bot":
            return schafkopf.bot(flags.level, flags.seed, flags.think_ms)
        case "export":
            return schafkopf.export(data_folder(flags.data), flags.what, flags.evening)
    choose_cache()
    import_module("tools.schafkopf.train").train(flags.out, flags.steps, flags.seed)
    return 0


def run_errand(flags: Namespace) -> int:
    """Imported only when asked for, to keep start-up short."""
    if flags.command == "schafkopf":
        return _for_schafkopf(flags)
    match flags.errand:
        case "flash" if getattr(flags, "save", None):
            import_module("tools.infection").save_program(flags.program, flags.save)
        case "flash":
            import_module("tools.infection").flash_boards(flags.program, flags.drive)
        case "export":
            import_module("tools.infection").export(data_folder(flags.data), flags.what, flags.round)
        case "classify":
            return int(import_module("tools.gloves.errands").classify(flags.files, flags.role, flags.model))
        case "play":
            gloves = load_settings(flags)[2].gloves
            import_module("tools.gloves.errands").play(flags.files, flags.who, gloves, flags.gap)
        case "record":
            folder, _, settings = load_settings(flags)
            record = import_module("tools.gloves.errands").record
            record(flags.move, flags.who, flags.takes, flags.out or folder / "takes", settings.gloves)
        case "train":
            train = import_module("tools.gloves.train").train
            train(flags.sets, flags.out, flags.check, flags.seed, flags.steps, tune=flags.tune)
    return 0


def load_settings(flags: Namespace) -> tuple[Path, SettingsFile, Settings]:
    folder = data_folder(flags.data)
    file = SettingsFile(flags.config or folder / "settings.toml", required=bool(flags.config))
    return folder, file, file.load(KEY_GROUPS, flags.overrides)
