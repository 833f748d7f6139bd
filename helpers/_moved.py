"""The names under which earlier releases knew some modules. Pickles and programs still use them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVED = {
    "dual": "svm.solver.certified",
    "stumps": "boosting",
    **{m: f"svm.solver.{m}" for m in ("active_set", "decimals", "geometry", "scores", "starts")},
    "demos.frame": "demos.kit.frame",
}


class Redirect:
    """An import hook, so that nothing is loaded until an old name is asked for."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        is_old = name.startswith("helpers.") and name.removeprefix("helpers.") in MOVED
        return ModuleSpec(name, self) if is_old else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new_name = MOVED[module.__name__.removeprefix("helpers.")]
        sys.modules[module.__name__] = import_module(f"helpers.{new_name}")


sys.meta_path.append(Redirect())
