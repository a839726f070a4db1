"""PyInstaller's recipe for the download. `python3 tools/start.py build` runs it."""

import sys
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.utils.hooks import collect_submodules

from assets import ICON
from tools.download.contents import HERE, PROJECT, ROOT, asset_files, excluded_modules, own_modules

VERSION = PROJECT["version"]
COPYRIGHT = next(line for line in (ROOT / "LICENSE").read_text("utf-8").splitlines() if "Copyright" in line)
# Every Linux desktop has these, and its graphics drivers fail with older ones than its own.
SYSTEM_LIBRARIES = "libstdc++.so", "libgcc_s.so", "libuuid.so"
INFO_PLIST = {
    "CFBundleVersion": VERSION,
    "CFBundleLocalizations": ["en", "de"],
    "LSApplicationCategoryType": "public.app-category.games",
    "LSBackgroundOnly": False,
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": COPYRIGHT,
    "NSPrincipalClass": "NSApplication",
    "NSBluetoothAlwaysUsageDescription": "For wireless gamepads. / Für kabellose Gamepads.",
    "NSLocalNetworkUsageDescription": "For phones, lights and the rig. / Für Handys, Licht und die Anlage.",
}


def draw_icon(suffix):
    """Pillow adds the smaller sizes."""
    picture = pygame.image.load_sized_svg(ICON, (1024, 1024))
    path = Path(workpath, f"funfair.{suffix}")
    Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA")).save(path)
    return str(path)


def windows_version(name):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "FileDescription": "Funfair",  # the name that the firewall asks about
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Funfair",
        "ProductVersion": VERSION,
    }
    english, unicode = 0x0409, 1200
    table = info.StringTable(f"{english:04X}{unicode:04X}", [info.StringStruct(*each) for each in texts.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [english, unicode])])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)


found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*own_modules(), *collect_submodules("serial.urlhandler")],  # pyserial imports them by name
    datas=[(str(path), str(path.parent.relative_to(ROOT))) for path in asset_files()],
    excludes=excluded_modules(),
    module_collection_mode={"game.schafkopf.search": "py"},  # numba's cache goes by the source files
)
libraries = [each for each in found.binaries if not each[0].startswith(SYSTEM_LIBRARIES)]
modules = PYZ(found.pure)


def program(name, **options):
    utf8 = [("X utf8", None, "OPTION")]  # a frozen Python ignores PYTHONUTF8
    return EXE(modules, found.scripts, utf8, name=name, exclude_binaries=True, **options)


if sys.platform == "win32":
    programs = [
        program(name, console=console, icon=draw_icon("ico"), version=windows_version(name))
        for name, console in (("Funfair", False), ("funfair-console", True))
    ]
else:
    programs = [program("funfair", console=sys.platform != "darwin")]

folder = COLLECT(*programs, libraries, found.datas, name="Funfair")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Funfair.app",
        icon=draw_icon("icns"),
        bundle_identifier="org.funfair.Funfair",
        version=VERSION,
        info_plist=INFO_PLIST,
    )
