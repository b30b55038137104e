//! Every key of a tournament file, as typed: nothing here is checked against anything else.

use super::error::{FileError, FileResult, quoted};
use super::game::Game;
use super::limits::{AGENTS_IN_EVENT, CHECKPOINTS, GAMES, MOVES};
use super::quantity::{Chance, Elo, Points, Share, Size, Span, Whole};
use super::read::{Either, List, Located, Pairs, Read, is_word};
use super::values::{
    Command, Line, Name, Off, Range, Real, SeedingWord, Setting, ShortClock, StopWord, Text,
};
use super::yaml::Node;
use crate::config::settings::{
    Isolation, OnBroken, OpeningOrder, Protocol, Ranks, Schedule, Score, Seats, Seed, SprtModel,
};

/// Declares a map with fixed keys, each of them optional. Doc comments go into the schema.
macro_rules! section {
    ($(#[doc = $doc:literal])* $name:ident {
        $($(#[doc = $key_doc:literal])* $key:ident: $type:ty,)*
    }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Default, schemars::JsonSchema)]
        #[schemars(deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $key_doc])* pub $key: Option<Located<$type>>,)*
        }

        impl $name {
            pub const KEYS: &[&str] = &[$(key_name(stringify!($key))),*];

            /// Reads a map in which the keys `others` may stand too.
            pub fn read_beside(node: &Node, others: &[&str]) -> FileResult<Self> {
                refuse_unknown(node, &[Self::KEYS, others].concat())?;
                Ok(Self { $($key: member(node, stringify!($key))?,)* })
            }
        }

        impl Read for $name {
            fn read(node: &Node) -> FileResult<Self> {
                Self::read_beside(node, &[])
            }
        }
    };
}

pub type Time = Either<ShortClock, TimeKeys>;
pub type Agent = Either<Line, Box<AgentKeys>>;
type Lead = Whole<0, 1_000_000>;

section! {
    /// A tournament. An event's keys may stand here: as defaults for `events`, or as the only event.
    TopKeys {
        /// What all randomness comes from. Left out: 128 random bits, printed and stored.
        seed: Seed,
        /// The folders to search for plugins. Default: `plugins` beside this file.
        plugins: List<Line>,
        /// The events, one game each.
        events: List<EventKeys>,
    }
}

section! {
    /// One game, and the agents that play it.
    EventKeys {
        /// The title. At the top of the file it is the tournament's.
        name: Name,
        /// A game, with any options: `go:size=9`, `{name: ./nim.py, stones: 21}`, `openspiel:kuhn_poker(players=3)` or `{command: [java, Referee]}`.
        game: Game,
        /// Who plays. Default: every bundled and dropped-in plugin that plays the game.
        agents: List<Agent>,
        /// The games between each two agents, or of each table. Even while games are paired. Default: 200.
        games_per_match: Whole<1, GAMES>,
        /// The rated games of the whole event, shared evenly or by `schedule: adaptive`. With many seats, it draws a balanced sample of tables.
        budget: Whole<1, GAMES>,
        /// What agents are compared by. Default: `returns` if the game has bounds beyond -1 to 1.
        score: Score,
        /// The range to which returns are cut before they are compared. Default: the game's bounds.
        clip: Range,
        /// Who meets whom. In a gauntlet the first agent meets each other one. The last three pair by results.
        schedule: Schedule,
        /// For `adaptive`: find only the best so many. For `swiss` and `knockout`: admit so many seeds.
        top: Whole<1, { AGENTS_IN_EVENT as u64 }>,
        /// For `swiss`. Default: as many as a knockout would have.
        rounds: Whole<1, { AGENTS_IN_EVENT as u64 }>,
        /// For `swiss` and `knockout`: where the seeds come from. Default: `listed`.
        seeding: Either<SeedingWord, SeedingKeys>,
        /// For `knockout`: the further pairs of games for a level tie, before the higher seed goes on. Default: 5.
        tie_breaks: Whole<0, 1000>,
        /// Whether each deal or opening is played twice, with the seats swapped. Default: true.
        paired: bool,
        /// With `fixed` the agent listed first always starts, unpaired, and there is no verdict.
        seats: Seats,
        /// Where games start. Default: the game's usual start.
        openings: Either<Off, OpeningKeys>,
        /// Each agent's clock. Default: 10s a move, or 10 minutes for an engine with `limits`.
        time: Time,
        /// When to end a game early.
        adjudicate: Either<Off, AdjudicateKeys>,
        /// For an agent that can't start. Default: `stop` if it is named, `skip` if it was found.
        on_broken: OnBroken,
        /// The significance level. Default: 0.05.
        alpha: Chance,
        /// When a match ends. Default: `fixed`.
        stop: Either<StopWord, StopKeys>,
        /// The agent at Elo 0. Default: `random` if it plays, else the field's mean is 0.
        baseline: Name,
        /// How far agents are kept apart. Default: `worker`.
        isolation: Isolation,
        /// Each agent's resident memory. Setting it implies at least `isolation: process`.
        memory: Size,
        /// The interpreter of Python agents, games and bridges. Default: ARENA_PYTHON, else `python3`.
        python: Line,
        /// Rules that give each student points.
        marks: List<MarkKeys>,
        /// What the report page shows of students.
        page: PageKeys,
    }
}

