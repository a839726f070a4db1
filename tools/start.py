"""Plays or tests Funfair from a checkout, in an environment that it makes for itself.

    python3 tools/start.py [FLAGS]         the same as `funfair [FLAGS]`
    python3 tools/start.py test [FLAGS]    `pytest [FLAGS]`, on two cores
    python3 tools/start.py lint            ruff, mypy, import-linter, and oxlint for the JavaScript

Only the first run needs the internet. This file uses nothing but the standard library.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
ON_TWO_CORES = ("--numprocesses=2", "--dist=loadfile")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
NODE_PROGRAMS = ROOT / ".ci" / "node_modules" / ".bin"
# An editable install follows the checkout, apart from these.
INSTALLED_FILES = ROOT / "pyproject.toml", *sorted((ROOT / "tools" / "installed").glob("*.p*"))


def prepare(extras: str) -> None:
    """Installs again only when one of `INSTALLED_FILES` has changed, or the checkout has moved."""
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, INSTALLED_FILES)) + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"ready{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        advice = "Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv"
        must([sys.executable, "-m", "venv", "--clear", str(VENV)], advice)
    advice = "The packages could not be installed. The first run needs the internet."
    must([*pip, "install", "--quiet", "--editable", f".{extras}"], advice)
    # Whatever was set up for tests can also play, later and offline.
    for ready in {stamp, VENV / "ready"}:
        ready.write_text(digest)


def must(command: list[str], advice: str) -> None:
    # Standard output stays clean for `--events -`.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(advice)


def lint_javascript() -> int:
    if oxlint := shutil.which("oxlint", path=NODE_PROGRAMS):
        return subprocess.call([oxlint, "assets", "tests"], cwd=ROOT)
    advice = "With Node.js 20.19 or later, run: npm install --prefix .ci --no-package-lock"
    print(f"The JavaScript was not linted, because oxlint is missing. {advice}", file=sys.stderr)
    return 1


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Funfair needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        prepare("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *ON_TWO_CORES, *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["lint"]:
        prepare("[lint]")
        statuses = [subprocess.call([PROGRAMS / tool, *flags], cwd=ROOT) for tool, *flags in LINTERS]
        return max(*statuses, lint_javascript())
    prepare("")
    command = [str(PYTHON), str(ROOT / "main.py"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the show itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
