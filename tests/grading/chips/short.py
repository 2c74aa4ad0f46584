# As few lines as it takes. The tests make their own variants of this one.
n = 0
while n < 2:
    n = int(input("Size? "))
a = [n, n]


def show():
    for i in 0, 1:
        print(f"Pile {i+1}:", " ".join(("O" * a[i])[k : k + 5] for k in range(0, a[i], 5)))


while sum(a):
    show()
    p, k = int(input("Pile? ")), int(input("Count? "))
    while p not in (1, 2) or not 0 < k <= a[p - 1]:
        print("Not allowed.")
        p, k = int(input("Pile? ")), int(input("Count? "))
    a[p - 1] -= k
    show()
    a[2 - p] -= k
    print("I take", k, "from pile", 3 - p)
print("I win.")
