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
    found = {}
    # The main program comes first in the list, and its definitions replace those that it imports.
    for module in reversed(modules):
        for node in walk(module.tree):
            if isinstance(node, ast.FunctionDef):
                found[node.name] = (module, node)
    return found


def scopes(table, function=None):
    """Each scope below this one, with its parent and the name of the function that it is in."""
    for child in table.get_children():
        is_function = child.get_type() == "function" and child.get_name() not in INNER_SCOPES
        name = child.get_name() if is_function else function
        yield child, table, name
        yield from scopes(child, name)


def is_constant(name: str, module: Module) -> bool:
    """Whether a name is in capitals and is set once, to something that cannot change."""
    uses = [node for node in walk(module.tree) if isinstance(node, ast.Name) and node.id == name]
    stores = [node for node in uses if isinstance(node.ctx, ast.Store)]
    if not name.isupper() or len(stores) != 1:
        return False
    changeable = (ast.Call, ast.List, ast.Dict, ast.Set, ast.For)
    for statement in module.tree.body:
        if stores[0] in walk(statement):
            return not any(isinstance(part, changeable) for part in walk(statement))
    return False


def is_global_variable(symbol, top) -> bool:
    """Whether a function's symbol is a global that the function or the module sets."""
    if not symbol.is_global():
        return False
    variables = [it.get_name() for it in top.get_symbols() if it.is_assigned() and not it.is_namespace()]
    return symbol.is_assigned() or symbol.get_name() in variables


def is_outer_variable(symbol, parent) -> bool:
    """Whether a function's symbol is a variable of a function around it."""
    name = symbol.get_name()
    is_function_or_class = name in parent.get_identifiers() and parent.lookup(name).is_namespace()
    # Python itself passes __class__ to a method that calls super().
    return symbol.is_free() and not is_function_or_class and name != "__class__"


def only_passed_variables(modules: list):
    for module in modules:
        top = symtable.symtable(module.source.decode("utf-8-sig", "replace"), module.name, "exec")
        for scope, parent, function in scopes(top):
            if not function:
                continue
            # A lambda or a comprehension may use the variables of the function that it is in.
            is_function_itself = scope.get_name() == function
            for symbol in scope.get_symbols():
                name = symbol.get_name()
                is_outer = is_function_itself and is_outer_variable(symbol, parent)
                if is_outer or (is_global_variable(symbol, top) and not is_constant(name, module)):
                    return f"{function} uses the variable {name}, which it was not passed."
    return None


def load_function(module: Module, function: ast.FunctionDef):
    """Runs the module's imports, definitions and plain assignments, but not its game."""
    time.sleep = lambda seconds: None
    sys.path[:] = [os.path.dirname(PROGRAM), *MODULE_PATH]
    names = {"__name__": "handed_in"}
    for node in [*module.tree.body, function]:
        is_definition = isinstance(node, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef))
        is_setting = isinstance(node, (ast.Assign, ast.AnnAssign))
        calls = [getattr(it.func, "id", "") for it in walk(node) if isinstance(it, ast.Call)]
        if is_definition or (is_setting and set(calls) <= HARMLESS_CALLS):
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

    sys.stdin = Keyboard(answers)
    sys.stdout = Screen()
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


# Each function below has the name of one in the handout. It is given the student's, and yields a
# complaint or None for each call that it makes.


def initializeGame(function):
    # The handout's main program takes one size. Some programs take one for each pile.
    yield check_returns(function, (), ([7], [7, (7, 7)]))
    yield check_returns(function, (), ([0, -2, 4], [4, (4, 4)]))


def count_drawn(printed: str) -> list:
    """How many chips follow each of the last two colons. The games check the spaces between them."""
    rows = [line.partition(":")[2] for line in printed.splitlines() if ":" in line]
    return [len("".join(row.split())) for row in rows[-2:]]


def displayPiles(function):
    for piles, rows in [((3, 6), ["OOO", "OOOOO O"]), ((6, 4), ["OOOOO O", "OOOO"]), ((0, 10), ["", "OOOOO OOOOO"])]:
        should = f"displayPiles{piles} should draw {rows[0]!r} and {rows[1]!r}, but it"
        try:
            _, printed = call(function, piles)
        except Broken as instead:
            yield f"{should} {instead}."
            return
        drawn = count_drawn(printed)
        is_empty_in_words = piles[0] == 0 and drawn[1:] == [piles[1]]
        if drawn != list(piles) and not is_empty_in_words:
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


check(
    only_passed_variables,
    contract(initializeGame),
    contract(displayPiles),
    contract(getHumanMove),
    contract(updatePiles),
    contract(computerMove),
)
