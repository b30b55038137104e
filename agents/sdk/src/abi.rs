//! The plugin ABI, from which `include/arena.h` is generated.
//!
//! A released field is never moved, removed or given another meaning. Structs grow at their
//! ends, and their `size` tells the reader which fields are there.
//!
//! # Safety
//!
//! Every function here trusts its pointers. The caller passes only those that the other side gave it
//! or that point to a whole struct, and none past the lifetime that its struct's comment states.
//! No call may unwind. [`export_agent!`](crate::export_agent) keeps these rules for a Rust agent.

use std::ffi::{CStr, c_char, c_int, c_void};

/// The version of this ABI. Later hosts load plugins of every earlier version.
pub const ARENA_ABI_VERSION: u32 = 1;

/// A move's code. Each game's view says what its codes mean.
pub type ArenaMove = u32;

/// No position has more legal moves, unless the plugin sets `ARENA_ANY_KIND` or `ARENA_ANY_SIZE`.
pub const ARENA_MAX_LEGAL_MOVES: usize = 384;

/// No game has more seats.
pub const ARENA_MAX_SEATS: usize = 16;

/// What an agent's function returns.
pub type ArenaResult = i32;
pub const ARENA_OK: ArenaResult = 0;
/// Return it through `ArenaHost.fail`, which takes the reason. The game is forfeited.
pub const ARENA_FAILED: ArenaResult = 1;
/// From `choose`: the agent gives up this game.
pub const ARENA_RESIGN: ArenaResult = 2;
/// From `end`: the agent has learned enough, and its training may stop.
pub const ARENA_TRAINED: ArenaResult = 3;

/// The seat to move, 0 or 1, or how the game ended. Of two seats, the higher return wins.
pub type ArenaStatus = i32;
pub const ARENA_FIRST_TO_MOVE: ArenaStatus = 0;
pub const ARENA_SECOND_TO_MOVE: ArenaStatus = 1;
pub const ARENA_FIRST_WON: ArenaStatus = 2;
pub const ARENA_SECOND_WON: ArenaStatus = 3;
pub const ARENA_DRAWN: ArenaStatus = 4;
/// Only with more than two seats: a later one is to move, which `ArenaSimulator.to_move` names.
pub const ARENA_LATER_TO_MOVE: ArenaStatus = 5;
/// Only with other than two seats: the game is over, and `ArenaSimulator.returns` says how.
pub const ARENA_ENDED: ArenaStatus = 6;
/// From `ArenaSimulator.play`: the move is not legal, and nothing changed.
pub const ARENA_ILLEGAL: ArenaStatus = -1;

/// In `ArenaPlugin.flags`: it plays badly until trained, so the host warns if it isn't.
pub const ARENA_NEEDS_TRAINING: u32 = 1;
/// In `ArenaPlugin.flags`: its `games` include those with any number of seats, chance, private or
/// simultaneous moves, returns whose amount matters, no simulator, and moves and views of any size.
pub const ARENA_ANY_KIND: u32 = 2;
/// In `ArenaPlugin.flags`: it takes any number of legal moves and views of any size.
pub const ARENA_ANY_SIZE: u32 = 4;
/// In `ArenaPlugin.flags`: it reads no `view` in `choose` or `end`, which may then be empty.
pub const ARENA_NO_VIEW: u32 = 8;
/// In `ArenaPlugin.flags`: offer it no game that has no simulator.
pub const ARENA_NEEDS_SIMULATOR: u32 = 16;

/// From `ArenaSimulator.to_move`: the game is over.
pub const ARENA_NOBODY: i32 = -1;

/// In `ArenaStart.flags`: learn from this game. Without it, change nothing that outlasts the game.
pub const ARENA_LEARN: u32 = 1;
/// In `ArenaStart.flags`: the game belongs to the `train` phase and is not rated.
pub const ARENA_TRAINING: u32 = 2;
/// In `ArenaStart.flags`: self-play. This agent gets `start`, `choose` and `end` for both seats.
pub const ARENA_BOTH_SEATS: u32 = 4;
/// In `ArenaStart.flags`: the host will ask for this game's explanations.
pub const ARENA_EXPLAIN: u32 = 8;

/// A time in `ArenaTurn` that does not apply.
pub const ARENA_NO_TIME: i64 = -1;

