"""Waits for a yes, teases, and ends with a menu."""
import random

if input("Shall we play (y/n)? ") != "y":
    raise SystemExit
choice = 1
while choice == 1:
    board = ""
    while len(board) < 6:
        board += input("Your turn: ")
        print("Board:", board)
        if len(board) < 6:
            mine = "O" * ((6 - len(board)) % 4 or 1)
            board += mine
            print(random.choice(["You win some, you lose some.", "Watch me win.", "Hmm."]))
            print("I put", mine)
            print("Board:", board)
    print("You won." if board.endswith("X") else "I won, how about that?")
    choice = int(input("1 for another game, 2 to stop: "))
