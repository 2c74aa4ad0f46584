again = "y"
while again == "y":
    left = 21
    print("Whoever takes the last coin keeps them all. If that is you, you win!")
    while left:
        print(f"The purse holds {left} coin(s).")
        count = input(f"Take up to {min(3, left)}: ")
        while count not in list("123"[:left]):
            count = input("Try again: ")
        left -= int(count)
        print("You took", count)
        if not left:
            print("The coins are yours.")
            break
        print(f"The purse holds {left} coin(s).")
        count = left % 4 or 2
        left -= count
        print("I help myself to", ["one", "two", "three"][count - 1])
    else:
        print("The coins are mine.")
    again = input("Play again? (y/n) ")
