/* A plugin that plays at random, in C or C++, with snippets that a test defines.
 *
 * It is built anew for each test, as the arena goes by the symbols that a library needs.
 *   DRAW      a random number
 *   ON_START  statements before each game, with `seed`
 *   ON_MOVE   statements after each choice, with `turn` and `reply`
 */
#include <fcntl.h>
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arena.h"

#ifndef DRAW
#define DRAW next()
#endif
#ifndef ON_START
#define ON_START
#endif
#ifndef ON_MOVE
#define ON_MOVE
#endif

static const ArenaHost *host;
static uint64_t seed, state;

static inline uint64_t next(void) {
    return (state = state * 6364136223846793005u + 1442695040888963407u) >> 33;
}

/* 0, unless the rounding mode has changed or tiny numbers are flushed to zero. */
static inline unsigned float_modes(void) {
    volatile double half = 0.5, tiny = 1e-310;
    return (unsigned)lrint(half) + (tiny * half == 0);
}

/* Logs whether another agent's library is loaded in this process. */
static inline void log_company(void) {
    char line[1024];
    int libraries = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps)) libraries += strstr(line, ".arena-work") && strstr(line, "r-xp");
    fclose(maps);
    host->log(host, libraries > 1 ? "shared" : "alone");
}

static inline void *crash_soon(void *unused) {
    usleep(3000);
    abort();
}

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    host = setup->host;
    return ARENA_OK;
}

static ArenaResult start(void *agent, const ArenaStart *start) {
    state = seed = start->seed;
    ON_START;
    return ARENA_OK;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    reply->choice = turn->legal[(uint64_t)(DRAW) % turn->legal_count];
    ON_MOVE;
    return ARENA_OK;
}

const ArenaPlugin *arena_plugin(void) {
    static ArenaPlugin plugin;
    plugin.abi_version = ARENA_ABI_VERSION;
    plugin.size = sizeof plugin;
    plugin.name = "snippets";
    plugin.games = "*";
    plugin.create = create;
    plugin.start = start;
    plugin.choose = choose;
    return &plugin;
}