/// A full position inside the simulator.
pub struct ArenaState {
    _opaque: [u8; 0],
}

/// The rules of the game in play, for agents that search. It is static, and states may outlive the agent.
///
/// Any thread may call these, but no two on one state at once. Seats that move at once take turns here.
/// In a game that has no simulator, every state is a finished game.
#[repr(C)]
pub struct ArenaSimulator {
    pub size: usize,
    /// A new state at the game's usual start. It is the caller's until `destroy`.
    pub create: unsafe extern "C" fn(host: *const ArenaHost) -> *mut ArenaState,
    pub destroy: unsafe extern "C" fn(state: *mut ArenaState),
    /// Sets `state` to the present position, with whatever this seat cannot see and all future chance
    /// drawn from `seed`. Call it only while `choose` runs. At other times it changes nothing.
    pub sample: unsafe extern "C" fn(host: *const ArenaHost, state: *mut ArenaState, seed: u64),
    /// The copy has the same future chance.
    pub copy: unsafe extern "C" fn(to: *mut ArenaState, from: *const ArenaState),
    pub status: unsafe extern "C" fn(state: *const ArenaState) -> ArenaStatus,
    /// Writes up to `capacity` legal moves, and returns how many there are.
    pub legal: unsafe extern "C" fn(
        state: *const ArenaState,
        moves: *mut ArenaMove,
        capacity: usize,
    ) -> usize,
    /// Plays a move and returns the new status, or `ARENA_ILLEGAL`.
    pub play: unsafe extern "C" fn(state: *mut ArenaState, code: ArenaMove) -> ArenaStatus,
    /// Plays uniformly random moves to the end, and returns how the game ended.
    pub play_out: unsafe extern "C" fn(state: *mut ArenaState, seed: u64) -> ArenaStatus,
    /// A hash of the position and the seat to move. Like a view, it shows simultaneous moves only
    /// once all are made.
    pub key: unsafe extern "C" fn(state: *const ArenaState) -> u64,
    /// Writes `seat`'s view if it fits in `capacity` bytes, and returns its size.
    pub view: unsafe extern "C" fn(
        state: *const ArenaState,
        seat: u32,
        view: *mut c_void,
        capacity: usize,
    ) -> usize,
    /// The seat to move, or `ARENA_NOBODY`.
    pub to_move: unsafe extern "C" fn(state: *const ArenaState) -> i32,
    /// The seats that move at once now, whether they have yet or not: bit `n` is seat `n`.
    pub movers: unsafe extern "C" fn(state: *const ArenaState) -> u64,
    /// A seat's return in a finished game, and 0 before. More is better.
    pub returns: unsafe extern "C" fn(state: *const ArenaState, seat: u32) -> f64,
    /// Writes the text of a move that is legal in `state` as `snprintf` would, and returns its length.
    pub move_text: unsafe extern "C" fn(
        state: *const ArenaState,
        code: ArenaMove,
        text: *mut c_char,
        capacity: usize,
    ) -> usize,
}

/// The host's optional part `arena.facts`: what the game in play is like. It lasts as long as the host.
#[repr(C)]
pub struct ArenaFacts {
    pub size: usize,
    /// The game's options as a JSON object.
    pub options: *const c_char,
    /// The bounds of a return. They are infinite if the game states none.
    pub lowest_return: f64,
    pub highest_return: f64,
    pub seats: u32,
    /// False for a game from outside, whose views are JSON.
    pub built_in: bool,
    /// Whether the seats see only a part of the position.
    pub hidden: bool,
    /// Whether the same moves can lead to different games.
    pub chance: bool,
    /// Whether seats ever move at once.
    pub simultaneous: bool,
    /// Whether the amount of a return matters, and not just who is ahead.
    pub amounts: bool,
    /// Whether there is a simulator.
    pub searchable: bool,
}

