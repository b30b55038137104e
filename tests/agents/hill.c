/* An agent whose best settings are known: `x` is best at 0.7, and `n` at 12. The further it is from
 * them, the likelier it is to resign a move. Otherwise it plays at random. */
#include <stdlib.h>

#include "arena.h"

typedef struct {
    double risk;
    uint64_t random;
} Hill;

static double setting(const ArenaHost *host, const char *name, double usual) {
    const char *text = host->setting(host, name);
    return text ? atof(text) : usual;
}

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    Hill *hill = *agent = calloc(1, sizeof *hill);
    double x = setting(setup->host, "x", 0.7), n = setting(setup->host, "n", 12);
    if (n != (long)n || n < 0) return setup->host->fail(setup->host, "n is a count");
    hill->risk = (x - 0.7) * (x - 0.7) + (n - 12) * (n - 12) / 1600;
    return ARENA_OK;
}

static ArenaResult start(void *agent, const ArenaStart *start) {
    ((Hill *)agent)->random = start->seed;
    return ARENA_OK;
}

static uint64_t draw(Hill *hill) {
    hill->random = hill->random * 6364136223846793005u + 1442695040888963407u;
    return hill->random >> 33;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    Hill *hill = agent;
    reply->choice = turn->legal[draw(hill) % turn->legal_count];
    return draw(hill) / 2147483648.0 < hill->risk ? ARENA_RESIGN : ARENA_OK;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = ARENA_ABI_VERSION,
        .size = sizeof plugin,
        .name = "hill",
        .about = "Resigns more often the further its settings are from their best",
        .games = "*",
        .settings = "{\"x\": {\"default\": 0.7}, \"n\": {\"default\": 12}}",
        .create = create,
        .destroy = free,
        .start = start,
        .choose = choose,
    };
    return &plugin;
}
