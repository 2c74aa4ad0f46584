print("Pebbles! Do not take the last one.")  # wording
left = int(input("How many to begin with? "))
while left < 10 or left > 100:
    print("Choose from 10 to 100.")  # wording
    left = int(input("How many to begin with? "))

player = 1
while left > 0:
    noun = "pebble" if left == 1 else "pebbles"  # wording
    print(f"\nThe bowl has {left} {noun}.")  # wording
    count = int(input(f"Player {player} takes how many? "))
    while count < 1 or count > 3 or count > left:
        print("That is not allowed.")  # wording
        count = int(input(f"Player {player} takes how many? "))
    left -= count
    if left == 0:
        print(f"Player {player} took the last one, and loses.")
    player = 3 - player
