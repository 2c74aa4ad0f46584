"""Times `nimd grade` on 120 programs beside starting Python once for each case: speed.py NIMD.

Both use every core. They take turns, so that a busy machine slows both alike.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAMS, TURNS = 120, 6


def main(nimd: str, game: str = "chips") -> None:
    # The interpreter itself, as nimd finds it: the name on the path may be a slow script.
    ask = ["python3", "-I", "-c", "import sys; print(sys.executable)"]
    bare = [subprocess.check_output(ask, text=True).strip(), "-I", "-c", "pass"]
    styles = sorted((Path(__file__).parent / game).glob("*.py"))
    grading = starting = cases = 0
    for turn in range(TURNS):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(turn, PROGRAMS, TURNS):
                shutil.copy(styles[number // TURNS % len(styles)], f"{folder}/{number}.py")
            began = time.perf_counter()
            report = subprocess.check_output([nimd, "grade", game, folder, "--format", "json"])
            grading += time.perf_counter() - began
        count = sum(program["logic_total"] for program in json.loads(report))
        began = time.perf_counter()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(subprocess.check_call, [bare] * count))
        starting += time.perf_counter() - began
        cases += count
    print(f"{PROGRAMS} programs, {cases} cases, {os.cpu_count()} cores")
    print(f"grading {grading:.1f} s, starting Python {starting:.1f} s: {grading / starting:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