section! {
    /// An agent, or many with `each`, `vary` or `train.repeats`.
    AgentKeys {
        /// Its name in the tables. Default: the plugin's or the program's.
        name: Name,
        /// A plugin's name, or the path of a library or a `.py`.
        plugin: Line,
        /// The settings of a plugin or a script.
        params: Pairs<Setting>,
        /// An outside program, run without a shell in `dir`, else in this file's folder.
        command: Command,
        /// What the program speaks. Default: `json`.
        protocol: Protocol,
        /// Its own folder. All of it but caches counts as the agent.
        dir: Line,
        /// Environment variables.
        env: Pairs<Text>,
        /// Further paths that the sandbox lets it read.
        read: List<Line>,
        /// A glob: one agent for each library, `.py` or folder. The keys beside it apply to all.
        each: Line,
        /// Lists of settings: one agent for each combination.
        vary: Pairs<List<Setting>>,
        /// For `arena tune`: the range of each setting or option to tune.
        tune: Pairs<TuneKeys>,
        /// An engine's options.
        options: Pairs<Text>,
        /// How far an engine searches.
        limits: LimitKeys,
        /// How a xiangqi engine numbers the ranks.
        ranks: Ranks,
        /// Its own clock, for odds.
        time: Time,
        /// Unrated games to learn from first.
        train: Either<Off, TrainKeys>,
        /// Whether it keeps learning in rated games. Default: false.
        learn: bool,
        /// A folder of what it has learned: loaded if present, saved after training.
        state: Line,
        /// How often in a move a script is asked again, with the reason, after an illegal answer. Default: 0.
        retries: Whole<0, 100>,
        /// Whether it waits for something remote, so that many of its games may share a core. Default: false.
        waits: bool,
        /// The run stops once a script's `usage` has reached any of these, such as `{cost: 5}`.
        max_usage: Pairs<Real>,
    }
}

impl Read for Box<AgentKeys> {
    fn read(node: &Node) -> FileResult<Self> {
        AgentKeys::read(node).map(Box::new)
    }
}

section! {
    /// Seeds from results.
    SeedingKeys {
        /// The earlier event whose standings give them.
        event: Name,
    }
}

section! {
    /// A rule for marks: one of `beats`, `score` and `forfeits`, with its `points`.
    MarkKeys {
        /// Significantly better than this agent, or than each of a list.
        beats: List<Name>,
        /// At least this share of the points, such as `45%`.
        score: Share,
        /// The agent that `score` is against, or a list whose games are taken together.
        against: List<Name>,
        /// At most this many forfeits against the reference agents.
        forfeits: Whole<0, GAMES>,
        /// What the rule is worth.
        points: Points,
        /// The title of its column. Default: the rule in words.
        name: Name,
    }
}

