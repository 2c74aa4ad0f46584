# Asks for a name, gives it as the winner's, and waits at the end with no prompt.
print("What is your name?")
name = input()
board = input(name + ", what is your move? ")
print("The board is", board)
if len(board) < 3:
    board += "O"
    print("I play O, and the board is", board)
    board += input("And now? ")
    print("The board is", board)
if len(board) == 6:
    print(name, "wins!")
else:
    print("I play", "O" * (6 - len(board)))
    print("The board is", board.ljust(6, "O"))
    print("Computer wins!")
input()
