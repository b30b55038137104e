/* The rogue as a script. Its argument lists its features, such as `"ping", "save"`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rogue.h"

static char line[1 << 16];

/* What follows a key in the line, or nothing. */
static char *after(const char *key) {
    char quoted[64];
    char *found = strstr(line, (snprintf(quoted, sizeof quoted, "\"%s\":", key), quoted));
    return found ? found + strlen(quoted) : "";
}

#define SETTING(field) sscanf(after(#field), "\"%511[^\"]", plan.field)

static bool is_type(const char *type) { return !strncmp(after("type") + 1, type, strlen(type)); }

static void say(const char *text) {
    if (!strcmp(plan.deed, "stutter")) {
        printf("\r\n{\"type\": \"info\", \"padding\": \"%*s\"}\r\n", 1 << 20, "");
        for (; text[1]; text++) putchar(*text), fflush(stdout);
        nap(1);
        printf("%s\r\n", text);
    } else {
        puts(text);
    }
    fflush(stdout);
}

static void pass(const char *moment) {
    reach(moment);
    if (!strcmp(plan.deed, "fail") && !strcmp(plan.when, moment))
        say("{\"type\": \"error\", \"reason\": \"it was told to\"}");
}

static void move(void) {
    char *moves[512], *legal = after("legal") + 1, answer[64];
    size_t count = 0;
    *strchr(legal, ']') = 0;
    for (char *move = strtok(legal, ","); move; move = strtok(NULL, ",")) moves[count++] = move;
    sprintf(answer, "{\"move\": %s}", strcmp(plan.deed, "illegal") ? moves[pick(count)] : "\"z9\"");
    pass("move");
    if (!strcmp(plan.deed, "twice") && is_due("move")) puts(answer);
    say(answer);
}

int main(int count, char **arguments) {
    if (getenv("ROGUE_AT_LOAD")) perform(getenv("ROGUE_AT_LOAD"));
    while (fgets(line, sizeof line, stdin)) {
        if (is_type("hello")) {
            SETTING(deed), SETTING(when), SETTING(target), SETTING(counter), SETTING(in_game);
            SETTING(state_dir);
            pass("create");
            sprintf(line, "{\"type\": \"ready\", \"features\": [%s]}", count > 1 ? arguments[1] : "");
            say(line);
        } else if (is_type("start")) {
            seed(strtoull(after("seed"), NULL, 10));
            pass("start");
        } else if (is_type("turn")) {
            move();
        } else if (is_type("end")) {
            pass("end");
        } else if (is_type("ping")) {
            say("{\"type\": \"pong\"}");
        } else if (is_type("save")) {
            pass("save");
            say("{\"type\": \"saved\"}");
        }
    }
    pass("quit");
    return 0;
}
