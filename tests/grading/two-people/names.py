names = [input("First player's name: "), input("Second player's name: ")]
left = 0
while not 10 <= left <= 100:
    left = int(input("How many to begin with? "))

while left:
    print("o" * left)
    count = int(input(f"{names[0]}, how many?\n> "))
    if 0 < count <= min(3, left):
        left -= count
        names.reverse()
print(f"{names[1]} lost, so {names[0]} wins.")
input("Press Enter to exit")
