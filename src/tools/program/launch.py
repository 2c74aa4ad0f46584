"""Runs a Python program as python3 would, but with its sleeps skipped.

The arguments are "graded" or "plain", the module path, the program, and the program's own.

When graded, it reads a line before each game, from which it takes everything that would differ
from run to run: the random numbers and the time of day. It prints ASKING before each of the
program's reads. Where it can fork, it plays many games for one start of the interpreter.
"""

import sys

MODULES_AT_START = set(sys.modules)
# The current folder is on the path, and a program's own random.py must not be imported below.
sys.path[:] = sys.argv[2].splitlines()

import atexit
import builtins
import io
import os
import random
import time

ASKING, END = b"\x05", b"\x04"
# These are loaded once for all the games if the program names them. Some are slow to load, and
# the others must be changed before the program gets them.
SHARED_MODULES = ["asyncio", "dataclasses", "datetime", "doctest", "re", "typing", "unittest"]
# A graded game begins within a day of this time, which is the start of 2026.
EPOCH = 1_767_225_600


class Clock:
    """Time as the program sees it. A sleep moves it on at once."""

    skipped = 0.0
    # The time of day at which a graded game began. Only the program moves that clock.
    start = None

    @classmethod
    def skip(cls, seconds: object) -> object:
        """Returns what is left to sleep. A bad time is passed on, to raise its usual error."""
        if isinstance(seconds, (int, float)) and seconds > 0:
            cls.skipped += seconds
            return 0
        return seconds

    @classmethod
    def read(cls, real: float) -> float:
        # Each look takes a moment, so a loop that only watches the clock soon ends.
        cls.skipped += 0.001
        return real + cls.skipped


def flush_output() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
        try:
            stream.flush()
        except (AttributeError, ValueError):
            # The program has replaced, closed or detached it.
            pass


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
        flush_output()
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


def sources_below(folder: str) -> list:
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return [path for path in paths if path.endswith(".py")]


def load_shared_modules(sources: list) -> None:
    for path in sources:
        with open(path, "rb") as file:
            lines = [line for line in file if b"import" in line]
        words = b" ".join(lines).translate(bytes.maketrans(b",.;", b"   ")).split()
        for name in SHARED_MODULES:
            if name.encode() in words:
                __import__(name)


def put_own_modules_first(folder: str) -> None:
    """A module beside the program, such as its own code.py, comes before Python's of that name."""
    early = set(sys.modules) - MODULES_AT_START - set(sys.builtin_module_names)
    own = {os.path.splitext(name)[0] for name in os.listdir(folder)}
    for name in early:
        if name.partition(".")[0] in own:
            del sys.modules[name]
    sys.path.insert(0, folder)


def replace_clocks() -> None:
    def replace(name: str, real) -> None:
        setattr(time, name, lambda: Clock.read(real()))
        setattr(time, name + "_ns", lambda: int(Clock.read(real()) * 1e9))

    replace("time", lambda real=time.time: Clock.start or real())
    replace("monotonic", time.monotonic)
    replace("perf_counter", time.perf_counter)
    time.sleep = lambda seconds, sleep=time.sleep: sleep(Clock.skip(seconds))
    if "asyncio" in sys.modules:
        asyncio = sys.modules["asyncio"]
        sleep = asyncio.sleep
        asyncio.sleep = lambda delay, result=None: sleep(Clock.skip(delay), result)
    if "datetime" in sys.modules:
        module = sys.modules["datetime"]

        class datetime(module.datetime):
            @classmethod
            def now(cls, tz=None):
                return cls.fromtimestamp(time.time(), tz)

        module.datetime = datetime


def fix_chance(seed: bytes) -> None:
    """Makes every source of random numbers repeat for this seed, even one that is seeded anew."""
    entropy = random.Random(b"entropy" + seed)
    Clock.start = EPOCH + entropy.random() * 86400
    os.urandom = random._urandom = lambda count: bytes(entropy.getrandbits(8) for _ in range(count))
    seed_as_usual = random.Random.seed

    def seed_repeatably(self, a=None, version=2) -> None:
        seed_as_usual(self, entropy.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_repeatably
    random.seed = seed_repeatably.__get__(random.seed.__self__)
    random.seed(seed)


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
        flush_output()
        os._exit(0)


has_succeeded = False
is_graded = sys.argv[1] == "graded"
del sys.argv[:3]
own_folder = os.path.dirname(os.path.realpath(sys.argv[0]))
code = load(sys.argv[0])
load_shared_modules(sources_below(own_folder) if is_graded else [sys.argv[0]])
replace_clocks()
put_own_modules_first(own_folder)
if is_graded:
    atexit.register(leave_quickly)
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    fix_chance(fork_for_each_game() if hasattr(os, "fork") else os.read(0, 4096))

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