section! {
    /// What the report page shows of students.
    PageKeys {
        /// Whether they go by made-up names. Default: false.
        pseudonyms: bool,
        /// Whether their errors are quoted, which may show their code. Default: false.
        errors: bool,
    }
}

section! {
    /// A clock: either `move`, or `base` with any `increment` and `moves`.
    TimeKeys {
        /// The time for each move.
        r#move: Span,
        /// The time for a whole game.
        base: Span,
        /// What each move adds to `base`.
        increment: Span,
        /// `base` is added again after each so many of its moves.
        moves: Whole<1, MOVES>,
        /// How late a move may be before it loses.
        margin: Span,
        /// The time for each step off the clock: loading, starting, learning and saving.
        startup: Span,
    }
}

section! {
    /// Either `random_moves` or `file`.
    OpeningKeys {
        /// How many random moves start each pair of games.
        random_moves: Whole<0, 1000>,
        /// An opening book.
        file: Line,
        /// How many moves of each of the book's lines to play.
        plies: Whole<0, MOVES>,
        /// The order of the book's lines. Default: `random`.
        order: OpeningOrder,
        /// Plays each opening this many times running, with learners reset in between.
        repeat: Whole<1, GAMES>,
    }
}

section! {
    /// Rules that end a game early.
    AdjudicateKeys {
        /// A draw after this many moves by each seat.
        max_moves: Whole<1, MOVES>,
        /// A win once both agents' scores agree on it.
        resign: ResignKeys,
        /// A draw once both agents' scores stay level.
        draw: DrawKeys,
        /// In Go, takes off the stones that both engines name dead, or else has them play on.
        dead_stones: bool,
    }
}

section! {
    /// A win once both agents put one seat ahead.
    ResignKeys {
        /// The least lead, in the agents' own unit.
        score: Lead,
        /// For this many moves each. Default: 1.
        moves: Whole<1, MOVES>,
    }
}

section! {
    /// A draw once both agents see no lead.
    DrawKeys {
        /// The greatest lead, in the agents' own unit.
        score: Lead,
        /// For this many moves each. Default: 1.
        moves: Whole<1, MOVES>,
        /// Not before this move. Default: 0.
        after: Whole<0, MOVES>,
    }
}

section! {
    /// A rule for stopping that has settings.
    StopKeys {
        /// The sequential probability ratio test of `elo1` against `elo0`.
        sprt: SprtKeys,
    }
}

section! {
    /// The hypotheses and error rates of an SPRT.
    SprtKeys {
        /// The first agent's lead under H0.
        elo0: Elo,
        /// Its lead under H1.
        elo1: Elo,
        /// The chance of accepting H1 when H0 holds. Default: 0.05.
        alpha: Chance,
        /// The chance of accepting H0 when H1 holds. Default: 0.05.
        beta: Chance,
        /// The Elo scale. Default: `normalized`.
        model: SprtModel,
    }
}

section! {
    /// A bound on each search.
    LimitKeys {
        /// In plies.
        depth: Whole<1, 1000>,
        /// In positions.
        nodes: Whole<1, GAMES>,
    }
}

section! {
    /// How one setting is tuned.
    TuneKeys {
        /// Its first value, which it also has outside `arena tune`.
        start: Real,
        /// Its lowest value.
        min: Real,
        /// Its highest value.
        max: Real,
        /// How far each side is from the estimate in the last pair. Default: a tenth of the range.
        c_end: Real,
        /// The learning rate in the last pair. Default: from 0.05 down to 0.002, by `budget` and the number of settings.
        r_end: Real,
        /// Whether it takes only whole numbers. Default: by how its values are written.
        whole: bool,
    }
}

