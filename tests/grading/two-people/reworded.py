def ask(question, least, most):
    while True:
        answer = int(input(question))
        if least <= answer <= most:
            return answer
        print("Sorry,", answer, "will not do.")  # wording


pile = ask("Size of the pile (10-100): ", 10, 100)
mover, other = 1, 2
while pile != 0:
    print(pile, "remaining")  # wording
    pile = pile - ask(f"Your go, player {mover}. Pick 1, 2 or 3: ", 1, min(3, pile))
    mover, other = other, mover
print(f"Game over. The winner is player {mover}!")
