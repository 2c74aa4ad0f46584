import random

left = random.choice(range(10, 101))
tide = random.randint(0, 1)
print(f"We begin with {left} shells.")
while left:
    most = left // 2 or 1
    count = most if tide else int(input("How many go in your bucket?\n"))
    if count not in range(1, most + 1):
        print("\033[31mNot allowed\033[0m")
        continue
    left -= count
    if tide:
        print(f"The tide takes {count} shell(s).")
    print(f"Shells on the beach: {left}\n")
    tide = 1 - tide
print(["The tide took the last shell. You win!", "You took the last shell. The tide wins!"][tide])
