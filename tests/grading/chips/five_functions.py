# The five functions that the handout asks for, a constant, and an Enter before the window closes.
CHIP = "O"


def initializeGame():
    size = int(input("How many chips in each pile? "))
    while size < 2:
        size = int(input("At least 2, please: "))
    return size, size


def displayPiles(one, two):
    for number, chips in ((1, one), (2, two)):
        groups = [CHIP * min(5, chips - start) for start in range(0, chips, 5)]
        print("Pile", str(number) + ":", " ".join(groups))


def getHumanMove(one, two):
    pile = int(input("Which pile? "))
    if pile not in (1, 2):
        print("That is not a valid pile.")
        return getHumanMove(one, two)
    count = int(input("How many? "))
    if count < 1 or count > (one, two)[pile - 1]:
        print("That is not a legal move.")
        return getHumanMove(one, two)
    return pile, count


def updatePiles(pile, count, one, two):
    return (one - count, two) if pile == 1 else (one, two - count)


def computerMove(pile, count):
    return 3 - pile, count


one, two = initializeGame()
while one or two:
    displayPiles(one, two)
    pile, count = getHumanMove(one, two)
    one, two = updatePiles(pile, count, one, two)
    displayPiles(one, two)
    pile, count = computerMove(pile, count)
    print("I take", count, "from pile", pile)
    one, two = updatePiles(pile, count, one, two)
print("I win!")
input("Press Enter to exit")
