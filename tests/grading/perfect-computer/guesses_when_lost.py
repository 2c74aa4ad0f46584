import random
import time

print("WHOEVER TAKES THE LAST COIN KEEPS THEM ALL")
left, is_my_turn = 21, False
while left > 0:
    print("the purse holds", left, "coins")
    if is_my_turn:
        time.sleep(2)
        count = left % 4 or random.randint(1, 3)
        print("i help myself to", count)
    else:
        count = int(input("take up to %d:" % min(3, left)))
        if not 1 <= count <= min(3, left):
            continue
    left -= count
    is_my_turn = not is_my_turn
print("the purse holds 0 coins")
print("the coins are", "yours" if is_my_turn else "mine")
