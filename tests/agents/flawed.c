/* A small learner with one of the flaws that `arena check` must find, named by its `flaw`. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arena.h"

typedef struct {
    char flaw[32], file[4096];
    /* `taste` steers its moves, and `heard` only counts. */
    unsigned taste, heard, started;
    uint64_t seed;
    bool learns;
} Agent;

static bool has(const Agent *self, const char *flaw) { return strcmp(self->flaw, flaw) == 0; }

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    const char *flaw = setup->host->setting(setup->host, "flaw");
    Agent *self = *agent = calloc(1, sizeof *self);
    snprintf(self->flaw, sizeof self->flaw, "%s", flaw ? flaw : "");
    if (has(self, "refuses")) return setup->host->fail(setup->host, "no");
    if (!setup->state_dir) return ARENA_OK;
    snprintf(self->file, sizeof self->file, "%s/heard", setup->state_dir);
    FILE *file = has(self, "never-loads-count") ? NULL : fopen(self->file, "r");
    if (file && (fscanf(file, "%u %u", &self->taste, &self->heard) != 2 || fclose(file))) abort();
    return ARENA_OK;
}

static ArenaResult start(void *agent, const ArenaStart *game) {
    Agent *self = agent;
    self->started++;
    self->learns = game->flags & ARENA_LEARN;
    self->seed = game->seed + self->taste;
    if (has(self, "unseeded")) self->seed += getpid();
    if (has(self, "remembers") && self->started == 1) self->seed++;
    return ARENA_OK;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    Agent *self = agent;
    if (has(self, "crashes-in-game-3") && self->started == 3) raise(SIGSEGV);
    if (has(self, "hangs")) pause();
    self->seed = self->seed * 6364136223846793005u + 1;
    reply->choice = turn->legal[(self->seed >> 32) % turn->legal_count];
    if (has(self, "illegal-as-second") && turn->seat == 1) reply->choice = turn->moves[0];
    return ARENA_OK;
}

static ArenaResult end(void *agent, const ArenaEnd *result) {
    Agent *self = agent;
    if (self->learns && !has(self, "never-loads-count")) self->taste += 2 + result->reward;
    if (self->learns || has(self, "counts-when-frozen")) self->heard++;
    return ARENA_OK;
}

static ArenaResult save(void *agent) {
    Agent *self = agent;
    FILE *file = fopen(self->file, "w");
    fprintf(file, "%u %u", has(self, "saves-half") ? 0 : self->taste, self->heard);
    return fclose(file) ? ARENA_FAILED : ARENA_OK;
}

static const char *explain(void *agent) {
    Agent *self = agent;
    self->seed += has(self, "explains-at-random");
    return "a whim";
}

static const void *extension(const char *name) {
    static const ArenaSave saver = {sizeof saver, save};
    static const ArenaText explainer = {sizeof explainer, explain};
    if (strcmp(name, "arena.save") == 0) return &saver;
    return strcmp(name, "arena.explain") == 0 ? &explainer : NULL;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        ARENA_ABI_VERSION, sizeof plugin, "flawed", NULL, "quarto", "{\"flaw\": {}}", 0,
        create, free, start, choose, end, extension,
    };
    return &plugin;
}
