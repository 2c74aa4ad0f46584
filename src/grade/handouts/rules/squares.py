# The rules of the squares handout. This continues source.py.


def no_loop(modules: list):
    for module in modules:
        for node in walk(module.tree):
            is_comprehension = hasattr(node, "generators")
            if is_comprehension or isinstance(node, (ast.For, ast.AsyncFor, ast.While)):
                return f"Line {node.lineno} of {module.name} has a loop, and the handout allows none."


def comment_at_the_top(modules: list):
    program = modules[0]
    # Students often put their imports above the comment.
    code = [it for it in program.tree.body if not isinstance(it, (ast.Import, ast.ImportFrom))]
    # A docstring is a Str before Python 3.8.
    if code and isinstance(code[0], ast.Expr) and type(code[0].value).__name__ in ("Constant", "Str"):
        return None
    for line in program.source.splitlines()[: code[0].lineno - 1 if code else None]:
        comment = line.partition(b"#")[2].strip(b"# \t")
        is_for_tools = comment.startswith(b"!") or b"coding:" in comment or b"coding=" in comment
        if comment and not is_for_tools:
            return None
    return "The program does not begin with a comment."


check(no_loop, comment_at_the_top)
