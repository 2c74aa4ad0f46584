# As few lines as it takes, and no loop. The tests make their own variants of this one.
b = input("Move? ")
print("The board is", b)
if b != "XXX":
    print("I play O")
    b += "O"
    print("The board is", b)
    b += input("Move? ")
    print("The board is", b)
o = "O" * (6 - len(b))
if o:
    print("I play", o)
    print("The board is", b + o)
print("I win!" if o else "You win!")
