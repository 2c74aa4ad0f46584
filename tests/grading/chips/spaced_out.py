# The handout's words, with other white space and another chip, and doc tests that are run.
import doctest
from time import *


def row(number, chips):
    """
    >>> row(1, 6)
    Pile 1 :  ooooo o
    """
    print("Pile", number, ": ", " ".join(["ooooo"] * (chips // 5) + ["o" * (chips % 5)]))


def show():
    print("\nHere are the piles ")
    row(1, left[1])
    row(2, left[2])


def move():
    pile = int(input("\nWhich pile would you like to take from?\n(1 or 2)"))
    if pile not in left:
        print(" ", pile, " is not a valid pile number\n")
        return move()
    count = int(input("How many would you like from pile " + str(pile) + " ?"))
    if count <= 0:
        print("\n You must take at least one chip. \n")
        return move()
    if count > left[pile]:
        print("Pile", pile, "does not have that many chips.\nTry again.")
        return move()
    return pile, count


doctest.testmod()
print("Welcome to the game of chips.  I know you know the rules so let's go.\n")
while (size := int(input("How many chips to start with in each pile?"))) < 2:
    print("Oops! You can't start with", size, "chips.\nPlease try again.")
left = {1: size, 2: size}
while left[1]:
    show()
    print("It is your turn.", end=" ")
    pile, count = move()
    print("That was a legal move.  Thank you.")
    left[pile] -= count
    show()
    print("Now it is my turn.  I'm thinking...")
    sleep(3)
    print("I, the champion chips computer, will take ", count, " chips from pile ", 3 - pile)
    left[3 - pile] -= count
print("The game is over and I won because I took the last chip.")
print("Thanks for playing.  You wanna wager next time?")
