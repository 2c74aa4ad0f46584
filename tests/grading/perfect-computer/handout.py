print("Whoever takes the last coin keeps them all.")  # wording


def show(left):
    noun = "coin" if left == 1 else "coins"  # wording
    print(f"The purse holds {left} {noun}.")  # wording


left = 21
while True:
    show(left)  # wording
    most = min(3, left)
    count = int(input(f"Take up to {most}: "))
    while count < 1 or count > most:
        count = int(input(f"No, from 1 to {most}: "))
    left -= count
    if left == 0:
        print("The coins are yours.")
        break
    show(left)  # wording
    count = left % 4
    count = count or 1  # choice
    left -= count
    print(f"I help myself to {count}.")  # wording
    if left == 0:
        print("The coins are mine.")
        break
