# Asks for the pile and the count before it looks at either, and draws zeros.
import time as clock


class Game:
    def __init__(self, size):
        self.piles = [size, size]

    def __str__(self):
        return "Pile 1: " + "0" * self.piles[0] + "\n\nPile 2: " + "0" * self.piles[1]

    def allows(self, pile, count):
        return pile in (1, 2) and 0 < count <= self.piles[pile - 1]

    def take(self, pile, count):
        self.piles[pile - 1] -= count
        print(self)


size = -1
while size <= 1:
    size = int(input("Size? "))
game = Game(size)
print(game)
while any(game.piles):
    pile = int(input("Which pile? "))
    count = int(input("How many? "))
    if game.allows(pile, count):
        game.take(pile, count)
        clock.sleep(2)  # wording
        print(f"I'll remove {count} from pile {3 - pile}")
        game.take(3 - pile, count)
    else:
        print("Illegal move! The piles are still")  # wording
        print(game)  # wording
print("You lose!")
