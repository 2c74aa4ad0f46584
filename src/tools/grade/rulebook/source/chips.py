# The rules of the chips handout. This continues source.py.

import io
import symtable
import time

# A function that prints more than this, or computes for longer, is taken never to return.
MAX_PRINTED = 20_000
MAX_LINES_RUN = 100_000
# A setting that calls only these asks nothing, and plays no game.
HARMLESS_CALLS = {"chr", "dict", "int", "len", "list", "range", "set", "str", "tuple"}
# Python gives each of these a scope, which belongs to the function around it.
INNER_SCOPES = {"lambda", "listcomp", "setcomp", "dictcomp", "genexpr"}


def definitions(modules: list) -> dict:
    """Each function's module and node. A later definition replaces an earlier one."""
    nodes = [(module, node) for module in reversed(modules) for node in walk(module.tree)]
    return {node.name: (module, node) for module, node in nodes if isinstance(node, ast.FunctionDef)}


def scopes(table, function=None):
    """Each scope below this one, with its parent and the name of the function that it is in."""
    for child in table.get_children():
        is_function = child.get_type() == "function" and child.get_name() not in INNER_SCOPES
        name = child.get_name() if is_function else function
        yield child, table, name
        yield from scopes(child, name)


def is_constant(name: str, module: Module) -> bool:
    """A name in capitals that is set once, to something that cannot change."""
    nodes = list(walk(module.tree))
    stores = [it for it in nodes if isinstance(it, ast.Name) and it.id == name and isinstance(it.ctx, ast.Store)]
    for node in module.tree.body:
        if name.isupper() and len(stores) == 1 and stores[0] in walk(node):
            changeable = (ast.Call, ast.List, ast.Dict, ast.Set, ast.For)
            return not any(isinstance(part, changeable) for part in walk(node))
    return False


def only_passed_variables(modules: list):
    for module in modules:
        top = symtable.symtable(module.source.decode("utf-8-sig", "replace"), module.name, "exec")
        variables = {it.get_name() for it in top.get_symbols() if it.is_assigned() and not it.is_namespace()}
        for scope, parent, function in scopes(top):
            for symbol in scope.get_symbols() if function else []:
                name = symbol.get_name()
                is_global = symbol.is_global() and (name in variables or symbol.is_assigned())
                is_outer = symbol.is_free() and scope.get_name() == function and name != "__class__"
                is_outer = is_outer and not (name in parent.get_identifiers() and parent.lookup(name).is_namespace())
                if is_outer or is_global and not is_constant(name, module):
                    return f"{function} uses the variable {name}, which it was not passed."


def load_function(module: Module, function: ast.FunctionDef):
    """Runs the module's imports, definitions and plain assignments, but not its game."""
    time.sleep = lambda seconds: None
    sys.path[:] = [os.path.dirname(PROGRAM), *MODULE_PATH]
    names = {"__name__": "handed_in"}
    for node in [*module.tree.body, function]:
        is_definition = isinstance(node, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef))
        is_setting = isinstance(node, (ast.Assign, ast.AnnAssign))
        calls = [getattr(it.func, "id", "") for it in walk(node) if isinstance(it, ast.Call)]
        if is_definition or is_setting and set(calls) <= HARMLESS_CALLS:
            statement = ast.Module(body=[node], type_ignores=[])
            try:
                exec(compile(statement, module.path, "exec"), names)
            except (Exception, SystemExit):
                # If the function needs what this would have set, its own call will say so.
                pass
    return names.get(function.name)


class Broken(Exception):
    """A call did not keep its function's contract. The argument says what it did instead."""


class Stopped(BaseException):
    """Ends a call that would not end. A program's own "except Exception" does not catch it."""


class Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MAX_PRINTED:
            raise Stopped("printed without end")
        return super().write(text)


class Keyboard(io.TextIOBase):
    def __init__(self, answers: list) -> None:
        self.answers = list(answers)

    def readline(self, *_) -> str:
        if not self.answers:
            raise Stopped("asked for more")
        return f"{self.answers.pop(0)}\n"


