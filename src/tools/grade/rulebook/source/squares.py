# The rules of the squares handout. This continues source.py.

PROLOGUE_WORDS = 5


def no_loop(modules: list):
    for module in modules:
        for node in walk(module.tree):
            is_comprehension = hasattr(node, "generators")
            if is_comprehension or isinstance(node, (ast.For, ast.AsyncFor, ast.While)):
                return f"Line {node.lineno} of {module.name} has a loop, and the handout allows none."


def text_at_top(program: Module) -> str:
    """The docstring and the comments that come before the code."""
    # Students often put their imports above the prologue.
    code = [it for it in program.tree.body if not isinstance(it, (ast.Import, ast.ImportFrom))]
    texts = []
    # A docstring is a Str before Python 3.8.
    while code and isinstance(code[0], ast.Expr) and type(code[0].value).__name__ in ("Constant", "Str"):
        literal = code.pop(0).value
        texts.append(str(literal.value if hasattr(literal, "value") else literal.s))
    lines = program.source.splitlines()
    if code:
        lines = lines[: code[0].lineno - 1]
    for line in lines:
        comment = line.partition(b"#")[2].strip(b"# \t")
        is_for_tools = comment.startswith(b"!") or b"coding:" in comment or b"coding=" in comment
        if not is_for_tools:
            texts.append(comment.decode("utf-8", "replace"))
    return " ".join(texts).strip()


def count_words(text: str) -> int:
    spaced = sum(any(map(str.isalpha, word)) for word in text.split())
    # Chinese and Japanese have no spaces, so each of their characters counts as a word.
    unspaced = sum(character.isalpha() and ord(character) >= 0x3000 for character in text)
    return spaced + unspaced


def prologue(modules: list):
    text = text_at_top(modules[0])
    if not text:
        return "The program does not begin with a comment."
    if count_words(text) < PROLOGUE_WORDS:
        return (
            f'The comment at the top is only "{text}". '
            f"A prologue says what the program does, in {PROLOGUE_WORDS} words or more."
        )
    return None


check(no_loop, prologue)