/// What the host lends an agent, from `create` until `destroy` returns.
///
/// Any thread may call these. Text is UTF-8 and ends with a NUL. The host copies what it is given.
#[repr(C)]
pub struct ArenaHost {
    pub size: usize,
    pub simulator: *const ArenaSimulator,
    /// Records why the present call fails, and returns `ARENA_FAILED`.
    pub fail: unsafe extern "C" fn(host: *const ArenaHost, reason: *const c_char) -> ArenaResult,
    /// Adds a line to the agent's log. Unlike printing, it costs the agent no isolation.
    pub log: unsafe extern "C" fn(host: *const ArenaHost, line: *const c_char),
    /// Shows the user a warning, once.
    pub warn: unsafe extern "C" fn(host: *const ArenaHost, warning: *const c_char),
    /// One of the agent's `params`, or NULL if the user left it out. Text comes as it is, and
    /// any other value as JSON. It lasts as long as the host.
    pub setting: unsafe extern "C" fn(host: *const ArenaHost, name: *const c_char) -> *const c_char,
    /// Writes a move's notation as `snprintf` would, and returns its length. 16 bytes are enough in a
    /// built-in game. Another game's takes up to 201, and it names only the `legal` and `moves` of the
    /// present call, or of the turn that is being explained.
    pub move_text: unsafe extern "C" fn(
        host: *const ArenaHost,
        code: ArenaMove,
        text: *mut c_char,
        capacity: usize,
    ) -> usize,
    /// An optional part by its name, such as `arena.facts`, or NULL.
    pub extension:
        unsafe extern "C" fn(host: *const ArenaHost, name: *const c_char) -> *const c_void,
}

/// What an agent is created for. It and its text last only for the call, except `host`.
#[repr(C)]
pub struct ArenaSetup {
    pub size: usize,
    pub host: *const ArenaHost,
    /// The game's name, such as `go`.
    pub game: *const c_char,
    /// The game with all its options, such as `go:size=9,komi=7.5`.
    pub game_spec: *const c_char,
    /// The agent's `params` as a JSON object.
    pub params: *const c_char,
    /// A private folder with what the agent has learned, empty at first. Load from it here.
    /// NULL if the agent neither has a state nor learns.
    pub state_dir: *const c_char,
    /// Whether the seats see only a part of the position.
    pub hidden: bool,
}

/// The start of a game. It lasts only for the call.
#[repr(C)]
pub struct ArenaStart {
    pub size: usize,
    pub seat: u32,
    /// Any of `ARENA_LEARN`, `ARENA_TRAINING`, `ARENA_BOTH_SEATS` and `ARENA_EXPLAIN`.
    pub flags: u32,
    /// Draw all of this game's randomness from it, and runs will repeat exactly.
    pub seed: u64,
    /// The starting position as text, without a final NUL. Empty if usual or hidden.
    pub position: *const c_char,
    pub position_length: usize,
}

/// A request for a move. It lasts only for the call.
#[repr(C)]
pub struct ArenaTurn {
    pub size: usize,
    pub seat: u32,
    /// This seat's view: a built-in game's struct, or another game's JSON, with a NUL after it.
    pub view: *const c_void,
    pub view_size: usize,
    /// The legal moves. There is at least one.
    pub legal: *const ArenaMove,
    pub legal_count: usize,
    /// Every move of the game so far, the opening's included. A game from outside gives none if it is
    /// hidden, and simultaneous moves only once all are made.
    pub moves: *const ArenaMove,
    pub move_count: usize,
    /// The most that this move may take, or `ARENA_NO_TIME`.
    pub time_ms: i64,
    /// With a running clock, what each move adds, and `time_ms` is all that is left for the game.
    /// Otherwise `ARENA_NO_TIME`.
    pub increment_ms: i64,
}

/// The answer to a turn. The host zeroes it and sets `size`.
#[repr(C)]
pub struct ArenaReply {
    pub size: usize,
    /// One of the legal moves.
    pub choice: ArenaMove,
    /// Optional: the position's value for this seat, in hundredths of a pawn or the like.
    /// A mate in n plies is 30000 - n.
    pub score: i32,
    /// Optional: the depth searched. `score` counts only if this is above 0.
    pub depth: u32,
}

/// The end of a game. It lasts only for the call.
#[repr(C)]
pub struct ArenaEnd {
    pub size: usize,
    pub seat: u32,
    /// 1 if this seat is ahead of all others, -1 if it is behind one, and else 0.
    pub reward: i32,
    pub view: *const c_void,
    pub view_size: usize,
    pub moves: *const ArenaMove,
    pub move_count: usize,
    /// False after a forfeit, a resignation or an adjudication.
    pub played_out: bool,
    /// This seat's return.
    pub value: f64,
}

