/* A script that answers at once with a random legal move, so that only the arena's cost is left. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char line[1 << 16];
    uint64_t random = 0;
    while (fgets(line, sizeof line, stdin)) {
        char *found;
        if ((found = strstr(line, "\"legal\":["))) {
            const char *moves[512];
            size_t count = 0;
            found = strchr(found, '[') + 1;
            *strchr(found, ']') = 0;
            for (char *move = strtok(found, ","); move; move = strtok(NULL, ","))
                moves[count++] = move;
            random = random * 6364136223846793005u + 1442695040888963407u;
            printf("{\"move\":%s}\n", moves[(random >> 33) % count]);
        } else if (strstr(line, "\"type\":\"hello\"")) {
            puts("{\"type\":\"ready\"}");
        } else if ((found = strstr(line, "\"seed\":"))) {
            random = strtoull(strchr(found, ':') + 1, NULL, 10);
        }
        fflush(stdout);
    }
    return 0;
}
