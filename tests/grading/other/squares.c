/* Never flushes, so on a pipe it would show nothing until it ended. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char board[16] = "", move[4];
    while (printf(*board ? "What is your next move? " : "What is your move? "), scanf("%3s", move) == 1) {
        printf("The board is %s.\n", strcat(board, move));
        int left = 6 - strlen(board);
        if (left == 0) return puts("You win!") < 0;
        const char *mine = &"OOO"[left > 3 ? 2 : 3 - left];
        printf("I play %s.\nThe board is %s.\n", mine, strcat(board, mine));
        if (left <= 3) return puts("I win!") < 0;
    }
    return 1;
}
