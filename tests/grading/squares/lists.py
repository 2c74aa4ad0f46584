# Prints its list as it is, and reads without sys.stdin.
import os


def play(board):
    print("Add to the board (X/XX/XXX): ", end="", flush=True)
    board += list(os.read(0, 100).decode().strip())
    print(board)
    if len(board) == 6:
        return "X"
    mine = "O" * (1 if len(board) < 3 else 6 - len(board))
    board += list(mine)
    print("My move:", mine)
    print(board)
    return "O" if len(board) == 6 else play(board)


print(play([]), "wins.")
