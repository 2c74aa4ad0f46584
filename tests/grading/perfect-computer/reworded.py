def play():
    coins = 21
    print("Coins left:", coins)  # wording
    while True:
        mine = int(input("How many do you want (1-3)? "))
        if mine not in [1, 2, 3] or mine > coins:
            print("You cannot take", mine)  # wording
            continue
        coins -= mine
        if coins == 0:
            return "You win!"
        print("Coins left:", coins)  # wording
        reply = coins % 4
        reply = reply or 3  # choice
        coins -= reply
        print("The computer grabs", reply)  # wording
        if coins == 0:
            return "You lose."
        print("Coins left:", coins)  # wording


print(play())
