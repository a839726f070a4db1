"""Keeps released Python names working after they have been renamed or moved. `table.py` lists them.

An import hook serves a module that is gone, and adds the old names to a module as it is loaded.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial, reduce, update_wrapper
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

from game.old_names.table import OLD_NAMES


def current_name(old: str) -> tuple[str, str]:
    """The module that holds an old `module:Name.member` today, and its dotted path there."""
    module, _, path = old.partition(":")
    name, dot, member = path.partition(".")
    module, _, name = OLD_NAMES.get(f"{module}:{name}", f"{OLD_NAMES.get(module, module)}:{name}").partition(
        ":"
    )
    return module, name + dot + member


def _follow(start: object, path: str) -> Any:
    return reduce(getattr, filter(None, path.split(".")), start)


def _load(target: str) -> Any:
    module, _, path = target.partition(":")
    return _follow(import_module(module), path)


def _old_member(module: str, name: str) -> Any:
    if f"{module}:{name}" in OLD_NAMES or (module in OLD_NAMES and not name.startswith("__")):
        return _load(":".join(current_name(f"{module}:{name}")))
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _MovedModule(ModuleType):
    """Reads and writes go to today's modules. Deleting a name undoes the writes, as patching tools expect."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__originals__: dict[str, object] = {}

    def __getattr__(self, name: str) -> Any:
        return _old_member(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__") or f"{self.__name__}.{name}" in sys.modules:
            super().__setattr__(name, value)
        else:
            module, new = current_name(f"{self.__name__}:{name}")
            self.__originals__.setdefault(name, getattr(self, name))
            setattr(import_module(module), new, value)

    def __delattr__(self, name: str) -> None:
        setattr(self, name, self.__originals__[name])


class _MovedAttribute:
    """Stands for a dotted path on the same object, or for a method or property in another module."""

    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" in self._target:
            return _load(self._target).__get__(instance, owner)
        return getattr(owner, self._target, self) if instance is None else _follow(instance, self._target)

    def __set__(self, instance: object, value: object) -> None:
        if ":" in self._target:
            _load(self._target).__set__(instance, value)
        else:
            path, _, name = self._target.rpartition(".")
            setattr(_follow(instance, path), name, value)


def _add_attribute(path: str, target: str, module: ModuleType) -> None:
    owner, _, name = path.rpartition(".")
    setattr(_follow(module, owner), name, _MovedAttribute(target))


def _add_keyword(path: str, old: str, new: str, module: ModuleType) -> None:
    if isinstance(found := _follow(module, path), type):
        path += ".__new__" if issubclass(found, tuple) else ".__init__"
    function = _follow(module, path)

    def call(*arguments: object, **keywords: object) -> object:
        if old in keywords:
            keywords[new] = keywords.pop(old)
        return function(*arguments, **keywords)

    del update_wrapper(call, function).__wrapped__  # or `inspect` would know only the new keyword
    owner, _, name = path.rpartition(".")
    setattr(_follow(module, owner), name, call)


def _add_members(module: ModuleType) -> None:
    vars(module).setdefault("__getattr__", partial(_old_member, module.__name__))


def _additions() -> dict[str, list[Callable[[ModuleType], None]]]:
    """By the module that they are made to."""
    additions = defaultdict[str, list[Callable[[ModuleType], None]]](list)
    for old, target in OLD_NAMES.items():
        name, _, keyword = old.removesuffix("=)").partition("(")
        module, path = current_name(name)
        if keyword:
            additions[module].append(partial(_add_keyword, path, keyword, target))
        elif "." in name.partition(":")[2]:
            additions[module].append(partial(_add_attribute, path, target))
        elif ":" in name:
            additions[name.partition(":")[0]].append(_add_members)
    return additions


class _Importer(Loader):
    def __init__(self) -> None:
        self.additions = _additions()

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in OLD_NAMES:
            return ModuleSpec(name, self, is_package=any(old.startswith(f"{name}.") for old in OLD_NAMES))
        if name in self.additions and (spec := PathFinder.find_spec(name, path)):
            loader: Any = spec.loader
            loader.exec_module = partial(self._run_and_add, loader.exec_module)
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _MovedModule(spec.name)

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        program = f"import runpy; runpy.run_module({OLD_NAMES[name]!r}, run_name='__main__', alter_sys=True)"
        return compile(program, name, "exec")

    def exec_module(self, module: ModuleType) -> None:
        pass

    def _run_and_add(self, run: Callable[[ModuleType], None], module: ModuleType) -> None:
        run(module)
        for add in self.additions[module.__name__]:
            add(module)


def install() -> None:
    sys.meta_path.insert(0, importer := _Importer())
    # A module that imports `game` before the hook exists is still being loaded, so it gets only its names.
    for name in importer.additions.keys() & sys.modules.keys():
        if _add_members in importer.additions[name] and name != "game":
            _add_members(sys.modules[name])
