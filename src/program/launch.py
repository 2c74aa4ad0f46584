"""Runs a Python program as python3 would, but with its sleeps skipped.

The arguments are "graded" or "plain", the module path, the program, and the program's own.

When graded, it runs the copy of the program that is in the current folder. It reads a line before
each game, which seeds the random numbers, and prints ASKING before each of the program's reads.
Where it can fork, it plays many games for one start of the interpreter.
"""

import sys

MODULES_AT_START = set(sys.modules)

import atexit
import builtins
import io
import os
import time

ASKING, END = b"\x05", b"\x04"
# These are slow to load, so they are loaded once for all the games.
SHARED_MODULES = {"asyncio", "dataclasses", "doctest", "random", "re", "typing", "unittest"}


class Keyboard(io.RawIOBase):
    # If this file's number were 0, input() would bypass it and read for itself.
    number = os.dup(0)

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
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
    try:
        # UTF-16 with no mark is valid UTF-8, but for its zeros.
        source.replace(b"\0", b"\xff").decode()
    except UnicodeDecodeError as error:
        # compile() overlooks such bytes in a comment, and python3 does not.
        if not any(b"coding:" in line or b"coding=" in line for line in source.splitlines()[:2]):
            message = "the file is not UTF-8, so python3 refuses it. Save it as UTF-8."
            line = source.count(b"\n", 0, error.start) + 1
            raise SyntaxError(message, (path, line, None, None)) from None
    return compile(source, path, "exec")


def set_up_imports(code: object, own_folders: list, module_path: list) -> None:
    sys.path[:] = module_path
    for name in SHARED_MODULES.intersection(code.co_names):
        __import__(name)
    # A module beside the program, such as its own code.py, comes before Python's of that name.
    early = set(sys.modules) - MODULES_AT_START - set(sys.builtin_module_names)
    own = {os.path.splitext(name)[0] for name in os.listdir(own_folders[-1])}
    if early & own:
        for name in early:
            del sys.modules[name]
    sys.path[:0] = own_folders


def skip_sleeps() -> None:
    def skipped(seconds: object) -> object:
        """A bad time is passed on, to raise its usual error."""
        return 0 if isinstance(seconds, (int, float)) and seconds > 0 else seconds

    time.sleep = lambda seconds, sleep=time.sleep: sleep(skipped(seconds))
    asyncio = sys.modules.get("asyncio")
    if asyncio:
        asyncio.sleep = lambda delay, result=None, sleep=asyncio.sleep: sleep(skipped(delay), result)


def fork_for_each_game() -> bytes:
    """Returns a game's seed, in a child. The parent prints each child's status between two ENDs."""
    # The signal module's enums take longer to load than a game takes to play.
    import _signal as signal
    import gc

    # The collector would otherwise touch, and so copy, all of the parent's memory.
    gc.freeze()
    while True:
        seed = os.read(0, 4096)
        if not seed:
            os._exit(0)
        if not os.fork():
            return seed
        status = os.wait()[1]
        # End whatever the game left running, but not this process.
        usual = signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(0, signal.SIGTERM)
        signal.signal(signal.SIGTERM, usual)
        os.write(1, END + b"%d" % status + END)


def leave_quickly() -> None:
    """Skips the interpreter's shutdown, which takes longer than a game."""
    if has_succeeded:
        sys.stdout.flush()
        os._exit(0)


has_succeeded = False
is_graded, module_path = sys.argv[1] == "graded", sys.argv[2].splitlines()
del sys.argv[:3]
own_folders = [os.path.dirname(os.path.realpath(sys.argv[0]))]
if is_graded:
    own_folders.insert(0, os.getcwd())
    sys.argv[0] = os.path.abspath(os.path.basename(sys.argv[0]))
code = load(sys.argv[0])
set_up_imports(code, own_folders, module_path)
skip_sleeps()
if is_graded:
    atexit.register(leave_quickly)
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    seed = fork_for_each_game() if hasattr(os, "fork") else os.read(0, 4096)
    if "random" in sys.modules:
        sys.modules["random"].seed(seed)

# The functions above need their module to stay alive once the program has taken its name.
launcher = sys.modules["__main__"]
program = sys.modules["__main__"] = type(sys)("__main__")
vars(program).update(__file__=sys.argv[0], __builtins__=builtins, __cached__=None)
try:
    exec(code, vars(program))
except SystemExit as stop:
    # exit("I win!") is a way to print and stop.
    if not isinstance(stop.code, str):
        raise
    print(stop.code)
has_succeeded = True
