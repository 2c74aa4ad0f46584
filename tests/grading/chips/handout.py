# The handout, word for word. mutate.py leaves alone the lines that are marked as wording.
import time


def draw(count):
    return " ".join("O" * min(5, count - start) for start in range(0, count, 5))  # wording


def show(one, two):
    print("Here are the piles")  # wording
    print("Pile 1:", draw(one))
    print("Pile 2:", draw(two))
    print()  # wording


def ask_move(one, two):
    while True:
        pile = int(input("Which pile would you like to take from? (1 or 2) "))
        if pile != 1 and pile != 2:
            print(pile, "is not a valid pile number")  # wording
            continue
        count = int(input(f"How many would you like from pile{pile}? "))
        if count > (one if pile == 1 else two):
            print("Pile", pile, "does not have that many chips. Try again.")  # wording
        elif count < 1:
            print("You must take at least one chip.")  # wording
        else:
            print("That was a legal move. Thank you.")  # wording
            return pile, count


def update(pile, count, one, two):
    if pile == 1:
        return one - count, two
    return one, two - count


print("Welcome to the game of chips. I know you know the rules so let's go.")  # wording
size = int(input("How many chips to start with in each pile? "))
while size < 2:
    print("That is too few.")  # wording
    size = int(input("How many chips to start with in each pile? "))
one = two = size
while one + two > 0:
    show(one, two)
    print("It is your turn.")  # wording
    pile, count = ask_move(one, two)
    one, two = update(pile, count, one, two)
    show(one, two)
    print("Now it is my turn. I'm thinking ...")  # wording
    time.sleep(3)  # wording
    print("I, the champion chips computer, will take", count, "chips from pile", 3 - pile)
    one, two = update(3 - pile, count, one, two)
print("The game is over and I won because I took the last chip.")
print("Thanks for playing. You wanna wager next time?")  # wording
