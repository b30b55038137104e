/* The arena's plugin ABI, for C and C++. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A plugin is a shared library that defines arena_plugin(). Structs only ever grow at their
 * ends, so a plugin built with this header loads in every later arena.
 *
 * Generated from the SDK's abi.rs and each game's view.rs: change those, not this file. */
#ifndef ARENA_H
#define ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ArenaHost;

// The version of this ABI. Later hosts load plugins of every earlier version.
#define ARENA_ABI_VERSION 1

// No position has more legal moves, unless the plugin sets `ARENA_ANY_KIND` or `ARENA_ANY_SIZE`.
#define ARENA_MAX_LEGAL_MOVES 384

// No game has more seats.
#define ARENA_MAX_SEATS 16

// In `ArenaPlugin.flags`: it plays badly until trained, so the host warns if it isn't.
#define ARENA_NEEDS_TRAINING 1

// In `ArenaPlugin.flags`: its `games` include those with any number of seats, chance, private or
// simultaneous moves, returns whose amount matters, no simulator, and moves and views of any size.
#define ARENA_ANY_KIND 2

// In `ArenaPlugin.flags`: it takes any number of legal moves and views of any size.
#define ARENA_ANY_SIZE 4

// In `ArenaPlugin.flags`: it reads no `view` in `choose` or `end`, which may then be empty.
#define ARENA_NO_VIEW 8

// In `ArenaPlugin.flags`: offer it no game that has no simulator.
#define ARENA_NEEDS_SIMULATOR 16

// From `ArenaSimulator.to_move`: the game is over.
#define ARENA_NOBODY -1

// In `ArenaStart.flags`: learn from this game. Without it, change nothing that outlasts the game.
#define ARENA_LEARN 1

// In `ArenaStart.flags`: the game belongs to the `train` phase and is not rated.
#define ARENA_TRAINING 2

// In `ArenaStart.flags`: self-play. This agent gets `start`, `choose` and `end` for both seats.
#define ARENA_BOTH_SEATS 4

// In `ArenaStart.flags`: the host will ask for this game's explanations.
#define ARENA_EXPLAIN 8

// A time in `ArenaTurn` that does not apply.
#define ARENA_NO_TIME -1

// A full position inside the simulator.
typedef struct ArenaState ArenaState;

// What an agent's function returns.
typedef int32_t ArenaResult;

// The seat to move, 0 or 1, or how the game ended. Of two seats, the higher return wins.
typedef int32_t ArenaStatus;

// A move's code. Each game's view says what its codes mean.
typedef uint32_t ArenaMove;

// The rules of the game in play, for agents that search. It is static, and states may outlive the agent.
//
// Any thread may call these, but no two on one state at once. Seats that move at once take turns here.
// In a game that has no simulator, every state is a finished game.
typedef struct ArenaSimulator {
  size_t size;
  // A new state at the game's usual start. It is the caller's until `destroy`.
  struct ArenaState *(*create)(const struct ArenaHost *host);
  void (*destroy)(struct ArenaState *state);
  // Sets `state` to the present position, with whatever this seat cannot see and all future chance
  // drawn from `seed`. Call it only while `choose` runs. At other times it changes nothing.
  void (*sample)(const struct ArenaHost *host, struct ArenaState *state, uint64_t seed);
  // The copy has the same future chance.
  void (*copy)(struct ArenaState *to, const struct ArenaState *from);
  ArenaStatus (*status)(const struct ArenaState *state);
  // Writes up to `capacity` legal moves, and returns how many there are.
  size_t (*legal)(const struct ArenaState *state, ArenaMove *moves, size_t capacity);
  // Plays a move and returns the new status, or `ARENA_ILLEGAL`.
  ArenaStatus (*play)(struct ArenaState *state, ArenaMove code);
  // Plays uniformly random moves to the end, and returns how the game ended.
  ArenaStatus (*play_out)(struct ArenaState *state, uint64_t seed);
  // A hash of the position and the seat to move. Like a view, it shows simultaneous moves only
  // once all are made.
  uint64_t (*key)(const struct ArenaState *state);
  // Writes `seat`'s view if it fits in `capacity` bytes, and returns its size.
  size_t (*view)(const struct ArenaState *state, uint32_t seat, void *view, size_t capacity);
  // The seat to move, or `ARENA_NOBODY`.
  int32_t (*to_move)(const struct ArenaState *state);
  // The seats that move at once now, whether they have yet or not: bit `n` is seat `n`.
  uint64_t (*movers)(const struct ArenaState *state);
  // A seat's return in a finished game, and 0 before. More is better.
  double (*returns)(const struct ArenaState *state, uint32_t seat);
  // Writes the text of a move that is legal in `state` as `snprintf` would, and returns its length.
  size_t (*move_text)(const struct ArenaState *state, ArenaMove code, char *text, size_t capacity);
} ArenaSimulator;

