# Asks again for the count alone, in other words and with numbers in them. Accepts a size of 1.
from time import sleep

print("Hello! Whoever takes the last chip wins. I always win.")  # wording
n = 0
while n <= 0:
    n = int(input("Chips in each pile (1 or more):"))
piles = {1: n, 2: n}


def display():
    for number in piles:
        print("Pile", str(number) + ":", "o" * piles[number])


display()
while piles[1] or piles[2]:
    mine = int(input("Pile 1 or pile 2?"))
    while mine not in piles:
        mine = int(input("I only have 2 piles, try again:"))
    k = int(input("Take how many (1-%d)?" % piles[mine]))
    while k <= 0 or k > piles[mine]:
        print(f"I can't take {k} chips from pile {mine}. Pile {mine} has {piles[mine]}")  # wording
        k = int(input("Once more:"))
    piles[mine] -= k
    print("You took", k, "from pile", mine)  # wording
    display()
    other = 2 if mine == 1 else 1
    sleep(5)  # wording
    piles[other] -= k
    print("The computer has taken", k, "chips from pile", other)
    display()
print("Game over, computer wins")
