/* An agent for every kind of game that can be searched: any seats, chance, hidden cards and
 * simultaneous moves. It tries moves in random games, and plays the one with the best mean return.
 *
 *     cc -O2 -shared -fPIC -I ../include any_kind.c -o any_kind.so
 */
#include <stdlib.h>

#include "arena.h"

enum { GAMES_A_MOVE = 20, MOST_MOVES_TRIED = 50 };

typedef struct {
    const ArenaHost *host;
    ArenaState *state;
    uint64_t seed;
} Agent;

static double total_return(Agent *self, ArenaMove move, uint32_t seat) {
    const ArenaSimulator *simulator = self->host->simulator;
    double total = 0;
    for (int game = 0; game < GAMES_A_MOVE; game++) {
        /* Each sample has its own dice and its own guess at the hidden cards. */
        simulator->sample(self->host, self->state, self->seed++);
        simulator->play(self->state, move);
        simulator->play_out(self->state, self->seed++);
        total += simulator->returns(self->state, seat);
    }
    return total;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    /* There may be thousands of moves. */
    size_t step = turn->legal_count / MOST_MOVES_TRIED + 1;
    double best = 0;
    for (size_t i = 0; i < turn->legal_count; i += step) {
        double total = total_return((Agent *)agent, turn->legal[i], turn->seat);
        if (i == 0 || total > best) {
            best = total;
            reply->choice = turn->legal[i];
        }
    }
    return ARENA_OK;
}

static ArenaResult start(void *agent, const ArenaStart *game) {
    ((Agent *)agent)->seed = game->seed;
    return ARENA_OK;
}

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    const ArenaHost *host = setup->host;
    if (!host->extension(host, "arena.facts")) return host->fail(host, "it needs a later arena");
    Agent *self = (Agent *)calloc(1, sizeof *self);
    if (!self) return host->fail(host, "out of memory");
    self->host = host;
    self->state = host->simulator->create(host);
    *agent = self;
    return ARENA_OK;
}

static void destroy(void *agent) {
    Agent *self = (Agent *)agent;
    self->host->simulator->destroy(self->state);
    free(self);
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = ARENA_ABI_VERSION,
        .size = sizeof(ArenaPlugin),
        .name = "any-kind",
        .about = "Tries moves in random games",
        .games = "*",
        .flags = ARENA_ANY_KIND | ARENA_NEEDS_SIMULATOR | ARENA_NO_VIEW,
        .create = create,
        .destroy = destroy,
        .start = start,
        .choose = choose,
    };
    return &plugin;
}
