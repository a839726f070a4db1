import ast
import inspect
import re
import subprocess
import sys

import pytest

from game.old_names import current_name
from game.old_names.table import OLD_NAMES
from scenes.runtime import loop
from tests.peers import ROOT

FOLDERS = "assets", "game", "hardware", "scenes", "tools", "tests"


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}{mark}{alias.name}" for alias in node.names for mark in ".:")


def test_nothing_in_the_project_imports_an_old_name():
    files = [ROOT / "main.py", *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))]
    used = {(path.name, name) for path in files for name in imported_names(path) if name in OLD_NAMES}
    assert len(files) > 300
    assert used == set()


def test_every_old_name_leads_somewhere():
    for old in OLD_NAMES:
        module, _, path = re.sub(r"\(.*", "", old).partition(":")
        found = __import__(module, fromlist=["*"])
        for part in filter(None, path.split(".")):
            found = getattr(found, part)


def test_every_new_keyword_is_one_that_its_callable_takes():
    for old, new in OLD_NAMES.items():
        if old.endswith("=)"):
            module, path = current_name(old.partition("(")[0])
            source = inspect.getsource(__import__(module, fromlist=["*"]))
            assert re.search(rf"\b{new}\b", source), f"{old} leads to {module}:{path}"


def test_a_program_written_against_the_released_names_still_runs():
    module = __import__("tools.rehearsal", fromlist=["*"])
    show = module.Rehearsal("schafkopf", "schafkopf.preset=pub")
    launcher = __import__("scenes.launcher", fromlist=["*"]).Launcher
    show.stage.push(launcher(venue=show.venue, games=__import__("scenes.games", fromlist=["*"]).GAMES))
    show.wait(0.1)
    assert (show.scene, show.stage.top.venue) == ("launcher", show.services)
    assert show.venue.score_book.resume() is None
    show.venue.workshop = system = object()
    assert show.services.system is system


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        exec("from hardware.rig.talk import Nothing")


def test_patching_a_moved_module_reaches_todays_and_is_undone():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("scenes.loop.MAX_CATCH_UP", 99)
        assert loop.MAX_CATCH_UP == 99
    assert loop.MAX_CATCH_UP < 99


def test_a_moved_module_still_runs_as_a_program():
    usage = subprocess.check_output([sys.executable, "-m", "tools.firmware", "--help"], cwd=ROOT, text=True)
    assert "Builds the .hex files" in usage
