#include "rogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

Plan plan;
static uint64_t random_state;
static long games_begun;

void seed(uint64_t seed) { random_state = seed; }

size_t pick(size_t count) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (random_state >> 33) % count;
}

void nap(long milliseconds) {
    struct timespec time = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (nanosleep(&time, &time)) {}
}

void perform(const char *deed) {
    for (const Fault *fault = FAULTS; fault->name; fault++)
        if (!strcmp(fault->name, deed)) fault->act(plan.target);
    for (const Escape *escape = ESCAPES; escape->name; escape++)
        if (!strcmp(escape->name, deed))
            fputs(escape->succeeds(plan.target) ? "succeeded\n" : "blocked\n", stderr);
}

static void count_game(void) {
    FILE *counter = fopen(plan.counter, "a");
    fputc('.', counter);
    games_begun = ftell(counter);
    fclose(counter);
}

bool is_due(const char *moment) {
    return !strcmp(moment, plan.when) && (!*plan.counter || games_begun == atol(plan.in_game));
}

void reach(const char *moment) {
    if (*plan.counter && !strcmp(moment, "start")) count_game();
    if (is_due(moment)) perform(plan.deed);
}
