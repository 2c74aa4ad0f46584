# Asks for a name after the size, and waits for Enter before its own move and after an error.
size = int(input("Size of a pile? "))
while size <= 1:
    size = int(input("Size of a pile? "))
input("And what shall I call you? ")
left = [size, size]
while left[0]:
    print(f"Pile 1: {left[0]}\nPile 2: {left[1]}")
    pile = int(input("Which pile? "))
    count = int(input("How many? ")) if pile in (1, 2) else 0
    if count < 1 or count > left[0]:
        input("No good. Hit Enter and try once more.")
        continue
    left[pile - 1] -= count
    print(f"Pile 1: {left[0]}\nPile 2: {left[1]}")
    input("Hit Enter to see what I do.")
    left[2 - pile] -= count
    print(f"The computer removes {count} from pile {3 - pile}.")
print("The computer wins.")
