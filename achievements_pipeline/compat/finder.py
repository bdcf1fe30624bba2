"""An import hook that serves the table. It makes up a module that is gone, and completes one that stayed."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from achievements_pipeline.compat.table import MOVED

_ROOT = "achievements_pipeline."
_before_set: dict[tuple[str, str], list[tuple[ModuleType, str, Any]]] = {}


def _home_of(module: str, name: str) -> tuple[ModuleType, list[str]] | None:
    """Return the module that holds a released name now, and the way to the name within it."""
    old = module.removeprefix(_ROOT)
    if renamed := MOVED.get(f"{old}:{name}"):
        home, *way = renamed.split(":")
        return import_module(_ROOT + home), way
    homes = () if name.startswith("__") else (import_module(_ROOT + home) for home in MOVED[old].split())
    return next(((home, [name]) for home in homes if name in vars(home)), None)


class _ReleasedModule(ModuleType):
    """Finds elsewhere the names that it lacks."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":  # for `import *`
            return [each for each in dir(self) if not each.startswith("_")]
        if not (found := _home_of(self.__name__, name)):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        home, (attribute, *key) = found
        return getattr(home, attribute)[key[0]] if key else getattr(home, attribute)

    def __setattr__(self, name: str, value: Any) -> None:
        """Pass on a value that a program sets, such as a limit or a patch, to the code that reads it."""
        is_own = name in vars(self) or isinstance(value, ModuleType)
        found = None if is_own else _home_of(self.__name__, name)
        if found and len(found[1]) == 1:
            home, [attribute] = found
            earlier = _before_set.setdefault((self.__name__, name), [])
            earlier.append((home, attribute, getattr(home, attribute)))
            setattr(home, attribute, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        """Put back what the name was before it was set, which is what `mock.patch` means by deleting it."""
        if earlier := _before_set.get((self.__name__, name)):
            home, attribute, value = earlier.pop()
            setattr(home, attribute, value)
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        old = self.__name__.removeprefix(_ROOT)
        moved = (name for home in MOVED[old].split() for name in vars(import_module(_ROOT + home)))
        renamed = (key.partition(":")[2] for key in MOVED if key.startswith(f"{old}:"))
        return sorted({*vars(self), *(name for name in moved if not name.startswith("__")), *renamed})


class _Loader:
    def __init__(self, real: Any = None) -> None:
        self._real = real

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave that to Python."""

    def exec_module(self, module: ModuleType) -> None:
        if self._real and module.__spec__:
            module.__spec__.loader = module.__loader__ = self._real
            self._real.exec_module(module)
        module.__class__ = _ReleasedModule


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_ROOT) or name.removeprefix(_ROOT) not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]  # importlib.abc is slow to import
        return spec


def serve_old_paths() -> None:
    """Install the hook."""
    sys.meta_path.insert(0, _Finder())
