# The rules of the chips handout. This continues source.py.

import symtable
import time

FUNCTIONS = ["initializeGame", "displayPiles", "getHumanMove", "updatePiles", "computerMove"]
EXAMPLES = {
    "updatePiles": [((1, 3, 5, 6), (2, 6)), ((2, 3, 5, 6), (5, 3))],
    "computerMove": [((1, 3), (2, 3)), ((2, 4), (1, 4))],
}
# Python gives each of these a scope, which belongs to the function around it.
INNER_SCOPES = {"lambda", "listcomp", "setcomp", "dictcomp", "genexpr"}


def definitions(modules: list) -> dict:
    """Each function's module and node. A later definition replaces an earlier one."""
    nodes = [(module, node) for module in reversed(modules) for node in walk(module.tree)]
    return {node.name: (module, node) for module, node in nodes if isinstance(node, ast.FunctionDef)}


def functions_exist(modules: list):
    missing = [name for name in FUNCTIONS if name not in definitions(modules)]
    if missing:
        return f"There is no function named {', '.join(missing)}."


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
        if is_definition or is_setting and not any(isinstance(it, ast.Call) for it in walk(node)):
            statement = ast.Module(body=[node], type_ignores=[])
            try:
                exec(compile(statement, module.path, "exec"), names)
            except (Exception, SystemExit):
                # If the function needs what this would have set, its own call will say so.
                pass
    return names.get(function.name)


def examples_of(name: str):
    def rule(modules: list):
        if name not in definitions(modules):
            return f"There is no {name} to try the examples on."
        function = load_function(*definitions(modules)[name])
        for arguments, expected in EXAMPLES[name]:
            should = f"{name}{arguments} should return {expected}, but it"
            try:
                returned = function(*arguments)
            except (Exception, SystemExit) as error:
                return f"{should} raised {type(error).__name__}: {error}"
            if returned != expected:
                return f"{should} returned {returned!r}."

    return rule


check(functions_exist, only_passed_variables, *map(examples_of, EXAMPLES))