// What the host lends an agent, from `create` until `destroy` returns.
//
// Any thread may call these. Text is UTF-8 and ends with a NUL. The host copies what it is given.
typedef struct ArenaHost {
  size_t size;
  const struct ArenaSimulator *simulator;
  // Records why the present call fails, and returns `ARENA_FAILED`.
  ArenaResult (*fail)(const struct ArenaHost *host, const char *reason);
  // Adds a line to the agent's log. Unlike printing, it costs the agent no isolation.
  void (*log)(const struct ArenaHost *host, const char *line);
  // Shows the user a warning, once.
  void (*warn)(const struct ArenaHost *host, const char *warning);
  // One of the agent's `params`, or NULL if the user left it out. Text comes as it is, and
  // any other value as JSON. It lasts as long as the host.
  const char *(*setting)(const struct ArenaHost *host, const char *name);
  // Writes a move's notation as `snprintf` would, and returns its length. 16 bytes are enough in a
  // built-in game. Another game's takes up to 201, and it names only the `legal` and `moves` of the
  // present call, or of the turn that is being explained.
  size_t (*move_text)(const struct ArenaHost *host, ArenaMove code, char *text, size_t capacity);
  // An optional part by its name, such as `arena.facts`, or NULL.
  const void *(*extension)(const struct ArenaHost *host, const char *name);
} ArenaHost;

// What an agent is created for. It and its text last only for the call, except `host`.
typedef struct ArenaSetup {
  size_t size;
  const struct ArenaHost *host;
  // The game's name, such as `go`.
  const char *game;
  // The game with all its options, such as `go:size=9,komi=7.5`.
  const char *game_spec;
  // The agent's `params` as a JSON object.
  const char *params;
  // A private folder with what the agent has learned, empty at first. Load from it here.
  // NULL if the agent neither has a state nor learns.
  const char *state_dir;
  // Whether the seats see only a part of the position.
  bool hidden;
} ArenaSetup;

// The start of a game. It lasts only for the call.
typedef struct ArenaStart {
  size_t size;
  uint32_t seat;
  // Any of `ARENA_LEARN`, `ARENA_TRAINING`, `ARENA_BOTH_SEATS` and `ARENA_EXPLAIN`.
  uint32_t flags;
  // Draw all of this game's randomness from it, and runs will repeat exactly.
  uint64_t seed;
  // The starting position as text, without a final NUL. Empty if usual or hidden.
  const char *position;
  size_t position_length;
} ArenaStart;

// A request for a move. It lasts only for the call.
typedef struct ArenaTurn {
  size_t size;
  uint32_t seat;
  // This seat's view: a built-in game's struct, or another game's JSON, with a NUL after it.
  const void *view;
  size_t view_size;
  // The legal moves. There is at least one.
  const ArenaMove *legal;
  size_t legal_count;
  // Every move of the game so far, the opening's included. A game from outside gives none if it is
  // hidden, and simultaneous moves only once all are made.
  const ArenaMove *moves;
  size_t move_count;
  // The most that this move may take, or `ARENA_NO_TIME`.
  int64_t time_ms;
  // With a running clock, what each move adds, and `time_ms` is all that is left for the game.
  // Otherwise `ARENA_NO_TIME`.
  int64_t increment_ms;
} ArenaTurn;

