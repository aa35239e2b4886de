"""Makes the released paths and names in `common.moved` importable. No module has to import upwards for that."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from common.moved import MODULES, NAMES


def keep_importable() -> None:
    """Each package that has moved or renamed anything calls this as it is imported."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Alias())
        if name in NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        if name in _EMPTIED_PACKAGES:
            return PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        return None


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """The old path is the very same module, so that patching either one patches both."""
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_by_old_name, module.__name__)


def _by_old_name(module: str, name: str) -> Any:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new_name = NAMES[module][name].rpartition(".")
    return getattr(import_module(home or module), new_name)


_EMPTIED_PACKAGES = {old.rpartition(".")[0] for old in MODULES if old.count(".") > 1}
_FINDER = _Finder()
