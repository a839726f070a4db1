"""On a full or read-only disk each answer is true, play goes on, and what can be saved later is."""

import json
import logging
import shutil
import socket
from contextlib import closing
from pathlib import Path

import pytest

from game.errors import SetupError
from hardware.store import database as database_module
from hardware.store.crash_reports import CrashReports
from hardware.store.data_folder import background_log
from hardware.store.database import FILE, Database, open_for_show
from hardware.store.event_log import EventLog
from hardware.store.files import write_files, write_output
from hardware.store.replays import ReplayStore, read_recording
from hardware.store.schafkopf.scores import SqlScoreStore
from hardware.store.settings.file import SettingsFile
from hardware.store.settings.saver import SettingsSaver
from hardware.store.streetfire import SqlCalibrationStore
from hardware.streetfire.model import load_model
from main import main
from scenes.menus.first_scene import replay_commands
from scenes.playable import Games
from scenes.settings.scene import SettingsScene
from tests.disks import bound_by_permissions
from tests.hardware.store.schafkopf.test_scores import begin, state, step
from tests.hardware.store.test_event_log import JAB
from tests.peers import free_port, until
from tools.games import GAMES
from tools.scripted_show import KEY_GROUPS, SETTINGS, ScriptedShow

CAUSES = {"fill": "the disk is full", "protect": "Read-only file system"}
BOTH = pytest.mark.parametrize("refuse", CAUSES)


def book_in(folder):
    return closing(SqlScoreStore(lambda: open_for_show(folder), folder))


def stored_state(folder):
    with closing(SqlScoreStore(lambda: Database(folder / FILE))) as book:
        return state(book.resume())


