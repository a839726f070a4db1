import json
import socket
from contextlib import closing
from zipfile import ZipFile

import pytest

from hardware.store.backup import MANIFEST
from hardware.store.database import Database
from hardware.store.online_database import open_database
from hardware.store.players import SqlPlayerStore
from main import main
from tests.peers import free_port


def names_in(folder):
    with closing(SqlPlayerStore(lambda: Database(folder / "funfair.db"))) as book:
        return book.names()


def test_a_backup_taken_during_a_show_comes_back_whole_and_replaces_nothing_for_good(tmp_path, capsys):
    folder, other, file = tmp_path / "data", tmp_path / "other", tmp_path / "night.zip"
    (folder / "replays").mkdir(parents=True)
    other.mkdir()
    (folder / "replays" / "one.jsonl").write_text("{}")
    (folder / "settings.toml").write_text("# mine")
    with closing(SqlPlayerStore(lambda: Database(other / "funfair.db"))) as book:
        book.meet("Otter")
    with (
        closing(SqlPlayerStore(lambda: Database(folder / "funfair.db"))) as book,
        closing(open_database(folder)) as online,
    ):
        book.meet("Heron")
        online.write(("INSERT INTO accounts VALUES (1, 'Fox', 'fox', '')", ()))
        assert main(["backup", str(file), f"--data={folder}"]) == 0
    assert main(["backup", str(file), f"--data={folder}"]) == 2
    assert main(["restore", str(file), f"--data={other}"]) == 0
    assert (names_in(other), names_in(other / "before-restore-1")) == (["Heron"], ["Otter"])
    assert [(other / name).read_text() for name in ("settings.toml", "replays/one.jsonl")] == ["# mine", "{}"]
    with closing(open_database(other)) as online:
        assert online.read("SELECT name FROM accounts") == [("Fox",)]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"settings.toml": ""}, "not a whole backup"),
        ({MANIFEST: json.dumps({"format": 2})}, "newer Funfair"),
        ({MANIFEST: json.dumps({"format": 1}), "funfair.db": "x" * 5000, "replays/../../out": ""}, "damaged"),
    ],
)
def test_a_wrong_backup_changes_nothing(tmp_path, capsys, files, cause):
    (folder := tmp_path / "data").mkdir()
    (folder / "settings.toml").write_text("# mine")
    with ZipFile(tmp_path / "wrong.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    assert main(["restore", str(tmp_path / "wrong.zip"), f"--data={folder}"]) == 2
    assert cause in capsys.readouterr().err
    assert {path.name for path in tmp_path.rglob("[!.]*")} == {"data", "settings.toml", "wrong.zip"}


def test_a_second_copy_on_the_same_folder_or_port_says_so(funfair, tmp_path, capsys):
    listen = f"--set=gloves.listen=127.0.0.1:{free_port(socket.SOCK_DGRAM)}"
    first = funfair("--headless", listen)
    first.wait_for("show_opened")
    for flags in (
        ["--headless", f"--data={first.data}"],
        ["restore", "x", f"--data={first.data}"],
        ["--headless", listen, f"--data={tmp_path}"],
    ):
        assert main(flags) == 2
        assert "nother Funfair" in capsys.readouterr().err
