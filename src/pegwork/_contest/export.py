"""A problem's cases as files for other tools."""

import os

from pegwork._contest.catalogue import known_id, load, suite
from pegwork._core.errors import InputError
from pegwork._core.files import FilePath, whole_file
from pegwork._core.text import quoted


def write_cases(problem_id: str, folder: FilePath) -> list[str]:
    """Write `ID-001.in`, `ID-001.out` and so on, and return their paths without the ending."""
    problem = load(problem_id)
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        name = quoted(os.fspath(folder), 200)
        raise InputError(f"cannot make the folder {name}: {error.strerror}") from None
    stems = []
    for number, case in enumerate(suite(problem), 1):
        stem = os.path.join(folder, f"{known_id(problem_id)}-{number:03}")
        # The output goes first, so that an interruption leaves no input without one.
        with whole_file(f"{stem}.out") as file:
            file.writelines(problem.stream(case))
        with whole_file(f"{stem}.in") as file:
            file.write(problem.spell(case).encode())
        stems.append(stem)
    return stems