@BOTH
@pytest.mark.parametrize("earlier", ["nothing", "a clean end", "a crash"])
def test_a_start_on_such_a_disk_shows_what_is_stored_and_saves_by_itself(
    disk, tmp_path, caplog, refuse, earlier
):
    (first := tmp_path / "first").mkdir()
    with book_in(first) as book:
        step(table := begin(book), 50)
        if earlier == "a crash":
            shutil.copytree(first, disk.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*-shm"))
    if earlier == "a clean end":
        shutil.copy(first / FILE, disk.path)
    getattr(disk, refuse)()
    with book_in(disk.path) as book:
        resumed = begin(book) if earlier == "nothing" else book.resume()
        assert earlier == "nothing" or state(resumed) == state(table)
        step(resumed, 500)
        assert book.waits_for_disk
        assert [CAUSES[refuse] in message for message in caplog.messages] == [True]
        disk.mend()
        until(lambda: not book.waits_for_disk)
        assert stored_state(disk.path) == state(resumed)
    assert caplog.text.count("WARNING") == 1


def test_a_full_disk_leaves_no_file_that_the_next_start_takes_for_damage(disk, caplog):
    disk.fill()
    with book_in(disk.path) as book:
        begin(book)
    assert "1 moves and results were never saved" in caplog.text
    disk.mend()
    open_for_show(disk.path).close()
    assert "damaged" not in caplog.text


def test_a_table_that_is_left_and_opened_again_on_a_full_disk_is_the_same_table(disk):
    with book_in(disk.path) as book:
        table = begin(book)
        disk.fill()
        for _ in range(3):
            step(table, 45)
            left, table = table, book.resume()
            assert state(table) == state(left)
        with pytest.raises(SetupError, match="No space left"):
            book.export(table)
        disk.mend()
        assert len(Path(book.export(table)).with_suffix(".jsonl").read_text().splitlines()) == len(
            table.sheet
        )
    assert stored_state(disk.path) == state(table)


def test_writes_past_the_limit_are_lost_with_a_warning(disk, caplog, monkeypatch):
    monkeypatch.setattr(database_module, "BACKLOG", 10)
    disk.fill()
    with book_in(disk.path) as book:
        step(begin(book), 14)
        disk.mend()
    assert caplog.text.count("are being lost") == 1
    assert "5 moves and results were never saved" in caplog.text


def test_a_protected_file_is_read_and_written_once_it_may_be(tmp_path, caplog):
    with book_in(tmp_path) as book:
        step(begin(book), 10)
    (tmp_path / FILE).chmod(0o444)
    with bound_by_permissions(), book_in(tmp_path) as book:
        step(table := book.resume(), 10)
        assert "cannot be saved: Permission denied" in caplog.text
        (tmp_path / FILE).chmod(0o644)
    assert stored_state(tmp_path) == state(table)


@BOTH
def test_an_export_needs_no_room_and_no_right_to_write(disk, capsys, refuse):
    with book_in(disk.path) as book:
        step(table := begin(book), 100)
    getattr(disk, refuse)()
    assert main(["schafkopf", "export", f"--data={disk.path}"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == len(table.sheet) > 0


@BOTH
def test_the_show_starts_with_its_server_and_names_the_cause(disk, capsys, refuse):
    getattr(disk, refuse)()
    listen = f"--set=web.listen=127.0.0.1:{free_port(socket.SOCK_STREAM)}"
    assert main(["--headless", "--fast", "--seconds=0.1", listen, f"--data={disk.path}"]) == 0
    said = capsys.readouterr().err
    assert f"Nothing can be saved for now: {CAUSES[refuse]}" in said
    assert f"online.db cannot be saved: {CAUSES[refuse]}" in said


def test_the_table_menu_says_saved_only_when_it_is(disk):
    with book_in(disk.path) as book:
        begin(book)
        show = ScriptedShow("schafkopf", parts=[book])
        disk.fill()
        step(book.resume())
        show.press("escape")
        assert "not taking the cards" in show.stack.top.news()[1]
        disk.mend()
        until(lambda: "Every card is saved" in show.stack.top.news()[1])


@BOTH
def test_a_burner_taken_out_of_service_is_saved_once_it_can_be(disk, refuse):
    (file := SettingsFile(disk.path / "settings.toml")).path.write_text("# mine\n")
    getattr(disk, refuse)()
    with closing(SettingsSaver(file)) as saver:
        show = ScriptedShow(None)
        show.services.save, screen = saver.save, SettingsScene(show.services, GAMES, "Display")
        show.services.remember({("safety", "out_of_service"): ["left/3"]})
        screen.apply()
        assert ("could not be saved" in screen.message, file.path.read_text()) == (True, "# mine\n")
        disk.mend()
        assert list(map(str, until(lambda: file.load(KEY_GROUPS, model=SETTINGS).safety.out_of_service))) == [
            "left/3"
        ]
        screen.apply()
        assert screen.message == "Everything is in force, and saved."


def test_a_setting_that_was_never_saved_is_named_at_the_end(disk, caplog):
    disk.fill()
    saver = SettingsSaver(SettingsFile(disk.path / "settings.toml", required=False))
    with closing(saver), pytest.raises(SetupError):
        saver.save({("safety", "out_of_service"): ["left/3"]})
    assert "next start: safety.out_of_service = ['left/3']" in caplog.text


def test_a_replay_is_whole_once_there_is_room(disk, tmp_path, caplog):
    def play(folder, meanwhile):
        with closing(ReplayStore(folder)) as shelf:
            show = ScriptedShow("street-fire", demo=True, recorder=shelf)
            show.wait(15)
            meanwhile()
            show.wait(3)
            show.show.close()
        return read_recording(next((folder / "replays").iterdir()), replay_commands(Games(GAMES)))

    def make_room():
        until(lambda: "Replays cannot be saved" in caplog.text)
        disk.mend()

    disk.fill()
    assert play(disk.path, make_room) == play(tmp_path, lambda: None)


def test_events_log_lines_and_error_reports_wait_for_room(disk, caplog):
    disk.fill(leave=4096)
    with (
        background_log(disk.path / "funfair.log"),
        closing(EventLog(str(disk.path / "events"))) as events,
        closing(CrashReports(disk.path)) as reports,
    ):
        for tick in range(200):
            events.publish(tick, JAB)
        until(lambda: "Events cannot be written: No space left" in caplog.text)
        logging.getLogger().info("The first line")
        assert reports.write(ValueError("no such card"), []) is None
        disk.mend()
        until(lambda: (disk.path / "events").read_text().count("\n") == 200)
        until(lambda: "The first line" in (disk.path / "funfair.log").read_text())
        assert "no such card" in until(lambda: [*disk.path.glob("reports/error-*")])[0].read_text()
    assert [json.loads(line)["tick"] for line in (disk.path / "events").read_text().splitlines()] == [
        *range(200)
    ]
    assert (disk.path / "funfair.log").read_text().count("The first line") == 1


def test_the_log_rolls_over(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.store.data_folder.LOG_BYTES", 100)
    with background_log(tmp_path / "funfair.log"):
        for _ in range(8):
            logging.getLogger().info("x" * 100)
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"funfair.log.{n}" for n in range(1, 5)]


def test_a_write_that_fails_leaves_the_earlier_files_and_no_new_one(disk):
    (earlier := disk.path / "model.npz").write_text("earlier")
    disk.fill(leave=8192)
    with pytest.raises(SetupError, match=r"big could not be written: No space left"):
        write_files({earlier: "later", disk.path / "big": bytes(50_000)})
    with pytest.raises(SetupError, match=r"--out cannot write .*No space left"):
        write_output("--out", earlier, bytes(50_000))
    assert ({path.name for path in disk.path.iterdir()}, earlier.read_text()) == (
        {"filler", "model.npz"},
        "earlier",
    )


def test_a_calibration_waits_for_the_disk_and_knows_it(disk):
    disk.fill()
    with closing(SqlCalibrationStore(lambda: open_for_show(disk.path))) as book:
        book.keep("Crane", {"left_jab": [load_model().motions["left_jab"]]})
        assert book.waits_for_disk
        disk.mend()
        until(lambda: not book.waits_for_disk)
    with closing(SqlCalibrationStore(lambda: Database(disk.path / FILE))) as book:
        assert list(book.of("Crane")) == ["left_jab"]
