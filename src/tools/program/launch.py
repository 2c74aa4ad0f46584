"""Runs a Python program as python3 would, but with its sleeps skipped.

The arguments are "graded" or "plain", the module path, the program, and the program's own.

When graded, it plays many games for one start of the interpreter, by forking for each. On
Windows it plays one. It and the grader's process.rs speak over the program's own terminal:

1. The grader types a seed, which fixes the game's random numbers and its time of day.
2. The launcher prints ASKING before each of the program's reads.
3. The grader types an answer, or END to stop the game there.
4. The launcher prints the game's status between two ENDs, and waits for the next seed.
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

ASKING = b"\x05"
END = b"\x04"
# These are loaded once for all the games if the program names them. Some are slow to load, and
# the others must be changed before the program gets them.
SHARED_MODULES = ["asyncio", "dataclasses", "datetime", "doctest", "re", "typing", "unittest"]
# A graded game begins within a day of this time, which is the start of 2026.
EPOCH = 1_767_225_600


class Clock:
    """Time as the program sees it. A sleep moves it on at once."""

    # The seconds by which the program's clocks are ahead.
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
    """The program's standard input, which tells the grader of each read."""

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
    if not declares_its_encoding(source):
        check_is_utf8(source, path)
    return compile(source, path, "exec")


def declares_its_encoding(source: bytes) -> bool:
    first_lines = source.splitlines()[:2]
    return any(b"coding:" in line or b"coding=" in line for line in first_lines)


def check_is_utf8(source: bytes, path: str) -> None:
    """python3 refuses bytes that are not UTF-8 even in a comment, where compile() overlooks them."""
    try:
        # A zero byte is made invalid too, since it shows that the file is UTF-16.
        source.replace(b"\0", b"\xff").decode()
    except UnicodeDecodeError as error:
        message = "the file is not UTF-8, so python3 refuses it. Save it as UTF-8."
        line = source.count(b"\n", 0, error.start) + 1
        raise SyntaxError(message, (path, line, None, None)) from None


def sources_below(folder: str) -> list:
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return [path for path in paths if path.endswith(".py")]


def load_shared_modules(sources: list) -> None:
    for path in sources:
        with open(path, "rb") as file:
            lines = [line for line in file if b"import" in line]
        punctuation_to_spaces = bytes.maketrans(b",.;", b"   ")
        words = b" ".join(lines).translate(punctuation_to_spaces).split()
        for name in SHARED_MODULES:
            if name.encode() in words:
                __import__(name)


def put_own_modules_first(folder: str) -> None:
    """A module beside the program, such as its own code.py, comes before Python's of that name."""
    loaded_by_launcher = set(sys.modules) - MODULES_AT_START - set(sys.builtin_module_names)
    own = {os.path.splitext(name)[0] for name in os.listdir(folder)}
    for name in loaded_by_launcher:
        if name.partition(".")[0] in own:
            del sys.modules[name]
    sys.path.insert(0, folder)


def replace_clocks() -> None:
    """Makes every clock and every sleep go through Clock."""
    real_time = time.time
    real_sleep = time.sleep
    replace_clock("time", lambda: Clock.start or real_time())
    replace_clock("monotonic", time.monotonic)
    replace_clock("perf_counter", time.perf_counter)
    time.sleep = lambda seconds: real_sleep(Clock.skip(seconds))
    if "asyncio" in sys.modules:
        replace_async_sleep(sys.modules["asyncio"])
    if "datetime" in sys.modules:
        replace_datetime_now(sys.modules["datetime"])


def replace_clock(name: str, real) -> None:
    setattr(time, name, lambda: Clock.read(real()))
    setattr(time, name + "_ns", lambda: int(Clock.read(real()) * 1e9))


def replace_async_sleep(asyncio) -> None:
    real_sleep = asyncio.sleep
    asyncio.sleep = lambda delay, result=None: real_sleep(Clock.skip(delay), result)


def replace_datetime_now(module) -> None:
    # The class is written in C and cannot be changed, so a subclass takes its place.
    class datetime(module.datetime):
        @classmethod
        def now(cls, tz=None):
            return cls.fromtimestamp(time.time(), tz)

    module.datetime = datetime


def fix_chance(seed: bytes) -> None:
    """Makes every source of random numbers repeat for this seed, even one that is seeded anew."""
    entropy = random.Random(b"entropy" + seed)
    Clock.start = EPOCH + entropy.random() * 86400
    seed_as_usual = random.Random.seed

    def repeatable_bytes(count: int) -> bytes:
        return bytes(entropy.getrandbits(8) for _ in range(count))

    def seed_repeatably(self, a=None, version=2) -> None:
        seed_as_usual(self, entropy.getrandbits(64) if a is None else a, version)

    os.urandom = random._urandom = repeatable_bytes
    random.Random.seed = seed_repeatably
    # The module's functions are methods of one hidden generator, whose seed() is bound already.
    hidden_generator = random.seed.__self__
    random.seed = hidden_generator.seed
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
        if os.fork() == 0:
            return seed
        _, status = os.wait()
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
# The program sees its own name and arguments, and none of the launcher's.
del sys.argv[:3]
own_folder = os.path.dirname(os.path.realpath(sys.argv[0]))
code = load(sys.argv[0])
load_shared_modules(sources_below(own_folder) if is_graded else [sys.argv[0]])
replace_clocks()
put_own_modules_first(own_folder)
if is_graded:
    atexit.register(leave_quickly)
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    game_seed = fork_for_each_game() if hasattr(os, "fork") else os.read(0, 4096)
    fix_chance(game_seed)

# The functions above need their module to stay alive once the program has taken its name.
launcher = sys.modules["__main__"]
ModuleType = type(sys)
program = sys.modules["__main__"] = ModuleType("__main__")
vars(program).update(__file__=sys.argv[0], __builtins__=builtins, __cached__=None)
try:
    exec(code, vars(program))
except SystemExit as stop:
    # exit("I win!") is a way to print and stop.
    if not isinstance(stop.code, str):
        raise
    print(stop.code)
has_succeeded = True