/// What a library exports, as `const ArenaPlugin *arena_plugin(void)`. It and its text are static.
///
/// Several agents of one plugin may live at once, so keep their data behind `agent`. The host
/// calls them from one thread. No exception or panic may leave a call.
#[repr(C)]
pub struct ArenaPlugin {
    /// `ARENA_ABI_VERSION`.
    pub abi_version: u32,
    /// `sizeof(ArenaPlugin)`.
    pub size: u32,
    pub name: *const c_char,
    /// One line for `arena list`, or NULL.
    pub about: *const c_char,
    /// The games that it plays, with commas between. `*` is every game, and `open` is every game
    /// in which nothing is hidden. Without `ARENA_ANY_KIND`, those two take in only the games from
    /// outside that are like the open built-in ones.
    pub games: *const c_char,
    /// Its settings as JSON, `{"depth": {"default": 3, "about": "Moves to look ahead"}}`, or NULL.
    /// The host refuses `params` that are not named here.
    pub settings: *const c_char,
    /// Any of `ARENA_NEEDS_TRAINING`, `ARENA_ANY_KIND`, `ARENA_ANY_SIZE`, `ARENA_NO_VIEW` and
    /// `ARENA_NEEDS_SIMULATOR`.
    pub flags: u32,
    /// Makes an agent and stores its handle, which the other calls get back. May be NULL.
    pub create: Option<
        unsafe extern "C" fn(setup: *const ArenaSetup, agent: *mut *mut c_void) -> ArenaResult,
    >,
    /// Frees an agent. It is not called if the process ends first. May be NULL.
    pub destroy: Option<unsafe extern "C" fn(agent: *mut c_void)>,
    /// Begins a game. An agent that doesn't learn must forget the games before. May be NULL.
    pub start:
        Option<unsafe extern "C" fn(agent: *mut c_void, start: *const ArenaStart) -> ArenaResult>,
    /// Chooses a move. Only this call is on the game's clock.
    pub choose: Option<
        unsafe extern "C" fn(
            agent: *mut c_void,
            turn: *const ArenaTurn,
            reply: *mut ArenaReply,
        ) -> ArenaResult,
    >,
    /// Hears the result, and learns if `start` said so. May be NULL.
    pub end: Option<unsafe extern "C" fn(agent: *mut c_void, end: *const ArenaEnd) -> ArenaResult>,
    /// The static struct of an optional part by its name, or NULL. May itself be NULL.
    pub extension: Option<unsafe extern "C" fn(name: *const c_char) -> *const c_void>,
}

/// The optional part `arena.save`.
#[repr(C)]
pub struct ArenaSave {
    pub size: usize,
    /// Writes all that the agent has learned into its `state_dir`. The host calls it between
    /// games, keeps a copy of the folder, and may go on with a new agent that loads it.
    pub save: Option<unsafe extern "C" fn(agent: *mut c_void) -> ArenaResult>,
}

/// The optional parts `arena.explain`, which tells why the agent chose its last move, and
/// `arena.series`, which gives a JSON list of charts for the report page.
#[repr(C)]
pub struct ArenaText {
    pub size: usize,
    /// The text, which is the agent's and must last until its next call, or NULL.
    pub text: Option<unsafe extern "C" fn(agent: *mut c_void) -> *const c_char>,
}

/// The optional part `arena.command`: `arena agent PLUGIN ARGS...`.
#[repr(C)]
pub struct ArenaCommand {
    pub size: usize,
    /// Runs like `main`, in a process of its own. `argv[0]` is the plugin's name.
    pub run: Option<unsafe extern "C" fn(argc: c_int, argv: *const *const c_char) -> c_int>,
}

/// The names by which the host finds a plugin and its optional parts.
/// cbindgen:ignore
pub mod names {
    use super::CStr;

    pub const ENTRY: &CStr = c"arena_plugin";
    pub const SAVE: &CStr = c"arena.save";
    pub const EXPLAIN: &CStr = c"arena.explain";
    pub const SERIES: &CStr = c"arena.series";
    pub const COMMAND: &CStr = c"arena.command";
    pub const FACTS: &CStr = c"arena.facts";
}

const _: () = assert!(ARENA_MAX_LEGAL_MOVES == arena_games::MAX_LEGAL_MOVES);
