"""Runs a Python program as __main__, with its sleeps skipped.

The arguments are "graded" or "plain", the program, and the program's own. When graded, it prints
ASKING before each read and, where it can fork, plays many games for one start of the interpreter.
"""

import atexit
import io
import os
import sys
import time

ASKING, END = b"\x05", b"\x04"
# Slow to load, and the same in every game.
SHARED_MODULES = {"asyncio", "dataclasses", "doctest", "random", "re", "typing", "unittest"}


class Keyboard(io.RawIOBase):
    # Given 0 as the number of this file, input() would read for itself.
    number = os.dup(0)

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def readinto(self, buffer: memoryview) -> int:
        sys.__stdout__.flush()
        sys.__stderr__.flush()
        os.write(1, ASKING)
        typed = os.read(0, len(buffer))
        if typed.startswith(END):
            os._exit(0)
        buffer[: len(typed)] = typed
        return len(typed)


def load(path: str) -> object:
    with open(path, "rb") as file:
        source = file.read()
    # Notepad's "Unicode" is no fault in the game.
    if source[:2] in (b"\xff\xfe", b"\xfe\xff"):
        source = source.decode("utf-16").encode()
    code = compile(source, path, "exec")
    for name in SHARED_MODULES.intersection(code.co_names):
        __import__(name)
    # Last, so that one student's random.py is not every student's.
    sys.path.append(os.path.dirname(path))
    return code


def skip_sleeps() -> None:
    # Multiplying keeps the error for what is not a number.
    time.sleep = lambda seconds, sleep=time.sleep: sleep(seconds * 0)
    asyncio = sys.modules.get("asyncio")
    if asyncio:
        asyncio.sleep = lambda delay, result=None, sleep=asyncio.sleep: sleep(delay * 0, result)


def fork_for_each_game() -> None:
    """Returns in each child. The parent prints its status between two ENDs, and awaits a line."""
    import gc
    import signal

    # The collector would otherwise touch, and so copy, all of the parent's memory.
    gc.freeze()
    home, games = os.getcwd(), 0
    while os.fork():
        status = os.wait()[1]
        usual = signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(0, signal.SIGTERM)
        signal.signal(signal.SIGTERM, usual)
        os.write(1, END + b"%d" % status + END)
        if not os.read(0, 4096):
            os._exit(0)
        games += 1
    folder = os.path.join(home, f"game{games}")
    os.mkdir(folder)
    os.chdir(folder)
    os.environ.update(HOME=folder, PWD=folder, TEMP=folder, TMPDIR=folder)


def leave_quickly() -> None:
    """Taking the interpreter apart costs more than a game, and the folder is thrown away."""
    if has_succeeded:
        sys.stdout.flush()
        os._exit(0)


has_succeeded = False
is_graded = sys.argv[1] == "graded"
del sys.argv[:2]
code = load(sys.argv[0])
skip_sleeps()
if is_graded:
    atexit.register(leave_quickly)
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    if hasattr(os, "fork"):
        fork_for_each_game()

launcher = sys.modules["__main__"]
program = sys.modules["__main__"] = type(sys)("__main__")
program.__file__ = sys.argv[0]
try:
    exec(code, vars(program))
except SystemExit as stop:
    # exit("I win!") is a way to print and stop.
    if not isinstance(stop.code, str):
        raise
    print(stop.code)
has_succeeded = True
