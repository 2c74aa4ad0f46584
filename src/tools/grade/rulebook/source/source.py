"""Checks a program's source against a handout's own rules, and prints a line for each rule.

One assignment's rules are appended to this file. The arguments are the module path and the program.
"""

# The ast module only adds helpers to this one, and takes as long to load as Python does to start.
import _ast as ast
import os
import sys

MODULE_PATH = sys.argv[1].splitlines()
PROGRAM = sys.argv[2]


class Module:
    def __init__(self, path: str) -> None:
        self.path = path
        self.name = os.path.basename(path)
        with open(path, "rb") as file:
            self.source = file.read()
        self.tree = compile(self.source, path, "exec", ast.PyCF_ONLY_AST)


class Unchecked(Exception):
    """Raised by a rule that cannot be checked, with the reason."""


def walk(node: object):
    """The nodes of a tree, in the order of the source."""
    if isinstance(node, list):
        for item in node:
            yield from walk(item)
    elif isinstance(node, ast.AST):
        yield node
        for field in node._fields:
            yield from walk(getattr(node, field, None))


def imported_names(module: Module):
    for node in walk(module.tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (alias.name for alias in node.names)


def own_modules() -> list:
    """The program, and then the modules beside it that it imports."""
    modules = [Module(PROGRAM)]
    # The list grows as it is read, so the imports of each module are followed too.
    for module in modules:
        for name in imported_names(module):
            path = os.path.join(os.path.dirname(PROGRAM), *name.split(".")) + ".py"
            if os.path.isfile(path) and all(known.path != path for known in modules):
                modules.append(Module(path))
    return modules


def check(*rules) -> None:
    """Each rule takes the modules, and returns a complaint or None."""
    # A rule may run the program's own code, whose printing must not be taken for results.
    results = os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    try:
        modules = own_modules()
    except (SyntaxError, ValueError):
        modules = None
    for rule in rules:
        try:
            if not modules:
                raise Unchecked("Python cannot parse the program.")
            complaint = rule(modules)
            line = "broken " + complaint if complaint else "ok"
        except Unchecked as reason:
            line = f"unchecked {reason}"
        except (SyntaxError, RecursionError):
            line = "unchecked Python cannot parse the program."
        os.write(results, " ".join(line.split()).encode(errors="replace") + b"\n")
    os._exit(0)