def call(function, arguments: tuple, answers: list = ()) -> tuple:
    """What the function returns and prints when those answers are typed."""
    lines_run = 0

    def count_line(*_):
        nonlocal lines_run
        lines_run += 1
        if lines_run > MAX_LINES_RUN:
            raise Stopped("did not return")
        return count_line

    sys.stdin, sys.stdout = Keyboard(answers), Screen()
    sys.settrace(count_line)
    try:
        return function(*arguments), sys.stdout.getvalue()
    except Stopped as stop:
        raise Broken(str(stop)) from None
    except (Exception, SystemExit) as error:
        raise Broken(f"raised {type(error).__name__}: {error}") from None
    finally:
        sys.settrace(None)


def check_returns(function, arguments: tuple, *ways: tuple):
    """Each way is the answers to type and the values that may then be returned. One must work."""
    complaints = []
    for answers, right in ways:
        typed = f", with {', '.join(map(str, answers))} typed," if answers else ""
        should = f"{function.__name__}({', '.join(map(str, arguments))}){typed} should return {right[0]}, but it"
        try:
            returned, _ = call(function, arguments, answers)
        except Broken as instead:
            complaints.append(f"{should} {instead}.")
            continue
        if returned in right:
            return None
        complaints.append(f"{should} returned {returned!r}.")
    return complaints[0]


def initializeGame(function):
    # The handout's main program takes one size. Some programs take one for each pile.
    yield check_returns(function, (), ([7], [7, (7, 7)]))
    yield check_returns(function, (), ([0, -2, 4], [4, (4, 4)]))


def drawn_rows(printed: str) -> list:
    """The chips of each pile, with a space between groups and an O for any chip."""
    rows = [line.partition(":")[2].split() for line in printed.splitlines() if ":" in line]
    return [" ".join("O" * len(group) for group in row) for row in rows][-2:]


def displayPiles(function):
    for piles, rows in [((3, 6), ["OOO", "OOOOO O"]), ((6, 4), ["OOOOO O", "OOOO"]), ((0, 10), ["", "OOOOO OOOOO"])]:
        should = f"displayPiles{piles} should draw {rows[0]!r} and {rows[1]!r}, but it"
        try:
            _, printed = call(function, piles)
        except Broken as instead:
            yield f"{should} {instead}."
            return
        # The spaces are a rule of their own, which the games check.
        drawn = [row.replace(" ", "") for row in drawn_rows(printed)]
        is_empty_in_words = piles[0] == 0 and drawn[1:] == ["O" * piles[1]]
        if drawn != ["O" * count for count in piles] and not is_empty_in_words:
            yield f"{should} printed {printed.strip()!r}."


def getHumanMove(function):
    for piles, move in [((3, 6), (1, 3)), ((3, 6), (2, 6)), ((6, 3), (1, 6)), ((0, 2), (2, 1))]:
        yield check_returns(function, piles, (move, [move]))
    # After a bad count, a program may ask for the pile again or for the count alone.
    for piles, pile, bad in [((3, 6), 1, 4), ((6, 3), 2, 4), ((3, 6), 2, 0), ((3, 6), 1, -1)]:
        right = [(pile, 3)]
        yield check_returns(function, piles, ([pile, bad, pile, 3], right), ([pile, bad, 3], right))
    # After a bad pile, it may ask for a count before it objects.
    yield check_returns(function, (3, 6), ([3, 2, 5], [(2, 5)]), ([3, 1, 2, 5], [(2, 5)]))


def updatePiles(function):
    for arguments, piles in [((1, 3, 5, 6), (2, 6)), ((2, 3, 5, 6), (5, 3)), ((2, 6, 0, 6), (0, 0))]:
        yield check_returns(function, arguments, ([], [piles]))


def computerMove(function):
    # One printing of the handout passes the two piles as well.
    has_piles = getattr(getattr(function, "__code__", None), "co_argcount", 0) == 4
    for move, piles, reply in [((1, 3), (2, 5), (2, 3)), ((2, 4), (6, 2), (1, 4))]:
        yield check_returns(function, move + piles if has_piles else move, ([], [reply]))


def contract(complaints):
    """The rule that a function exists and keeps its contract. `complaints` has the function's name."""
    name = complaints.__name__

    def rule(modules: list):
        if name not in definitions(modules):
            return f"There is no function named {name}."
        function = load_function(*definitions(modules)[name])
        if not callable(function):
            raise Unchecked(f"{name} could not be loaded apart from its program.")
        return next(filter(None, complaints(function)), None)

    return rule


check(only_passed_variables, *map(contract, [initializeGame, displayPiles, getHumanMove, updatePiles, computerMove]))
