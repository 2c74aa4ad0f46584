import random

print("Take up to half of the shells. Whoever takes the last one loses.")  # wording
left = random.randint(10, 100)  # choice
is_tides_turn = random.random() < 0.5  # choice
while left > 0:
    print(f"Shells on the beach: {left}")
    most = max(1, left // 2)
    if is_tides_turn:
        count = random.randint(1, most)  # choice
        noun = "shell" if count == 1 else "shells"  # wording
        print(f"The tide takes {count} {noun}.")  # wording
    else:
        count = int(input("How many go in your bucket? "))
        while count < 1 or count > most:
            print(f"You may take from 1 to {most}.")  # wording
            count = int(input("How many go in your bucket? "))
    left -= count
    is_tides_turn = not is_tides_turn
if is_tides_turn:
    print("You took the last shell. The tide wins!")
else:
    print("The tide took the last shell. You win!")
