"""Times `nimd grade` on a class of right programs in each language, and prints a table.

    speed.py NIMD [STUDENTS] [LANGUAGE...]

The class has 100 students unless a number is given. Run it on a quiet Linux machine.
"""

import ctypes
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
# This assignment has random games, so it is slower to grade than chips or squares.
COINS = HERE.parents[1] / "config/assignments/perfect-computer.toml"
CLASSES = {
    "chips": ("Python", "chips", HERE / "chips/handout.py"),
    "python": ("Python", COINS, HERE / "perfect-computer/handout.py"),
    "c": ("C", COINS, HERE / "speed/coins.c"),
    "cpp": ("C++", COINS, HERE / "speed/coins.cpp"),
    "java": ("Java", COINS, HERE / "speed/Coins.java"),
}


def adopt_orphans() -> None:
    """A process that nimd ends and does not wait for must still be counted."""
    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1)


def processor_seconds() -> float:
    """Waits for every descendant, and returns the time that they have all used."""
    try:
        while True:
            os.wait()
    except ChildProcessError:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime


def time_class(nimd: str, assignment: object, program: Path, students: int) -> tuple:
    """Returns the seconds by the clock, and those of processor time."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            shutil.copy(program, Path(folder, f"student{number}{program.suffix}"))
        command = [nimd, "grade", str(assignment), folder, "--format", "json"]
        used_before = processor_seconds()
        started = time.monotonic()
        rows = json.loads(subprocess.check_output(command))
        elapsed = time.monotonic() - started
    assert [row["status"] for row in rows] == ["passed"] * students, rows
    return elapsed, processor_seconds() - used_before


def main(nimd: str, students: str = "100", *names: str) -> None:
    adopt_orphans()
    print(f"| language | assignment | one program | a class of {students} | its processor time |")
    print("|---|---|---|---|---|")
    for name in names or CLASSES:
        language, assignment, program = CLASSES[name]
        alone, _ = time_class(nimd, assignment, program, 1)
        elapsed, used = time_class(nimd, assignment, program, int(students))
        times = " | ".join(f"{seconds:.1f} s" for seconds in (alone, elapsed, used))
        print(f"| {language} | {Path(assignment).stem} | {times} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
