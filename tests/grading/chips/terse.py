# Every question is "> ", a refusal says nothing, and the piles are numbers on one line.
import sys


def ask(is_good):
    while True:
        sys.stdout.write("> ")
        number = int(sys.stdin.readline())
        if is_good(number):
            return number


a = b = ask(lambda n: n > 1)
while a:
    print(f"pile 1: {a}, pile 2: {b}")
    p = ask(lambda n: n in (1, 2))
    k = ask(lambda n: 0 < n <= a)
    print(f"pile 1: {a - k * (p == 1)}, pile 2: {b - k * (p == 2)}")
    print(f"My move: pile {3 - p}, {k} chips")
    a = b = a - k
sys.exit("I win")
