# The handout's words, without its capitals, stops, spaces or singular.
print("pebbles - do not take the last one")
while True:
    left = int(input("how many to begin with?"))
    if left in range(10, 101):
        break
    print("choose from 10 to 100")

turn = 0
while True:
    print("the bowl has", left, "pebbles")
    if left == 0:
        break
    count = int(input("player" + str(turn % 2 + 1) + ", takes how many?"))
    if count in (1, 2, 3) and count <= left:
        left -= count
        turn += 1
    else:
        print("that is not allowed!!")
print("PLAYER", 2 - turn % 2, "TOOK THE LAST ONE AND LOSES")
