# Asks for a name and an Enter, boasts, uses the name in its verdict, and offers another game.
name = input("Who is playing? ")
input(f"Good luck, {name}. You lose if I take the last chip. Press Enter to begin.")


def show(piles):
    print("Pile 1:", "*" * piles[0])
    print("Pile 2:", "*" * piles[1])


again = "y"
while again != "n":
    size = 0
    while size < 2:
        size = int(input("Chips per pile: "))
    piles = [size, size]
    while piles != [0, 0]:
        show(piles)
        pile = int(input(f"{name}, pick a pile: "))
        count = int(input("And an amount: "))
        if pile not in (1, 2) or not 0 < count <= piles[pile - 1]:
            print("Nice try.")
            continue
        piles[pile - 1] -= count
        print(name, "takes", count, "from pile", pile)
        show(piles)
        print("I take", count, "from pile", 3 - pile)
        piles[2 - pile] -= count
        print("I win every time, you know. Outlast me and you win!")
    print(name, "loses! Did you really expect a win?")
    again = input("Play again (y/n)? ")