// The answer to a turn. The host zeroes it and sets `size`.
typedef struct ArenaReply {
  size_t size;
  // One of the legal moves.
  ArenaMove choice;
  // Optional: the position's value for this seat, in hundredths of a pawn or the like.
  // A mate in n plies is 30000 - n.
  int32_t score;
  // Optional: the depth searched. `score` counts only if this is above 0.
  uint32_t depth;
} ArenaReply;

// The end of a game. It lasts only for the call.
typedef struct ArenaEnd {
  size_t size;
  uint32_t seat;
  // 1 if this seat is ahead of all others, -1 if it is behind one, and else 0.
  int32_t reward;
  const void *view;
  size_t view_size;
  const ArenaMove *moves;
  size_t move_count;
  // False after a forfeit, a resignation or an adjudication.
  bool played_out;
  // This seat's return.
  double value;
} ArenaEnd;

// What a library exports, as `const ArenaPlugin *arena_plugin(void)`. It and its text are static.
//
// Several agents of one plugin may live at once, so keep their data behind `agent`. The host
// calls them from one thread. No exception or panic may leave a call.
typedef struct ArenaPlugin {
  // `ARENA_ABI_VERSION`.
  uint32_t abi_version;
  // `sizeof(ArenaPlugin)`.
  uint32_t size;
  const char *name;
  // One line for `arena list`, or NULL.
  const char *about;
  // The games that it plays, with commas between. `*` is every game, and `open` is every game
  // in which nothing is hidden. Without `ARENA_ANY_KIND`, those two take in only the games from
  // outside that are like the open built-in ones.
  const char *games;
  // Its settings as JSON, `{"depth": {"default": 3, "about": "Moves to look ahead"}}`, or NULL.
  // The host refuses `params` that are not named here.
  const char *settings;
  // Any of `ARENA_NEEDS_TRAINING`, `ARENA_ANY_KIND`, `ARENA_ANY_SIZE`, `ARENA_NO_VIEW` and
  // `ARENA_NEEDS_SIMULATOR`.
  uint32_t flags;
  // Makes an agent and stores its handle, which the other calls get back. May be NULL.
  ArenaResult (*create)(const struct ArenaSetup *setup, void **agent);
  // Frees an agent. It is not called if the process ends first. May be NULL.
  void (*destroy)(void *agent);
  // Begins a game. An agent that doesn't learn must forget the games before. May be NULL.
  ArenaResult (*start)(void *agent, const struct ArenaStart *start);
  // Chooses a move. Only this call is on the game's clock.
  ArenaResult (*choose)(void *agent, const struct ArenaTurn *turn, struct ArenaReply *reply);
  // Hears the result, and learns if `start` said so. May be NULL.
  ArenaResult (*end)(void *agent, const struct ArenaEnd *end);
  // The static struct of an optional part by its name, or NULL. May itself be NULL.
  const void *(*extension)(const char *name);
} ArenaPlugin;

// The optional part `arena.save`.
typedef struct ArenaSave {
  size_t size;
  // Writes all that the agent has learned into its `state_dir`. The host calls it between
  // games, keeps a copy of the folder, and may go on with a new agent that loads it.
  ArenaResult (*save)(void *agent);
} ArenaSave;

// The optional parts `arena.explain`, which tells why the agent chose its last move, and
// `arena.series`, which gives a JSON list of charts for the report page.
typedef struct ArenaText {
  size_t size;
  // The text, which is the agent's and must last until its next call, or NULL.
  const char *(*text)(void *agent);
} ArenaText;

// The optional part `arena.command`: `arena agent PLUGIN ARGS...`.
typedef struct ArenaCommand {
  size_t size;
  // Runs like `main`, in a process of its own. `argv[0]` is the plugin's name.
  int (*run)(int argc, const char *const *argv);
} ArenaCommand;