section! {
    /// Training before the rated games.
    TrainKeys {
        /// The total, so that running again trains nothing more.
        games: Whole<0, GAMES>,
        /// `self` (the default), `initial` for its frozen untrained self, or an agent.
        against: Name,
        /// How many times it is measured against the baseline on the way.
        checkpoints: Whole<0, CHECKPOINTS>,
        /// That many copies, `NAME#1` and on, each trained from its own seed.
        repeats: Whole<1, { AGENTS_IN_EVENT as u64 }>,
    }
}

/// Keys at the top that the arena leaves alone: places for anchors, and an editor's `$schema`.
pub const IGNORED_PREFIXES: [&str; 4] = ["x-", ".", "_", "$"];

pub fn is_ignored(key: &str) -> bool {
    IGNORED_PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

/// Keys, and what other tools call them.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("games_per_match", &["games", "rounds", "num_games", "n_games", "matches"]),
    ("games", &["games_per_match", "episodes"]),
    ("agents", &["players", "engines", "bots", "participants"]),
    ("time", &["timeout", "tc", "clock", "time_control", "time_limit"]),
    ("move", &["per_move", "st"]),
    ("increment", &["inc"]),
    ("moves", &["movestogo", "period"]),
    ("command", &["cmd", "script", "exec"]),
    ("plugin", &["path", "library", "type"]),
    ("params", &["settings", "config", "args"]),
    ("openings", &["book"]),
    ("against", &["opponent"]),
    ("name", &["title"]),
    ("marks", &["grades", "grading", "rubric"]),
    ("points", &["marks", "worth", "weight"]),
    ("max_usage", &["usage", "usage_cap", "usage_limit", "cap", "max_cost", "max_tokens"]),
    ("retries", &["attempts", "max_retries", "retry"]),
    ("python", &["interpreter", "venv", "virtualenv"]),
];

/// A field's name as a key: `r#move` is `move`.
const fn key_name(field: &str) -> &str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

pub fn refuse_unknown(node: &Node, known: &[&str]) -> FileResult<()> {
    let Some(unknown) = node.members()?.iter().find(|member| !known.contains(&&*member.key)) else {
        return Ok(());
    };
    let within = if node.key.is_empty() { String::new() } else { format!(" in `{}`", node.key) };
    let (key, advice) = (quoted(&unknown.key), advice(&unknown.key, known));
    Err(FileError::at(unknown.line, format!("unknown key {key}{within}. {advice}")))
}

fn member<T: Read>(node: &Node, field: &str) -> FileResult<Option<Located<T>>> {
    let member = node.members()?.iter().find(|member| member.key == key_name(field));
    let set = member.filter(|member| !T::is_unset(&member.value));
    set.map(|member| Ok(Located { line: member.line, value: T::read(&member.value)? })).transpose()
}

/// What to do about the key `typed`, where only `known` keys may stand.
fn advice(typed: &str, known: &[&str]) -> String {
    let homes = [
        (TopKeys::KEYS, "at the top of the file"),
        (EventKeys::KEYS, "to an event"),
        (AgentKeys::KEYS, "to an agent"),
        (TrainKeys::KEYS, "in an agent's `train`"),
        (PageKeys::KEYS, "in `page`"),
    ];
    let means = |(key, others): &&(&str, &[&str])| {
        known.contains(key) && others.iter().any(|other| is_word(typed, other))
    };
    let synonym = SYNONYMS.iter().find(means).map(|(key, _)| *key);
    let home = homes.iter().find(|(keys, _)| keys.contains(&typed)).map(|(_, home)| home);
    let nearest = synonym.or_else(|| arena_games::nearest(typed, known.iter().copied()));
    let is_top = known.contains(&"events");
    match (nearest, home.filter(|_| synonym.is_none())) {
        (Some(key), Some(home)) => format!("It belongs {home}. Or did you mean `{key}`?"),
        (Some(key), None) => format!("Did you mean `{key}`?"),
        (None, Some(home)) => format!("It belongs {home}: check the indentation"),
        (None, None) => {
            let ignored =
                if is_top { ". A key that only holds anchors starts with `x-`" } else { "" };
            format!("The keys here are {}{ignored}", known.join(", "))
        }
    }
}
