// A right solution of config/assignments/perfect-computer.toml.
#include <stdio.h>

static void show(int left) {
    printf("The purse holds %d %s.\n", left, left == 1 ? "coin" : "coins");
}

int main(void) {
    puts("Whoever takes the last coin keeps them all.");
    int left = 21;
    while (1) {
        show(left);
        int most = left < 3 ? left : 3;
        int count = 0;
        printf("Take up to %d: ", most);
        while (scanf("%d", &count) == 1 && (count < 1 || count > most)) {
            printf("No, from 1 to %d: ", most);
        }
        left -= count;
        if (left == 0) {
            puts("The coins are yours.");
            return 0;
        }
        show(left);
        count = left % 4 ? left % 4 : 1;
        left -= count;
        printf("I help myself to %d.\n", count);
        if (left == 0) {
            puts("The coins are mine.");
            return 0;
        }
    }
}
