# A table of answers, cells between bars, and moves as numbers.
ANSWERS = {1: 1, 2: 1, 3: 3, 4: 2, 5: 1}
cells = []


def fill(mark, count):
    cells.extend([mark] * count)
    print("|" + "|".join(cells + [" "] * (6 - len(cells))) + "|")  # wording
    return len(cells) == 6


winner = None
while not winner:
    if fill("X", len(input("> "))):
        winner = "player"
    else:
        count = ANSWERS[len(cells)]
        print(f"I fill {count} squares.")
        if fill("O", count):
            winner = "computer"
print("Winner:", winner)
