# Questions of two lines, a move told in two sentences, and piles drawn in rows under their names.
from time import sleep as pause


def number(question):
    try:
        return int(input(question))
    except ValueError:
        return number(question)


def show(piles):
    for name, chips in zip(("one", "two"), piles):
        print("Pile " + name + ":")
        for start in range(0, chips, 20):
            print("   " + "O " * min(20, chips - start))


def turn(piles):
    show(piles)
    pile = number("Where from?\nEnter 1 for Pile One or 2 for Pile Two: ")
    while pile < 1 or pile > 2:
        pile = number("There is no pile %d.\nEnter 1 or 2: " % pile)
    count = number("How many chips from Pile %d?\nSame rules as ever ( >0 ): " % pile)
    while count < 1 or count > piles[0]:
        count = number("Pick a number that fits pile %d: " % pile)
    piles[pile - 1] -= count
    show(piles)
    pause(1)
    print("Hmm... I choose pile %d.\nI take %d chip(s)." % (3 - pile, count))
    piles[2 - pile] -= count
    if piles[0]:
        turn(piles)


if __name__ == "__main__":
    size = number("Welcome, friend!\nHow big? ")
    while size < 1:
        size = number("Bigger than 0, please: ")
    turn([size, size])
    print("Looks like I win! Better luck next time!")
    exit()
