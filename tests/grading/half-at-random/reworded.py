import random


def limit(pile):
    return pile // 2 if pile > 1 else 1


def person(pile):
    while True:
        count = int(input(f"Your move (1 to {limit(pile)}): "))
        if 0 < count <= limit(pile):
            return count


def computer(pile):
    count = random.randint(1, limit(pile))  # choice
    print("Computer removes", count)  # wording
    return count


pile = random.randint(10, 100)  # choice
movers = random.sample([person, computer], 2)  # choice
while pile > 0:
    print("The pile is now", pile)
    pile -= movers[0](pile)
    movers.reverse()
print("You win!" if movers[0] == person else "The computer wins!")
