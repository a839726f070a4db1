"""A restore changes all or nothing, and never `[safety]`."""

import errno
import json
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from hardware.store.accounts import CONSOLE, Accounts
from hardware.store.backup import MANIFEST
from hardware.store.database import Database
from hardware.store.online_database import open_database
from hardware.store.players import SqlPlayerStore
from hardware.store.settings.file import SettingsFile
from main import main
from tests.tools.test_backup import names_in
from tools.scripted_show import KEY_GROUPS, SETTINGS, settings_with

STRICT = settings_with("safety.out_of_service=left/3", "safety.max_burn_seconds=0.5").safety
PRESENT = [
    '[safety]\nout_of_service = ["left/3"]  # it leaks\nmax_burn_seconds = 0.5\n[match]\nrounds = 1\n',
    'safety.out_of_service = "left/3"\nsound.volume = 0\nsafety.max_burn_seconds = 0.5',
    'safety = { out_of_service = ["left/3"], max_burn_seconds = 0.5 }',
    '\ufeff[Safety]\r\nOut-Of-Service = "Left 3"\r\n["SAFETY"]\r\nmax_burn_seconds = 0.5',
]
OLDER = [
    "[match]\nrounds = 7  # long",
    "[SAFETY]\nremote_arm = true\n[match]\nrounds = 7  # long\n",
    "safety.remote_arm = true\nmatch.rounds = 7  # long\nsafety.most_at_once = 99\n",
    "Safety = { max_burn_seconds = 9 }\n[match]\nrounds = 7  # long\n",
]


@pytest.fixture
def folder(tmp_path):
    (data := tmp_path / "data").mkdir()
    with closing(SqlPlayerStore(lambda: Database(data / "funfair.db"))) as book:
        book.meet("Otter")
    open_database(data).close()
    (data / "settings.toml").write_text(PRESENT[0])
    return data


def restore(folder, files):
    with ZipFile(folder.parent / "night.zip", "w") as archive:
        for name, content in {MANIFEST: json.dumps({"format": 1}), **files}.items():
            archive.writestr(name, content)
    return main(["restore", str(folder.parent / "night.zip"), f"--data={folder}"])


def settings_in(folder):
    return SettingsFile(folder / "settings.toml").load(KEY_GROUPS, model=SETTINGS)


def contents(folder):
    return {
        path: path.is_file() and path.read_bytes() for path in folder.rglob("*") if path.suffix != ".lock"
    }


@pytest.mark.parametrize("present", PRESENT)
@pytest.mark.parametrize("older", OLDER)
def test_safety_stays_however_it_is_spelt_and_the_difference_is_listed(folder, capsys, present, older):
    (folder / "settings.toml").write_bytes(present.encode())
    assert restore(folder, {"settings.toml": older}) == 0
    assert (settings_in(folder).safety, settings_in(folder).match.rounds) == (STRICT, 7)
    text, said = (folder / "settings.toml").read_text(), capsys.readouterr().out
    assert ("# long" in text, "# it leaks" in text) == (True, "# it leaks" in present)
    assert 'safety.out_of_service stays ["left/3"]; the backup has []' in said
    assert "safety.max_burn_seconds stays 0.5" in said
    assert (folder / "before-restore-1" / "settings.toml").read_bytes() == present.encode()


@pytest.mark.parametrize("files", [{}, {"settings.toml": "[match"}])
def test_what_the_backup_lacks_stays_and_is_named(folder, capsys, files):
    assert restore(folder, {"replays/one.jsonl": "{}", **files}) == 0
    assert (settings_in(folder).safety, names_in(folder)) == (STRICT, ["Otter"])
    said = capsys.readouterr().out
    assert ("has no funfair.db" in said, "settings" in said) == (True, True)


def test_other_wiring_is_listed_since_it_gives_the_names_to_other_burners(folder, capsys):
    assert restore(folder, {"settings.toml": "arena.per_rail = 4"}) == 0
    assert "arena.per_rail was 8, and is now 4" in capsys.readouterr().out


