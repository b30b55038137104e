/* A plugin for games of any kind, on the header beside it. Never edit either. It fails, and so forfeits,
 * if the host breaks a promise of that header. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arena.h"

#define EXPECT(condition) \
    if (!(condition)) return self->host->fail(self->host, "broken: " #condition)

typedef struct {
    const ArenaHost *host;
    const ArenaFacts *facts;
    ArenaState *root, *next;
    uint64_t seed;
} Agent;

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    Agent *self = *agent = calloc(1, sizeof *self);
    const ArenaHost *host = self->host = setup->host;
    const ArenaFacts *facts = self->facts = host->extension(host, "arena.facts");
    EXPECT(facts && facts->size >= sizeof *facts && facts->options[0] == '{');
    EXPECT(host->simulator->size >= sizeof *host->simulator);
    EXPECT(facts->seats >= 1 && facts->seats <= ARENA_MAX_SEATS && facts->hidden == setup->hidden);
    EXPECT(facts->built_in == !strcmp(setup->game, "tictactoe"));
    EXPECT(facts->simultaneous == !strcmp(setup->game, "matrix"));
    EXPECT(facts->chance == !strcmp(setup->game, "guess"));
    EXPECT(facts->amounts == (facts->simultaneous || !strcmp(setup->game, "pick")));
    EXPECT(facts->searchable == !strstr(facts->options, "\"copyable\":false"));
    self->root = host->simulator->create(host);
    self->next = host->simulator->create(host);
    EXPECT((host->simulator->to_move(self->root) == ARENA_NOBODY) == !facts->searchable);
    return ARENA_OK;
}

static void destroy(void *agent) {
    Agent *self = agent;
    self->host->simulator->destroy(self->root);
    self->host->simulator->destroy(self->next);
    free(self);
}

static ArenaResult start(void *agent, const ArenaStart *game) {
    Agent *self = agent;
    EXPECT(game->seat < self->facts->seats);
    self->seed = game->seed;
    return ARENA_OK;
}

static ArenaResult search(Agent *self, const ArenaTurn *turn, ArenaMove move, const char *text) {
    const ArenaSimulator *simulator = self->host->simulator;
    const ArenaFacts *facts = self->facts;
    simulator->sample(self->host, self->root, self->seed++);
    EXPECT(simulator->to_move(self->root) == (int32_t)turn->seat);
    EXPECT(simulator->status(self->root) ==
           (turn->seat < 2 ? (ArenaStatus)turn->seat : ARENA_LATER_TO_MOVE));
    EXPECT(simulator->movers(self->root) == (facts->simultaneous ? 3u : 1u << turn->seat));
    EXPECT(simulator->legal(self->root, NULL, 0) == turn->legal_count);
    EXPECT(simulator->returns(self->root, turn->seat) == 0);

    char seen[256];
    EXPECT(simulator->view(self->root, turn->seat, seen, sizeof seen) == turn->view_size);
    EXPECT(!memcmp(seen, turn->view, turn->view_size));
    EXPECT(simulator->move_text(self->root, move, seen, sizeof seen) && !strcmp(seen, text));

    simulator->copy(self->next, self->root);
    EXPECT(simulator->play(self->next, UINT32_MAX) == ARENA_ILLEGAL);
    EXPECT(simulator->key(self->next) == simulator->key(self->root));
    EXPECT(simulator->play(self->next, move) != ARENA_ILLEGAL);
    ArenaStatus ending = simulator->play_out(self->next, self->seed++);
    EXPECT(simulator->to_move(self->next) == ARENA_NOBODY && simulator->movers(self->next) == 0);
    double first = simulator->returns(self->next, 0), second = simulator->returns(self->next, 1);
    EXPECT(first >= facts->lowest_return && first <= facts->highest_return);
    EXPECT(ending == (facts->seats != 2  ? ARENA_ENDED
                      : first > second   ? ARENA_FIRST_WON
                      : first < second   ? ARENA_SECOND_WON
                                         : ARENA_DRAWN));
    return ARENA_OK;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    Agent *self = agent;
    const ArenaFacts *facts = self->facts;
    char text[201];
    EXPECT(turn->view_size > 0 && (facts->built_in || strlen(turn->view) == turn->view_size));
    EXPECT(turn->move_count == 0 || !(facts->hidden || facts->simultaneous));
    reply->choice = turn->legal[turn->legal_count - 1];
    EXPECT(self->host->move_text(self->host, reply->choice, text, sizeof text) && text[0] != '#');
    return facts->searchable ? search(self, turn, reply->choice, text) : ARENA_OK;
}

static ArenaResult end(void *agent, const ArenaEnd *result) {
    Agent *self = agent;
    char text[201];
    EXPECT(result->size >= sizeof *result && result->played_out);
    EXPECT(result->reward == (result->value > 0) - (result->value < 0));
    EXPECT(self->facts->seats > 1 || result->value == 499);
    EXPECT((result->move_count == 0) == self->facts->hidden);
    for (size_t i = 0; i < result->move_count; i++)
        EXPECT(self->host->move_text(self->host, result->moves[i], text, sizeof text) &&
               text[0] != '#');
    return ARENA_OK;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = ARENA_ABI_VERSION,
        .size = sizeof(ArenaPlugin),
        .name = "any-kind-1",
        .games = "*",
        .flags = ARENA_ANY_KIND,
        .create = create,
        .destroy = destroy,
        .start = start,
        .choose = choose,
        .end = end,
    };
    return &plugin;
}
