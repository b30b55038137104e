/* Nim as a library, with the fault that its option `fault` names. It strikes in one game in
 * four, after the arena's first look, unless the option `early` is set. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../games/sdk/include/arena_game.h"

#ifndef VERSION
#define VERSION ARENA_GAME_ABI_VERSION
#endif
#ifndef LEGAL
#define LEGAL legal
#endif

static void (*fail)(const char *reason);
static char fault[32];
static int is_early;

typedef struct {
    uint32_t left, turn, is_faulty;
} State;

static int has(const State *state, const char *name) {
    return state->is_faulty && state->left < 6 && !strcmp(fault, name);
}

static void *open_rules(const ArenaGameSetup *setup, ArenaGameFacts *facts) {
    fail = setup->fail;
    snprintf(fault, sizeof fault, "%s", setup->option(setup, "fault"));
    is_early = !strcmp(setup->option(setup, "early"), "true");
    if (!strcmp(fault, "refuses")) fail("that is no fault");
    return NULL;
}

static void *start(const void *rules, uint64_t seed) {
    State *state = malloc(sizeof *state);
    *state = (State){12, 0, is_early || (seed > 1000 && seed % 4 == 0)};
    return state;
}

static uint32_t to_move(const void *position) {
    const State *state = position;
    return has(state, "seat") ? 4 : state->left ? 1u << state->turn : 0;
}

size_t legal(const void *position, uint32_t seat, uint32_t *moves, size_t capacity) {
    const State *state = position;
    size_t count = has(state, "stuck") ? 0 : state->left < 3 ? state->left : 3;
    for (uint32_t at = 0; at < count && at < capacity; at++) moves[at] = has(state, "twice") ? 1 : at + 1;
    return has(state, "many") ? 100001 : count;
}

static void play(void *position, uint32_t seat, uint32_t taken) {
    State *state = position;
    if (has(state, "crash")) *(volatile int *)NULL = 1;
    if (has(state, "exit")) exit(0);
    if (has(state, "fail")) fail("the stones are lost");
#ifdef PRINTS
    puts("a stray print");
#endif
    while (has(state, "hang")) pause();
    state->left -= taken;
    state->turn = 1 - seat;
}

static size_t view(const void *position, uint32_t seat, char *text, size_t capacity) {
    const State *state = position;
    return (size_t)snprintf(text, capacity, has(state, "view") ? "left: %u" : "[%u]", state->left);
}

static void returns(const void *position, double *numbers) {
    const State *state = position;
    numbers[state->turn] = -1;
    if (!has(state, "returns")) numbers[1 - state->turn] = 1;
}

static void *copy(const void *position) {
    if (has(position, "search")) abort();
    return memcpy(malloc(sizeof(State)), position, sizeof(State));
}

const ArenaGame *arena_game(void) {
    static const ArenaGame game = {
        .abi_version = VERSION,
        .size = sizeof(ArenaGame),
        .name = "faulty",
        .options = "{\"fault\": \"none\", \"early\": false}",
        .open = open_rules,
        .start = start,
        .destroy = free,
        .to_move = to_move,
        .legal = LEGAL,
        .play = play,
        .view = view,
        .returns = returns,
        .copy = copy,
    };
    return &game;
}
