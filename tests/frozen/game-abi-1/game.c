/* A game of ABI version 1 that uses every call, and fails if the host breaks a promise.
 *
 * Each seat has a secret die. In each round all bid 0 to 2 at once, and a die is rolled. A seat
 * scores if its bid, its secret and the roll add up to a multiple of three. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arena_game.h"

#define SEATS 3
#define EXPECT(promise) \
    if (!(promise)) fail("the host broke a promise: " #promise)

static void (*fail)(const char *reason);

typedef struct {
    int rounds;
} Rules;

typedef struct {
    uint64_t random;
    int rounds_left, next_seat, roll, secrets[SEATS], bids[SEATS], points[SEATS];
} State;

static int die(uint64_t *random) {
    uint64_t bits = *random += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return 1 + (int)((bits ^ bits >> 31) % 6);
}

static void *open_rules(const ArenaGameSetup *setup, ArenaGameFacts *facts) {
    static const char *const names[SEATS] = {"left", "middle", "right"};
    fail = setup->fail;
    EXPECT(setup->size >= sizeof *setup && facts->size >= sizeof *facts);
    EXPECT(facts->seats == 2 && !facts->flags && !facts->title && !facts->seat_names);
    EXPECT(!strcmp(setup->option(setup, "word"), "plain") && !setup->option(setup, "none"));
    EXPECT(strstr(setup->options, "\"plain\""));
    Rules *rules = malloc(sizeof *rules);
    rules->rounds = atoi(setup->option(setup, "rounds"));
    facts->seats = SEATS;
    facts->flags = ARENA_GAME_HIDDEN | ARENA_GAME_BOUNDED | ARENA_GAME_CHANCE | ARENA_GAME_SIMULTANEOUS;
    facts->highest = rules->rounds;
    facts->title = "Thirds";
    facts->about = "Bid with a secret die";
    facts->seat_names = names;
    return rules;
}

static void *start(const void *rules, uint64_t seed) {
    State *state = calloc(1, sizeof *state);
    state->random = seed;
    state->rounds_left = ((const Rules *)rules)->rounds;
    for (int seat = 0; seat < SEATS; seat++) state->secrets[seat] = die(&state->random);
    return state;
}

static uint32_t to_move(const void *position) {
    const State *state = position;
    EXPECT(state->next_seat == 0);
    return state->rounds_left ? (1 << SEATS) - 1 : 0;
}

static size_t legal(const void *position, uint32_t seat, uint32_t *moves, size_t capacity) {
    const State *state = position;
    EXPECT(state->rounds_left && state->next_seat == 0 && seat < SEATS);
    for (uint32_t bid = 0; bid < 3 && bid < capacity; bid++) moves[bid] = 100 + bid;
    return 3;
}

static void play(void *position, uint32_t seat, uint32_t code) {
    State *state = position;
    EXPECT((int)seat == state->next_seat && code >= 100 && code < 103);
    state->bids[seat] = (int)code - 100;
    state->next_seat = (state->next_seat + 1) % SEATS;
    state->roll = state->next_seat ? 0 : die(&state->random);
    if (state->next_seat) return;
    for (int each = 0; each < SEATS; each++) {
        state->points[each] += (state->bids[each] + state->secrets[each] + state->roll) % 3 == 0;
    }
    state->rounds_left--;
}

/* It is long, and has line breaks, as a view may. */
static size_t view(const void *position, uint32_t seat, char *text, size_t capacity) {
    const State *state = position;
    EXPECT(state->next_seat == 0 && seat < SEATS);
    return (size_t)snprintf(text, capacity, "{\"secret\": %d,\n\"roll\": %d,%3000s\"left\": %d}\n",
                            state->secrets[seat], state->roll, "", state->rounds_left);
}

static void returns(const void *position, double *numbers) {
    const State *state = position;
    EXPECT(!state->rounds_left);
    for (int seat = 0; seat < SEATS; seat++) numbers[seat] = state->points[seat];
}

static size_t move_text(const void *rules, uint32_t code, char *text, size_t capacity) {
    EXPECT(rules && code >= 100 && code < 103);
    return (size_t)snprintf(text, capacity, "bid-%u", code - 100);
}

static void *copy(const void *position) { return memcpy(malloc(sizeof(State)), position, sizeof(State)); }

static void reseed(void *position, uint64_t seed) { ((State *)position)->random = seed; }

static void sample(void *position, uint32_t seat, uint64_t seed) {
    State *state = position;
    for (uint32_t other = 0; other < SEATS; other++) {
        if (other == seat) continue;
        state->secrets[other] = die(&seed);
        state->points[other] = 0;
    }
}

static uint64_t key(const void *position) {
    const State *state = position;
    uint64_t key = (uint64_t)state->rounds_left;
    for (int seat = 0; seat < SEATS; seat++) {
        key = key * 1000 + (uint64_t)(state->points[seat] * 10 + state->secrets[seat]);
    }
    return key;
}

static size_t draw(const void *position, int32_t seat, char *text, size_t capacity) {
    const State *state = position;
    EXPECT(seat >= ARENA_GAME_ALL_SEEING && seat < SEATS);
    char dice[SEATS + 1] = {0};
    for (int each = 0; each < SEATS; each++) {
        dice[each] = seat < 0 || seat == each ? (char)('0' + state->secrets[each]) : '?';
    }
    return (size_t)snprintf(text, capacity, "{\"text\": \"Dice: %s\"}", dice);
}

static size_t move_name(const void *position, uint32_t seat, uint32_t code, char *text, size_t capacity) {
    EXPECT(position && seat < SEATS);
    return (size_t)snprintf(text, capacity, "bids %u", code - 100);
}

static size_t chance(const void *position, char *text, size_t capacity) {
    int roll = ((const State *)position)->roll;
    return roll ? (size_t)snprintf(text, capacity, "rolled %d\n", roll) : 0;
}

const ArenaGame *arena_game(void) {
    static const ArenaGame game = {
        ARENA_GAME_ABI_VERSION, sizeof(ArenaGame), "thirds", "{\"rounds\": 2, \"word\": \"plain\"}",
        open_rules, free, start, free, to_move, legal, play, view, returns, move_text, copy, reseed,
        sample, key, draw, move_name, chance,
    };
    return &game;
}