def test_present_settings_that_cannot_be_read_stop_the_restore(folder, capsys):
    (folder / "settings.toml").write_text(PRESENT[0] + "[oops")
    before = contents(folder)
    assert (restore(folder, {"settings.toml": OLDER[0]}), contents(folder)) == (2, before)
    assert "[safety] cannot be read" in capsys.readouterr().err


DAMAGE = {
    "cut": lambda whole: whole[:-4096],
    "cut by a byte": lambda whole: whole[:-1],
    "empty": lambda whole: b"",
    "a bad page": lambda whole: whole[:4096] + bytes(4096) + whole[8192:],
}


@pytest.mark.parametrize("name", ["funfair.db", "online.db"])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_backup_with_a_damaged_database_is_refused(folder, tmp_path, capsys, name, damage):
    before, damaged = contents(folder), damage((folder / name).read_bytes())
    assert restore(folder, {name: damaged, "settings.toml": ""}) == 2
    (other := tmp_path / "other").mkdir()
    (other / name).write_bytes(damaged)
    assert main(["backup", str(tmp_path / "bad.zip"), f"--data={other}"]) == 0
    assert main(["restore", str(tmp_path / "bad.zip"), f"--data={folder}"]) == 2
    assert contents(folder) == before
    assert capsys.readouterr().err.count("Nothing was changed") == 2


def test_a_database_of_another_kind_is_refused(folder, capsys):
    assert restore(folder, {"funfair.db": (folder / "online.db").read_bytes()}) == 2
    assert "does not have Funfair's tables" in capsys.readouterr().err


@pytest.mark.parametrize("failing", range(1, 6))
def test_a_restore_that_fails_midway_is_undone(folder, monkeypatch, failing):
    before, rename, moves = contents(folder), Path.rename, []

    def flaky(path, target):
        moves.append(path)
        if len(moves) == failing:
            raise OSError(errno.EIO, "Input/output error")
        return rename(path, target)

    files = {name: (folder / name).read_bytes() for name in ("funfair.db", "online.db")}
    monkeypatch.setattr(Path, "rename", flaky)
    assert restore(folder, {**files, "settings.toml": OLDER[0], "takes/one.ins": ""}) == 2
    assert contents(folder) == before


def test_a_backup_onto_a_full_disk_leaves_nothing(folder, disk, capsys):
    disk.fill()
    assert main(["backup", str(disk.path), f"--data={folder}"]) == 2
    assert "No space left" in capsys.readouterr().err
    assert [path.name for path in disk.path.iterdir()] == ["filler"]


def test_with_no_present_settings_only_what_is_stricter_than_the_defaults_is_restored(folder, capsys):
    (folder / "settings.toml").unlink()
    looser = "remote_arm = true\nmost_at_once = 99\n[match]\n"
    assert restore(folder, {"settings.toml": PRESENT[0].replace("[match]\n", looser)}) == 0
    assert (settings_in(folder).safety, settings_in(folder).match.rounds) == (STRICT, 1)
    assert "safety.remote_arm stays false; the backup has true" in capsys.readouterr().out


def test_another_stop_key_or_code_is_named_without_showing_the_code(folder, capsys):
    older = '[Keys.Safety]\nstop = "f5"\n[web]\nconsole_code = "open sesame"\n'
    assert restore(folder, {"settings.toml": older}) == 0
    said = capsys.readouterr().out
    assert ("keys.safety is now" in said, "web.console_code is now" in said, "sesame" in said) == (
        True,
        True,
        False,
    )


def test_a_tablet_in_the_backup_is_not_let_back_in_and_phones_stay_logged_in(folder, capsys):
    with closing(open_database(folder)) as database:
        accounts = Accounts(database, 1, time.time)
        tokens = accounts.log_in(CONSOLE), accounts.sign_up("Otter", None)
    assert restore(folder, {"online.db": (folder / "online.db").read_bytes()}) == 0
    assert "paired again" in capsys.readouterr().out
    with closing(open_database(folder)) as database:
        assert [bool(Accounts(database, 1, time.time).session(token)) for token in tokens] == [False, True]
