"""Builds the boards' `.hex` files from their MakeCode sources.

    python -m tools.infection.firmware [FOLDER]

FOLDER already holds the compiler, as `npm install pxt-microbit` leaves it. Without one, the compiler is
installed into the user's cache, which needs the internet once.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from game.errors import SetupError
from hardware.infection.flash import FIRMWARE, PROGRAMS

TARGET, VERSION = "pxt-microbit", "9.1.1"
MANIFEST = "built.json"
# The compiler carries a ready-built runtime for this set. Any other is built by a service on the internet.
LIBRARIES = ("core", "radio", "microphone")
RUN_COMPILER = """
const [target, command] = process.argv.slice(1);
require(require.resolve("pxt-core/built/pxt.js", { paths: [target] })).mainCli(target, [command]);
"""


def fingerprint(file: Path) -> str:
    """The same whichever line ends Git checked the file out with."""
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def fingerprints(folder: Path, program: str) -> dict[str, str]:
    return {name: fingerprint(folder / name) for name in (f"{program}.ts", f"{program}.hex")}


def stale(folder: Path = FIRMWARE) -> list[str]:
    """The programs whose source or hex has changed since they were built."""
    built = json.loads((folder / MANIFEST).read_bytes())["sha256"]
    return [each for each in PROGRAMS if not fingerprints(folder, each).items() <= built.items()]


def run(program: str, arguments: list[str], folder: Path, failure: str) -> str:
    if not (path := shutil.which(program)):
        raise SetupError(f"Building the firmware needs Node.js with npm, and {program} is not installed.")
    done = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    output = (done.stdout + done.stderr).strip()
    if done.returncode:
        raise SetupError(f"{failure}\n{output}")
    return output


def find_compiler(folder: Path) -> Path:
    for target in (folder / "node_modules" / TARGET, folder / TARGET, folder):
        if (target / "pxtarget.json").is_file():
            version = json.loads((target / "package.json").read_bytes())["version"]
            if version != VERSION:
                raise SetupError(f"{target} is {TARGET} {version}, and the firmware needs {VERSION}.")
            return target.resolve()
    raise SetupError(f"There is no {TARGET} in {folder}. Name no folder, and it will be installed.")


def install_compiler() -> Path:
    folder = user_cache_path("funfair") / f"{TARGET}-{VERSION}"
    ready = folder / "ready"  # an install that was cut short looks whole from outside
    if not ready.exists():
        print(f"Installing {TARGET} {VERSION} into {folder}. This takes a minute, once.", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_text("{}")  # or npm would install into a project further up
        arguments = ["install", "--ignore-scripts", "--no-audit", "--save-exact", f"{TARGET}@{VERSION}"]
        run("npm", arguments, folder, f"{TARGET} could not be installed. The first build needs the internet.")
        ready.touch()
    return find_compiler(folder)


def compile_source(source: Path, compiler: Path) -> bytes:
    failure = f"{source} does not compile. The compiler calls it main.ts:"
    with tempfile.TemporaryDirectory() as temporary:
        project = Path(temporary)
        (project / "main.ts").write_bytes(source.read_bytes().replace(b"\r\n", b"\n"))
        description = {
            "name": f"funfair-{source.stem}",
            "dependencies": dict.fromkeys(LIBRARIES, "*"),
            "files": ["main.ts"],
            "preferredEditor": "tsprj",
        }
        (project / "pxt.json").write_text(json.dumps(description))
        for command in ("install", "build"):
            output = run("node", ["-e", RUN_COMPILER, str(compiler), command], project, failure)
        if not (built := project / "built" / "binary.hex").is_file():
            raise SetupError(f"{failure}\n{output}")
        return built.read_bytes().replace(b"\r\n", b"\n")


def build(compiler: Path, folder: Path = FIRMWARE) -> list[Path]:
    """Writes nothing unless every program compiles."""
    images = {folder / f"{each}.hex": compile_source(folder / f"{each}.ts", compiler) for each in PROGRAMS}
    for path, image in images.items():
        path.write_bytes(image)
    hashes = {name: digest for each in PROGRAMS for name, digest in fingerprints(folder, each).items()}
    manifest = {"compiler": f"{TARGET} {VERSION}", "sha256": hashes}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", newline="\n")
    return list(images)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description="Builds the .hex files.")
    parser.add_argument("folder", nargs="?", type=Path, help=f"where {TARGET} {VERSION} is already installed")
    folder = parser.parse_args(arguments).folder
    try:
        for path in build(find_compiler(folder) if folder else install_compiler()):
            print(path)
    except (SetupError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
