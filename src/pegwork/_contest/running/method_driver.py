"""A script that runs a lone class `Solution` as LeetCode does: `method_driver.py FILE METHOD`.

The usual modules are imported already, recursion may go deep, and what the class prints is ignored.
"""

import os
import sys
import threading
from importlib import import_module

_MODULES = ("math", "bisect", "heapq", "itertools", "functools", "collections", "typing")
_DEPTH = 50_000
_STACK_BYTES = 200 << 20


def _call(path: str, method: str) -> None:
    names: dict[str, object] = {"sys": sys}
    for module in map(import_module, _MODULES):
        names[module.__name__] = module
        names.update((name, getattr(module, name)) for name in dir(module) if name[0] != "_")
    del names["pow"]  # the one from math would hide the built-in, and takes no modulus
    solution = type(sys)("solution")
    sys.modules["solution"] = solution
    vars(solution).update(names)
    stdout, sys.stdout = sys.stdout, sys.stderr
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(solution))
    print(getattr(solution.Solution(), method)(int(input())), file=stdout)


def _fail(failure: threading.ExceptHookArgs) -> None:
    import traceback

    # The innermost frames say enough, and a deep recursion has tens of thousands.
    traceback.print_exception(failure.exc_value, limit=-3)
    sys.stderr.flush()
    os._exit(1)


if __name__ == "__main__":
    sys.setrecursionlimit(_DEPTH)
    threading.stack_size(_STACK_BYTES)
    threading.excepthook = _fail
    threading.Thread(target=_call, args=sys.argv[1:]).start()
