# The rules of the squares handout. This continues source.py.

PROLOGUE_WORDS = 5


def no_loop(modules: list):
    for module in modules:
        for node in walk(module.tree):
            is_comprehension = hasattr(node, "generators")
            if is_comprehension or isinstance(node, (ast.For, ast.AsyncFor, ast.While)):
                return f"Line {node.lineno} of {module.name} has a loop, and the handout allows none."


def prologue(modules: list):
    """The comments and the docstring that come before the code."""
    program = modules[0]
    # Students often put their imports above the prologue.
    code = [it for it in program.tree.body if not isinstance(it, (ast.Import, ast.ImportFrom))]
    texts = []
    # A docstring is a Str before Python 3.8.
    while code and isinstance(code[0], ast.Expr) and type(code[0].value).__name__ in ("Constant", "Str"):
        literal = code.pop(0).value
        texts.append(str(literal.value if hasattr(literal, "value") else literal.s))
    for line in program.source.splitlines()[: code[0].lineno - 1 if code else None]:
        comment = line.partition(b"#")[2].strip(b"# \t")
        is_for_tools = comment.startswith(b"!") or b"coding:" in comment or b"coding=" in comment
        if not is_for_tools:
            texts.append(comment.decode("utf-8", "replace"))
    text = " ".join(texts)
    if not text.strip():
        return "The program does not begin with a comment."
    # Chinese and Japanese have no spaces, so each of their characters counts as a word.
    words = sum(any(map(str.isalpha, word)) for word in text.split())
    words += sum(character.isalpha() and ord(character) >= 0x3000 for character in text)
    if words < PROLOGUE_WORDS:
        return f'The comment at the top is only "{text.strip()}". A prologue says what the program does, in {PROLOGUE_WORDS} words or more.'
    return None


check(no_loop, prologue)
