"""A player's version, which has to change whenever its play may: stored results are keyed by it.

It is a hash of all that can be reached from the class: code, the values that the code names or
closes over, and the user's own modules. A library counts by its name and its release.
"""

import functools
import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path
from types import CellType, CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from ._modules import imported_by, is_users, release_of
from ._player import Player


class Version(NamedTuple):
    digest: str
    unknown: str = ""
    """Why it may miss a change, if it may."""


def version_in_memory(player: type[Player]) -> Version:
    """Return the version of a class in a process that may have outlived edits to its files."""
    walk = _Walk(from_disk=False)
    walk.add_player(player)
    return walk.version(player)


def version_on_disk(player: type[Player]) -> Version:
    """Return the version of a class in a program that has just started. Any release of Python gives the same."""
    walk = _Walk(from_disk=True)
    walk.add_player(player)
    for module in list(sys.modules.values()):
        if isinstance(module, ModuleType) and is_users(vars(module)):
            walk.add_file(vars(module).get("__file__"))
    if walk.is_plain and len(walk.files) == 1 and not (walk.unknown or player.version):
        # Folders from release 0.1.0 know it by this.
        return Version(next(iter(walk.files))[:12])
    return walk.version(player)


# Code that uses one of these names may take something in as it plays.
_READERS = {"open", "eval", "exec", "globals", "__import__", "import_module", "run_path", "environ", "getenv", "argv"}
_READERS |= {"load", "loadtxt", "genfromtxt", "fromfile", "memmap", "loadmat", "urlopen", "check_output"}
_ATOMS = (type(None), type(...), type(NotImplemented), bool, int, float, complex, str, range)
_MOST_VALUES = 1_000_000


