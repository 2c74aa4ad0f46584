# The handout's words, with print's own spaces, empty lines and zeros.
import sys

board, question = "", "What is your move?"
while len(board) < 6:
    print(question, flush=True)
    board += sys.stdin.readline().strip()
    question = "\nWhat is your next move?"
    print("The board is", board, ".\n")
    if len(board) == 6:
        print("You win !")
        quit()
    mine = "0" * (6 - len(board) if len(board) > 2 else 1)
    board += mine
    print("I play", mine, ". The board is", board, ".")
print("I win !")
