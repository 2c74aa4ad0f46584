from random import choice, randrange

left, turn, is_smart = randrange(10, 101), choice("pc"), choice([True, False])
print("take up to half of the shells, whoever takes the last one loses")
print("You start." if turn == "p" else "The tide starts.")
while left:
    legal = range(1, max(1, left // 2) + 1)
    print("shells on the beach", left)
    if turn == "c":
        winning = [count for count in legal if left - count in (1, 3, 7, 15, 31, 63)]
        count = choice(winning if is_smart and winning else legal)
        print("the tide takes", count, "shells")
    elif (count := int(input("how many go in your bucket?"))) not in legal:
        print("you may take from 1 to", legal[-1])
        continue
    left -= count
    turn = "p" if turn == "c" else "c"
print("the tide took the last shell, you win" if turn == "p" else "you took the last shell, the tide wins")
