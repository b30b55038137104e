/* A UCI engine that answers at once with the next move of one game: `instant_uci MOVE...`. */
#include <stdio.h>
#include <string.h>

int main(int count, char **moves) {
    static char line[1 << 16];
    int played = 0;
    while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n")) {
        if (!strncmp(line, "position", 8)) {
            /* Each move takes five characters, as the game has no promotion. */
            const char *list = strstr(line, " moves ");
            played = list ? (int)(strlen(list) - 7) / 5 : 0;
        } else if (!strncmp(line, "go", 2)) {
            const char *move = played + 1 < count ? moves[played + 1] : "0000";
            printf("info depth 1 score cp 0 nodes 1 time 0 pv %s\nbestmove %s\n", move, move);
        } else if (!strcmp(line, "isready\n")) {
            puts("readyok");
        } else if (!strcmp(line, "uci\n")) {
            puts("id name Instant\nuciok");
        }
        fflush(stdout);
    }
    return 0;
}
