/* The arena's ABI for games, for C and C++. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A game is a shared library that defines arena_game(). Structs only ever grow at their ends,
 * so a game built with this header loads in every later arena.
 *
 * Generated from the game SDK's abi.rs: change that, not this file. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The version of this ABI. Later hosts load games of every earlier version.
#define ARENA_GAME_ABI_VERSION 1

// No game has more seats.
#define ARENA_GAME_MAX_SEATS 16

// In `ArenaGameFacts.flags`: a seat must not see everything. Agents then get no list of moves.
#define ARENA_GAME_HIDDEN 1

// In `ArenaGameFacts.flags`: the amount of a return matters, and not just the order. It lies
// between `lowest` and `highest`.
#define ARENA_GAME_BOUNDED 2

// In `ArenaGameFacts.flags`: chance may act after the start. The host also looks for that, and
// for simultaneous moves, in some random games.
#define ARENA_GAME_CHANCE 4

// In `ArenaGameFacts.flags`: several seats may move at once.
#define ARENA_GAME_SIMULTANEOUS 8

// The seat that `draw` gets for a picture of everything.
#define ARENA_GAME_ALL_SEEING -1

// What the host gives `open`. It and its text last only for the call, except `fail`.
typedef struct ArenaGameSetup {
  // `sizeof(ArenaGameSetup)`.
  size_t size;
  // Every option with its value, as a JSON object. Names and types are those of the defaults.
  const char *options;
  // One option's value, or NULL if there is no such option. Text comes as it is, and any other
  // value as JSON.
  const char *(*option)(const struct ArenaGameSetup *setup, const char *name);
  // Fails the host's present call, on that call's thread, and copies the reason. What the call
  // then returns is ignored. In `open` it refuses the options, and later it stops the run.
  // Keep the pointer if you need it: it lasts for ever.
  void (*fail)(const char *reason);
} ArenaGameSetup;

// What `open` says of the game under its options. The host zeroes it, and sets `size` and two
// seats. Its text must last until `close`.
typedef struct ArenaGameFacts {
  // `sizeof(ArenaGameFacts)`.
  size_t size;
  // From 1 to `ARENA_GAME_MAX_SEATS`.
  uint32_t seats;
  // Any of `ARENA_GAME_HIDDEN`, `_BOUNDED`, `_CHANCE` and `_SIMULTANEOUS`.
  uint32_t flags;
  // With `ARENA_GAME_BOUNDED`, the lowest return.
  double lowest;
  // With `ARENA_GAME_BOUNDED`, the highest return.
  double highest;
  // The name for headings, or NULL.
  const char *title;
  // One line for `arena list`, or NULL.
  const char *about;
  // A name for each seat, or NULL.
  const char *const *seat_names;
} ArenaGameFacts;

// What a library exports, as `const ArenaGame *arena_game(void)`. It and its text are static.
//
// `rules` is what `open` returned, and must not change afterwards. A `state` is one position,
// from `start` or `copy`. Many live at once, on any thread, so keep nothing that changes in
// globals. A call that takes a const state must leave it as it is, and may run on several threads.
//
// Text is UTF-8. A call with `text` and `capacity` works as `snprintf` does: it writes what fits
// and returns the whole length without a NUL. If that is not below `capacity`, the host calls
// again with more room. No exception or panic may leave a call.
typedef struct ArenaGame {
  // `ARENA_GAME_ABI_VERSION`.
  uint32_t abi_version;
  // `sizeof(ArenaGame)`.
  uint32_t size;
  // Letters, digits and hyphens.
  const char *name;
  // The options' defaults as a JSON object, `{"stones": 21}`, or NULL. The host refuses others.
  const char *options;
  // Reads the options, fills in `facts`, and returns `rules`, which may be NULL. It may be
  // called again with other options. If it is NULL, there are two seats and nothing is hidden.
  void *(*open)(const struct ArenaGameSetup *setup, struct ArenaGameFacts *facts);
  // Frees `rules`, after all its states. It is not called if the process ends first. May be NULL.
  void (*close)(void *rules);
  // A new game. All its chance, now or later, comes from `seed`, so keep a generator in it.
  void *(*start)(const void *rules, uint64_t seed);
  // Frees a state.
  void (*destroy)(void *state);
  // The seats that move now, as bit `1 << seat` for each, or 0 at the end.
  uint32_t (*to_move)(const void *state);
  // Writes up to `capacity` distinct moves of a seat that is to move, and returns how many there
  // are: at least one. If they did not fit, the host calls again with more room.
  size_t (*legal)(const void *state, uint32_t seat, uint32_t *moves, size_t capacity);
  // Plays a legal move. Simultaneous moves are all collected first, and then played in the
  // seats' order with no call between but `chance`.
  void (*play)(void *state, uint32_t seat, uint32_t code);
  // Writes all that `seat` knows, as JSON. It is called for any seat at any time.
  size_t (*view)(const void *state, uint32_t seat, char *text, size_t capacity);
  // At the end, writes a number for each seat. More is better.
  void (*returns)(const void *state, double *returns);
  // Writes the text by which scripts and records know a move that has been legal. No two codes
  // have one text. If it is NULL, the text is the code's number.
  size_t (*move_text)(const void *rules, uint32_t code, char *text, size_t capacity);
  // A new state with the same future, chance included. If it is NULL, no agent can search.
  void *(*copy)(const void *state);
  // Makes all of a copy's future chance come from `seed`, also what was drawn beforehand and
  // has not been seen. It may be NULL only if chance does nothing after the start.
  void (*reseed)(void *state, uint64_t seed);
  // Deals again, from `seed` and what `seat` knows, all that it can't see in a copy that has
  // just been reseeded. If it is NULL, no agent can search a hidden game.
  void (*sample)(void *state, uint32_t seat, uint64_t seed);
  // A hash of the position and the seats to move. If it is NULL, the views are hashed.
  uint64_t (*key)(const void *state);
  // Writes a picture of what `seat` or `ARENA_GAME_ALL_SEEING` sees, as JSON. May be NULL.
  size_t (*draw)(const void *state, int32_t seat, char *text, size_t capacity);
  // Writes what replays call a move that is legal here. May be NULL.
  size_t (*move_name)(const void *state, uint32_t seat, uint32_t code, char *text, size_t capacity);
  // Writes what chance did in the last `start` or `play`, a line for each event, for the record.
  // No agent sees it. May be NULL.
  size_t (*chance)(const void *state, char *text, size_t capacity);
} ArenaGame;

// The one function that a game exports.
__attribute__((visibility("default"))) const ArenaGame *arena_game(void);

#ifdef __cplusplus
}
#endif

#endif
