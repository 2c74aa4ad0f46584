"""Writes wrong programs, each one change away from a right one: mutate.py PROGRAM FOLDER.

A change that never shows is no fault. So each mutant is played beside its original on many random
inputs, in this process and with no help from nimd, and is kept only if their screens differ.
"""

import ast
import copy
import random
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
WORDS = [
    ("I w", "You w"),
    ("You win", "I win"),
    ("You lose", "You win"),
    ("you lost", "you won"),
    ("you beat me", "I beat you"),
    ("computer wins", "player wins"),
    ("OO", "O"),
    ("play O.", "play OO."),
]
# A line with one of these marks can be changed without making the program wrong.
FREE = ("# wording", "# choice")
STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Break, ast.Continue, ast.Return)


def changed(node: ast.AST, **fields: object) -> ast.AST:
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, STATEMENTS):
        yield ast.Pass()
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.AugAssign)):
        yield from (changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.Compare):
        for at, old in enumerate(node.ops):
            for op in OPERATORS.get(type(old), []):
                yield changed(node, ops=[*node.ops[:at], op(), *node.ops[at + 1 :]])
    if isinstance(node, ast.If):
        yield changed(node, test=ast.Constant(False))
    if isinstance(node, ast.While):
        yield ast.If(node.test, node.body, [])
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (-1, 1))
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from (ast.Constant(node.value.replace(*pair, 1)) for pair in WORDS if pair[0] in node.value)


def mutants(source: str) -> Iterator[tuple[int, str]]:
    """Each changed source, with the line that was changed."""
    tree, lines = ast.parse(source), source.splitlines()
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            nodes = value if isinstance(value, list) else [value]
            for at, node in enumerate(nodes):
                if not hasattr(node, "lineno") or lines[node.lineno - 1].endswith(FREE):
                    continue
                for other in replacements(node):
                    others = [*nodes[:at], other, *nodes[at + 1 :]]
                    setattr(parent, field, others if isinstance(value, list) else other)
                    yield node.lineno, ast.unparse(tree)
                setattr(parent, field, value)


def screens(source: str, inputs: list[list[str]]) -> Iterator[list[str]]:
    try:
        code = compile(source, "mutant", "exec")
    except SyntaxError:
        code = "raise SyntaxError"
    for seed, answers in enumerate(inputs):
        random.seed(seed)
        screen, left = [], iter(answers)
        names = {
            "print": lambda *values: screen.append(" ".join(map(str, values))),
            "input": lambda prompt: screen.append(prompt) or next(left),
        }
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
        try:
            exec(code, names)
        except Exception as error:
            screen.append(type(error).__name__)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        yield screen


def random_inputs(game: str) -> list[list[str]]:
    if game == "squares":
        return [["X" * a, "X" * b] for a in (1, 2, 3) for b in (1, 2, 3)]
    dice = random.Random(1)
    if game != "chips":
        # The examples of config/assignments. Each answer may be taken as a size or as a count.
        numbers = [-1, 0, 4, 5, 9, 10, 11, 13, 25, 50, 99, 100, 101] + [1, 2, 3] * 6
        return [[str(n) for n in dice.choices(numbers, k=150)] for _ in range(150)]
    # Never a size of 1, which may be accepted or not.
    sizes = [[dice.choice([-2, 0, 2, 3, 4, 7]) for _ in range(3)] + [5] for _ in range(300)]
    sizes = [row[: next(at for at, size in enumerate(row) if size > 1) + 1] for row in sizes]
    return [[str(n) for n in row + dice.choices([-2, -1, 0, 1, 1, 1, 2, 2, 2, 3, 4, 8], k=60)] for row in sizes]


def give_up(*_: object) -> None:
    raise TimeoutError


def main(program: Path, folder: Path) -> None:
    time.sleep = lambda _: None
    signal.signal(signal.SIGVTALRM, give_up)
    source, inputs = program.read_text(), random_inputs(program.parent.name)
    right, seen, same = list(screens(source, inputs)), set(), 0
    folder.mkdir(parents=True, exist_ok=True)
    for line, mutant in mutants(source):
        if mutant in seen:
            continue
        seen.add(mutant)
        if all(map(list.__eq__, screens(mutant, inputs), right)):
            same += 1
        else:
            (folder / f"{program.stem}-line{line}-{len(seen)}.py").write_text(mutant + "\n")
    print(f"{len(seen) - same} mutants, and {same} changes that never show")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