// The host's optional part `arena.facts`: what the game in play is like. It lasts as long as the host.
typedef struct ArenaFacts {
  size_t size;
  // The game's options as a JSON object.
  const char *options;
  // The bounds of a return. They are infinite if the game states none.
  double lowest_return;
  double highest_return;
  uint32_t seats;
  // False for a game from outside, whose views are JSON.
  bool built_in;
  // Whether the seats see only a part of the position.
  bool hidden;
  // Whether the same moves can lead to different games.
  bool chance;
  // Whether seats ever move at once.
  bool simultaneous;
  // Whether the amount of a return matters, and not just who is ahead.
  bool amounts;
  // Whether there is a simulator.
  bool searchable;
} ArenaFacts;

// Chess. A square is `rank * 8 + file`, from 0 (`a1`) to 63 (`h8`). A move is
// `promotion * 4096 + from * 64 + to`, where the promotion is a kind, or 0 for none. Castling is
// the king's move of two squares, or in Chess960 its move onto its rook. Seat 0 is White.
typedef struct ArenaChessView {
  // Each square: 0 if empty, else 8 for White or 16 for Black, plus the kind: 0 pawn, 1 knight,
  // 2 bishop, 3 rook, 4 queen, 5 king.
  uint8_t board[64];
  // The files of the rooks that may still castle, or 255: White's short and long, then Black's.
  uint8_t castling[4];
  // The file on which a pawn can be taken en passant, or 255.
  uint8_t en_passant;
  // The seat whose turn it is.
  uint8_t to_move;
  // 1 in Chess960, else 0.
  uint8_t chess960;
  // How many of `history` are in use.
  uint8_t history_len;
  // Plies since the last capture or pawn move. At 100 the game is drawn.
  uint16_t quiet_plies;
  // FEN's move number, which grows after each move of Black.
  uint16_t move_number;
  // The latest moves, oldest first, then zeros. Taking them back gives every position that can
  // still be repeated.
  uint16_t history[100];
} ArenaChessView;

// Connect Four. A move is a column from 0 to 6, from the left, written `1` to `7`.
typedef struct ArenaConnectFourView {
  // Each seat's discs: bit `7 * column + row`, with rows 0 to 5 from the bottom.
  uint64_t discs[2];
} ArenaConnectFourView;

// Durak. A card is `4 * rank + suit`: ranks run from 0 (six) to 8 (ace), and the suits are 0
// clubs, 1 diamonds, 2 hearts and 3 spades. A move is a card from 0 to 35, 36 for `take` or 37
// for `done`. In a set of cards, bit `n` is card `n`.
typedef struct ArenaDurakView {
  // This seat's cards.
  uint64_t hand;
  // The cards in `hand` that the opponent has seen.
  uint64_t hand_shown;
  // The opponent's cards that this seat saw it pick up, the face-up card included.
  uint64_t opponent_known;
  // The cards of `attacks` and `defences`, as a set.
  uint64_t table;
  // The cards that have left the game.
  uint64_t discards;
  // This bout's attacks in order. Unused places hold 255.
  uint8_t attacks[6];
  // The card that beat each attack, or 255.
  uint8_t defences[6];
  // How many of `attacks` are in use.
  uint8_t attack_count;
  // The most attacks that this bout may hold.
  uint8_t attack_limit;
  // The card dealt face up, whose suit is trump. It is the last of the stock to be drawn.
  uint8_t trump_card;
  // The cards left to draw, the face-up card included.
  uint8_t stock_size;
  // The cards in the opponent's hand, known or not.
  uint8_t opponent_size;
  // The seat whose view this is.
  uint8_t seat;
  // The seat that attacks in this bout.
  uint8_t attacker;
  // 0: the attacker leads. 1: the defender beats the last attack or takes. 2: the attacker
  // adds a card or is done. 3: the same after `take`. 4: the game is over.
  uint8_t phase;
  // Zero.
  uint8_t reserved[4];
} ArenaDurakView;

