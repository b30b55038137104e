/* A plugin of ABI version 1 that declares `*`, and knows the games only through the simulator. It
 * takes for granted what that version promised: two seats, and status codes 2 to 4 as results.
 * Never edit it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arena.h"

enum { MAX_DEPTH = 8, DEALS = 8 };

typedef struct {
    const ArenaHost *host;
    ArenaState *states[MAX_DEPTH + 1]; /* The position at each ply, reused for every search. */
    int depth, deals;
    uint32_t seat;
    uint64_t random;
    char explanation[80];
} Searcher;

static uint64_t next_seed(Searcher *self) {
    return self->random = self->random * 6364136223846793005u + 1442695040888963407u;
}

/* 1 if this agent won, -1 if it lost and 0 for a draw. */
static int reward(const Searcher *self, ArenaStatus ending) {
    if (ending == ARENA_DRAWN) return 0;
    return (uint32_t)(ending - ARENA_FIRST_WON) == self->seat ? 1 : -1;
}

/* This agent's value after `move` is played in the position at `ply`. */
static int value_after(Searcher *self, int ply, ArenaMove move, int alpha, int beta) {
    const ArenaSimulator *simulator = self->host->simulator;
    ArenaState *state = self->states[ply + 1];
    simulator->copy(state, self->states[ply]);
    ArenaStatus status = simulator->play(state, move);
    /* A real result outweighs a random game's, and an early one a late one. */
    if (status >= ARENA_FIRST_WON) return reward(self, status) * (100 - ply);
    if (ply + 1 == self->depth) return reward(self, simulator->play_out(state, next_seed(self)));

    ArenaMove moves[ARENA_MAX_LEGAL_MOVES];
    size_t count = simulator->legal(state, moves, ARENA_MAX_LEGAL_MOVES);
    bool mine = (uint32_t)status == self->seat; /* A seat may move twice running. */
    for (size_t i = 0; i < count && alpha < beta; i++) {
        int value = value_after(self, ply + 1, moves[i], alpha, beta);
        if (mine && value > alpha) alpha = value;
        if (!mine && value < beta) beta = value;
    }
    return mine ? alpha : beta;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    Searcher *self = (Searcher *)agent;
    int totals[ARENA_MAX_LEGAL_MOVES] = {0};
    self->seat = turn->seat;
    for (int deal = 0; deal < self->deals; deal++) {
        self->host->simulator->sample(self->host, self->states[0], next_seed(self));
        for (size_t i = 0; i < turn->legal_count; i++)
            totals[i] += value_after(self, 0, turn->legal[i], -100, 100);
    }
    size_t best = (next_seed(self) >> 32) % turn->legal_count;
    for (size_t i = 0; i < turn->legal_count; i++)
        if (totals[i] > totals[best]) best = i;
    reply->choice = turn->legal[best];

    char name[16];
    self->host->move_text(self->host, reply->choice, name, sizeof name);
    snprintf(self->explanation, sizeof self->explanation, "%s is worth %.1f at depth %d", name,
             (double)totals[best] / self->deals, self->depth);
    return ARENA_OK;
}

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    const ArenaHost *host = setup->host;
    const char *setting = host->setting(host, "depth");
    char *rest = NULL;
    long depth = setting ? strtol(setting, &rest, 10) : 2;
    if (depth < 1 || depth > MAX_DEPTH || (rest && *rest))
        return host->fail(host, "the setting `depth` must be from 1 to 8");

    Searcher *self = (Searcher *)calloc(1, sizeof *self);
    if (!self) return host->fail(host, "out of memory");
    self->host = host;
    self->depth = (int)depth;
    self->deals = setup->hidden ? DEALS : 1;
    for (int ply = 0; ply <= depth; ply++) self->states[ply] = host->simulator->create(host);
    *agent = self;
    return ARENA_OK;
}

static void destroy(void *agent) {
    Searcher *self = (Searcher *)agent;
    for (int ply = 0; ply <= self->depth; ply++) self->host->simulator->destroy(self->states[ply]);
    free(self);
}

static ArenaResult start(void *agent, const ArenaStart *game) {
    ((Searcher *)agent)->random = game->seed;
    return ARENA_OK;
}

static const char *explain(void *agent) { return ((Searcher *)agent)->explanation; }

static const void *extension(const char *name) {
    static const ArenaText explainer = {sizeof(ArenaText), explain};
    return strcmp(name, "arena.explain") == 0 ? &explainer : NULL;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = ARENA_ABI_VERSION,
        .size = sizeof(ArenaPlugin),
        .name = "search",
        .about = "Alpha-beta over the simulator, with random games at the horizon",
        .games = "*",
        .settings = "{\"depth\": {\"default\": 2, \"about\": \"Moves to look ahead\"}}",
        .flags = 0,
        .create = create,
        .destroy = destroy,
        .start = start,
        .choose = choose,
        .end = NULL,
        .extension = extension,
    };
    return &plugin;
}
