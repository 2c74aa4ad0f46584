"""Times `nimd grade` on 120 programs beside starting Python once for each case: speed.py NIMD GAME.

It measures processor time, which other work on the machine hardly changes. The two take turns.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS, TURNS = 120, 6


def seconds_used() -> float:
    """By every process that this one has waited for, and by those that they waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def adopt_orphans() -> None:
    """A process that nimd ends and does not wait for must still be counted. Linux only."""
    import ctypes

    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1)


def wait_for_all() -> None:
    try:
        while True:
            os.wait()
    except ChildProcessError:
        pass


def main(nimd: str, game: str = "chips") -> None:
    adopt_orphans()
    # The interpreter itself, as nimd finds it: the name on the path may be a slow script.
    ask = ["python3", "-I", "-c", "import sys; print(sys.executable)"]
    bare = [subprocess.check_output(ask, text=True).strip(), "-I", "-c", "pass"]
    styles = sorted((Path(__file__).parent / game).glob("*.py"))
    grading = starting = cases = 0
    for turn in range(TURNS):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(turn, PROGRAMS, TURNS):
                shutil.copy(styles[number % len(styles)], f"{folder}/{number}.py")
            before = seconds_used()
            report = subprocess.check_output([nimd, "grade", game, folder, "--format", "json"])
            wait_for_all()
            grading += seconds_used() - before
        count = sum(program["logic_total"] for program in json.loads(report))
        before = seconds_used()
        for _ in range(count):
            subprocess.check_call(bare)
        starting += seconds_used() - before
        cases += count
    print(f"{PROGRAMS} programs, {cases} cases, in processor time")
    print(f"grading {grading:.1f} s, starting Python {starting:.1f} s: {grading / starting:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
