left = 0
while left < 10 or left > 100:
    left = int(input("How many to begin with? "))
print("1. Two players\n2. Against the computer")
if input("Which? ") != "1":
    raise SystemExit("That is not written yet.")

player = 1
while left > 0:
    print("The bowl has", left, "pebbles.")
    count = int(input(f"Player {player} takes how many? "))
    if 1 <= count <= 3 and count <= left:
        left -= count
        player = 3 - player
print(f"Player {player} wins.")
