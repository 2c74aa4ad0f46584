# Colours, rules, a menu, taunts, asyncio, and each question on a line of its own.
import asyncio

WORDS = "zero one two three four five six".split()


def show(piles):
    print("\033[2J" + "=" * 30)
    for name, chips in zip(("First", "Second"), piles):
        print(f"{name} pile | \033[33m{'●' * chips}\033[0m ({chips})")
    print("=" * 30)


def ask(question):
    print(question)
    return int(input())


async def main():
    print("*** NIM ***\nYou win if you take the last chip.")
    while (size := ask("Choose a size from 2 up")) < 2:
        print(size, "is too small")
    piles = [size, size]
    show(piles)
    while sum(piles):
        pile = ask("1) Pile 1\n2) Pile 2\nYour choice")
        if not 1 <= pile <= 2:
            print("You lose nothing by trying again.")
            continue
        count = ask(f"Pile {pile} has {piles[pile - 1]} chips.\nYour amount")
        if not 1 <= count <= piles[pile - 1]:
            print(f"Take 1 to {piles[pile - 1]} chips from pile {pile}.")
            continue
        piles[pile - 1] -= count
        show(piles)
        print("Thinking", end="")
        for _ in range(3):
            await asyncio.sleep(2)
            print(".", end="", flush=True)
        piles[2 - pile] -= count
        amount = WORDS[count] if count < len(WORDS) else count
        print(f"\nYou picked {count}, so I pick {amount} from the other pile. You won't win!")
        show(piles)
    print("The winner is the computer. Maybe you'll win next time.")


asyncio.run(main())
