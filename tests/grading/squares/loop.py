# A loop and a formula, a greeting, small letters, empty squares and no full stops.
print("Six squares. You are X and I am O. Fill the last one and you win")  # wording
board = ""
while True:
    move = input("Your move (X, XX or XXX):")
    print("You played", move)  # wording
    board += move
    print("Board:", board.ljust(6, "_").lower())  # wording
    if len(board) >= 6:
        print("Well done, you beat me")
        break
    count = (6 - len(board)) % 4 or 1
    print("Computer plays", "O" * count)
    board += "O" * count
    print("Board:", board.ljust(6, "_").lower())  # wording
    if len(board) == 6:
        print("Sorry, you lost")
        break
