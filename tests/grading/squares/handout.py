# The decision tree as nested ifs, word for word.
first = input("What is your move? ")
print("The board is " + first + ".")
if first == "XXX":
    print("I play OOO.")
    print("The board is XXXOOO.")
    print("I win!")
else:
    print("I play O.")
    board = first + "O"
    print("The board is " + board + ".")
    board = board + input("What is your next move? ")
    print("The board is " + board + ".")
    if len(board) == 6:
        print("You win!")
    else:
        if len(board) == 3:
            answer = "OOO"
        elif len(board) == 4:
            answer = "OO"
        else:
            answer = "O"
        print("I play " + answer + ".")
        print("The board is " + board + answer + ".")
        print("I win!")