// Go. A move is `19 * row + column` on a board of any size, or 361 to pass. Rows count from 0 at
// the bottom and columns from 0 at the left, so `a1` is 0, `b1` is 1 and `a2` is 19.
typedef struct ArenaGoView {
  // What White adds to its area: a multiple of 0.5.
  float komi;
  // Moves so far, passes included. The game ends at `4 * size * size`.
  uint16_t moves_played;
  // The last move, or 65535 before the first.
  uint16_t last_move;
  // The point where the seat to move may not retake a ko, or 65535. Superko can bar other points
  // too: the legal moves have the last word.
  uint16_t ko;
  // The length of a side, from 5 to 19.
  uint8_t size;
  // The seat whose turn it is: 0 for Black, 1 for White.
  uint8_t to_move;
  // The passes that have just been played in a row. Two end the game.
  uint8_t passes;
  // Always 0.
  uint8_t reserved[2];
  // Each point by its move: 0 if empty or off the board, 1 for a black stone, 2 for a white one.
  uint8_t points[361];
} ArenaGoView;

// Quarto. Moves 0 to 15 place the piece in hand on cell `4 * row + column`: `a1` is 0, `b1` is 1
// and `d4` is 15. Moves 16 to 31 give piece `move - 16`, whose bits from the highest are white,
// tall, hollow and round. At size 2 the cells are 0, 1, 4 and 5, and the pieces 0 to 3.
typedef struct ArenaQuartoView {
  // The piece on each cell, or 255.
  uint8_t cells[16];
  // The empty cells: bit `n` is cell `n`.
  uint16_t empty;
  // The pieces that are still to be given: bit `n` is piece `n`.
  uint16_t pool;
  // The piece that must be placed now, or 255 when one must be given.
  uint8_t in_hand;
  // The side of the board: 2 or 4.
  uint8_t size;
  // 1 if 2x2 blocks win as well as lines.
  uint8_t squares;
  // Always 0.
  uint8_t reserved;
} ArenaQuartoView;

// Tic-tac-toe. A move is a cell from 0 to 8, row by row, written `1` to `9`.
typedef struct ArenaTicTacToeView {
  // The cells that each seat has marked: bit `n` is cell `n`. Seat 0 plays `x`.
  uint16_t marks[2];
} ArenaTicTacToeView;

// Xiangqi. A point is `rank * 9 + file`, from 0 (`a0`, at Red's left) to 89 (`i9`). A move is
// `from * 256 + to`, so `h2e2` is 25 * 256 + 22. Seat 0 is Red.
typedef struct ArenaXiangqiView {
  // Each point: 0 if empty, else 8 for Red or 16 for Black, plus the kind: 0 general,
  // 1 advisor, 2 elephant, 3 horse, 4 chariot, 5 cannon, 6 soldier.
  uint8_t board[90];
  // The seat whose turn it is.
  uint8_t to_move;
  // How many of `history` are in use.
  uint8_t history_len;
  // Plies since the last capture. At 120 the game is drawn.
  uint16_t quiet_plies;
  // FEN's move number, which grows after each move of Black.
  uint16_t move_number;
  // The moves since the last capture or the game's start, oldest first, then zeros. Taking
  // them back gives every position that can still be repeated.
  uint16_t history[120];
} ArenaXiangqiView;

#define ARENA_OK 0

// Return it through `ArenaHost.fail`, which takes the reason. The game is forfeited.
#define ARENA_FAILED 1

// From `choose`: the agent gives up this game.
#define ARENA_RESIGN 2

// From `end`: the agent has learned enough, and its training may stop.
#define ARENA_TRAINED 3

#define ARENA_FIRST_TO_MOVE 0

#define ARENA_SECOND_TO_MOVE 1

#define ARENA_FIRST_WON 2

#define ARENA_SECOND_WON 3

#define ARENA_DRAWN 4

// Only with more than two seats: a later one is to move, which `ArenaSimulator.to_move` names.
#define ARENA_LATER_TO_MOVE 5

// Only with other than two seats: the game is over, and `ArenaSimulator.returns` says how.
#define ARENA_ENDED 6

// From `ArenaSimulator.play`: the move is not legal, and nothing changed.
#define ARENA_ILLEGAL -1

// The one function that a plugin exports.
__attribute__((visibility("default"))) const ArenaPlugin *arena_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