class _Walk:
    def __init__(self, *, from_disk: bool) -> None:
        self.unknown = ""
        # The hashes of the files that were met.
        self.files: set[str] = set()
        # Whether nothing was met but a class's methods, and libraries.
        self.is_plain = True
        self._from_disk = from_disk
        self._hash = hashlib.sha256()
        # By id. Each value is kept, so that its id is not used again.
        self._seen: dict[int, tuple[int, Any]] = {}
        self._values = 0
        self._modules: list[ModuleType] = []
        # Every name and string in the user's code, any of which may be an attribute of those modules.
        self._names: set[str] = set()

    def version(self, player: type[Player]) -> Version:
        self._write(*sorted(self.files))
        digest = f"{player.version} {self._hash.hexdigest()[:24]}".strip()
        if player.version or not self.unknown:
            return Version(digest)
        return Version(digest, f"{self.unknown}. To vouch for it, set the class's version, and change that with it")

    def add_player(self, player: type[Player]) -> None:
        try:
            self._add(player)
            done: set[tuple[int, str]] = set()
            while left := self._attributes_of_modules() - done:
                for index, name in sorted(left):
                    self._write(name)
                    self._add(vars(self._modules[index])[name])
                done |= left
        except Exception as error:
            self.unknown = f"it cannot be inspected ({type(error).__name__}: {error})"

    def _attributes_of_modules(self) -> set[tuple[int, str]]:
        names = {name for name in self._names if not name.startswith("__")}
        return {(index, name) for index, module in enumerate(self._modules) for name in names & vars(module).keys()}

    def add_file(self, path: str | None) -> bool:
        if path is None or not Path(path).is_file():
            return False
        self.files.add(hashlib.sha256(Path(path).read_bytes()).hexdigest())
        return True

    def _write(self, *parts: Any) -> None:
        self._hash.update(repr(parts).encode(errors="backslashreplace"))

    def _add_all(self, values: Iterable[Any]) -> None:
        for value in values:
            self._add(value)
        self._write("end")

    def _add(self, value: Any) -> None:
        self._values += 1
        if self._values > _MOST_VALUES:
            raise OverflowError(f"it reaches over {_MOST_VALUES:,} values")
        if type(value) in _ATOMS:
            self.is_plain = False
            self._write(value)
        elif id(value) in self._seen:
            self._write("again", self._seen[id(value)][0])
        else:
            self._seen[id(value)] = len(self._seen), value
            self._add_new(value)

    def _add_new(self, value: Any) -> None:
        if isinstance(value, ModuleType):
            self._add_module(value)
        elif isinstance(value, type):
            self._add_class(value)
        elif isinstance(value, FunctionType):
            self._add_function(value)
        elif isinstance(value, MethodType):
            self._add_all([value.__func__, value.__self__])
        elif isinstance(value, property):
            self._add_all(part for part in (value.fget, value.fset) if part)
        elif isinstance(value, functools.cached_property):
            self._add(value.func)
        else:
            self.is_plain = False
            self._add(type(value))
            self._add_data(value)

    def _add_module(self, module: ModuleType) -> None:
        self._write(module.__name__)
        if is_users(vars(module)):
            self._modules.append(module)
            self.add_file(vars(module).get("__file__"))
        else:
            self._write(release_of(module.__name__))

    def _add_class(self, cls: type) -> None:
        self._write(cls.__qualname__)
        module = sys.modules.get(cls.__module__)
        if module is not None and not is_users(vars(module)) and "<locals>" not in cls.__qualname__:
            self._write(cls.__module__, release_of(cls.__module__))
            return
        self._add_all(cls.__bases__)
        for name, member in vars(cls).items():
            is_bookkeeping = name == "_abc_impl" or (name.startswith("__") and not isinstance(member, FunctionType))
            if not is_bookkeeping:
                self._write(name)
                self._add(member)

    def _add_function(self, function: FunctionType) -> None:
        code, namespace = function.__code__, function.__globals__
        self._write(function.__qualname__)
        self._add_all(function.__defaults__ or ())
        self._add_all((function.__kwdefaults__ or {}).values())
        for cell in function.__closure__ or ():
            if cell != CellType():  # A variable that is not set yet has an empty cell.
                self._add(cell.cell_contents)
        if not is_users(namespace):
            self._write(namespace.get("__name__"), release_of(str(namespace.get("__name__"))))
            self._note_reader(function.__name__, "it")
            return
        self._add_all(vars(function).values())
        has_source = self._from_disk and self.add_file(code.co_filename)
        self._add_code(code, function, has_source=has_source)

    def _add_code(self, code: CodeType, function: FunctionType, *, has_source: bool) -> None:
        if has_source:
            self._write(code.co_firstlineno)
        else:
            self.is_plain = False
            self._write(code.co_code, code.co_names, code.co_varnames, getattr(code, "co_exceptiontable", None))
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self._add_code(constant, function, has_source=has_source)
            elif not has_source:
                self._add(constant)
        self._names.update(code.co_names, (constant for constant in code.co_consts if isinstance(constant, str)))
        for name in code.co_names:
            self._note_reader(name, function.__qualname__)
            if name in function.__globals__ and not name.startswith("__"):
                self.is_plain &= isinstance(function.__globals__[name], ModuleType)
                self._write(name)
                self._add(function.__globals__[name])
        self._add_all(imported_by(code, function.__globals__.get("__package__")))

    def _note_reader(self, name: str, user: str) -> None:
        if name in _READERS or name.startswith("read_"):
            self.unknown = self.unknown or f"{user} uses {name} as it plays"

    def _add_data(self, value: Any) -> None:
        if type(value) in (bytes, bytearray):
            self._write(hashlib.sha256(value).digest())
        elif type(value) in (list, tuple):
            self._add_all(value)
        elif type(value) in (dict, MappingProxyType):
            self._add_all(part for item in value.items() for part in item)
        elif type(value) in (set, frozenset):
            self._add_all(sorted(value, key=repr))
        elif type(value) is np.ndarray and not value.dtype.hasobject:
            self._write(value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest())
        elif isinstance(value, classmethod) or (callable(value) and hasattr(value, "__wrapped__")):
            self._add(value.__wrapped__)
        elif type(value).__module__ == "torch" and hasattr(value, "detach"):
            # Its pickle holds an address.
            self._add(value.detach().cpu().numpy())
        else:
            self._add_pickled(value)

    def _add_pickled(self, value: Any) -> None:
        try:
            recipe = (np.ufunc.__name__, value.__name__) if isinstance(value, np.ufunc) else value.__reduce_ex__(4)
        except Exception:
            self.unknown = self.unknown or f"it uses a {type(value).__name__}, whose state cannot be read"
            return
        if isinstance(recipe, str):
            self._write(recipe, getattr(value, "__module__", None))
            return
        self._add_all(recipe[:3])
        for items in recipe[3:5]:
            self._add_all(items or ())
