/* A learner that counts the results that it hears. Its moves depend on the count, so one game
 * lost or doubled changes all that follow. Settings: `sleep_us` a move, and `enough` results. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arena.h"

#ifndef NAME
#define NAME "tally"
#endif
#ifndef GAMES
#define GAMES "*"
#endif
#ifndef SALT
#define SALT 0
#endif

typedef struct {
    char file[4096];
    long heard, sleep_us, enough;
    uint64_t random[2];
    bool learns;
} Tally;

static long setting(const ArenaHost *host, const char *name) {
    const char *text = host->setting(host, name);
    return text ? atol(text) : 0;
}

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    Tally *tally = *agent = calloc(1, sizeof *tally);
    tally->sleep_us = setting(setup->host, "sleep_us");
    tally->enough = setting(setup->host, "enough");
    if (!setup->state_dir) return ARENA_OK;
    snprintf(tally->file, sizeof tally->file, "%s/heard", setup->state_dir);
    FILE *file = fopen(tally->file, "r");
    if (!file) return ARENA_OK;
    bool is_whole = fscanf(file, "%ld", &tally->heard) == 1;
    fclose(file);
    return is_whole ? ARENA_OK : setup->host->fail(setup->host, "its count is damaged");
}

static ArenaResult start(void *agent, const ArenaStart *start) {
    Tally *tally = agent;
    tally->learns = start->flags & ARENA_LEARN;
    tally->random[start->seat] = start->seed + tally->heard + SALT;
    return ARENA_OK;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    Tally *tally = agent;
    uint64_t *random = &tally->random[turn->seat];
    *random = *random * 6364136223846793005u + 1442695040888963407u;
    reply->choice = turn->legal[(*random >> 33) % turn->legal_count];
    if (tally->sleep_us) usleep(tally->sleep_us);
    return ARENA_OK;
}

static ArenaResult end(void *agent, const ArenaEnd *end) {
    Tally *tally = agent;
    (void)end;
    tally->heard += tally->learns;
    return tally->enough && tally->heard >= tally->enough ? ARENA_TRAINED : ARENA_OK;
}

static ArenaResult save(void *agent) {
    Tally *tally = agent;
    FILE *file = fopen(tally->file, "w");
    if (!file) return ARENA_FAILED;
    fprintf(file, "%ld", tally->heard);
    return fclose(file) ? ARENA_FAILED : ARENA_OK;
}

static const void *extension(const char *name) {
    static const ArenaSave saving = {sizeof saving, save};
    return strcmp(name, "arena.save") ? NULL : &saving;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = ARENA_ABI_VERSION,
        .size = sizeof plugin,
        .name = NAME,
        .about = "Counts its results",
        .games = GAMES,
        .settings = "{\"sleep_us\": {\"default\": 0}, \"enough\": {\"default\": 0}}",
        .create = create,
        .destroy = free,
        .start = start,
        .choose = choose,
        .end = end,
        .extension = extension,
    };
    return &plugin;
}
