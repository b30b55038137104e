//! An engine that speaks GTP, version 2.

pub(super) mod commands;
mod remedies;

use std::collections::BTreeSet;
use std::time::Duration;

use arena_games::{Position, Seat};

use commands::{accepted, ask, require, response};

use super::warnings::Warnings;
use crate::config::settings::{CommandSettings, Limits, TimeLimit};
use crate::play::player::protocols::{built_in, check_engine, if_silent};
use crate::play::player::{End, Engine, Player, Reply, Start, Turn};
use crate::play::process::quoted;
use crate::play::process::{Connection, Step};
use crate::play::{Fault, Launch};
use crate::store::record::Ending;

const COLOURS: [&str; 2] = ["black", "white"];
/// GNU Go's way to make its games repeat.
const SET_SEED: &str = "set_random_seed";
/// KGS's `genmove` that captures all dead stones before it passes.
const CLEAN_UP: &str = "kgs-genmove_cleanup";
const STATUS_LIST: &str = "final_status_list";
const WHOLE_SECONDS: &str =
    "GTP counts whole seconds, so it is told 1 s a move and may lose on time";

pub struct GtpEngine {
    connection: Connection,
    launch: Launch,
    command: CommandSettings,
    name: String,
    /// The commands that it lists.
    known: String,
    takes_seed: bool,
    /// The clock that it is told of.
    clock: TimeLimit,
    takes_time: bool,
    compares_scores: bool,
    /// Set when it failed at something that costs no game.
    needs_restart: bool,
    first_mover: Seat,
    /// How many of this game's moves are on its board.
    told: usize,
    /// Whether this game's dead stones must be captured, and it can be told so.
    cleans_up: bool,
    /// The warnings that hold for this game.
    cautions: Vec<String>,
    warnings: Warnings,
}

impl GtpEngine {
    pub fn open(launch: &Launch, command: &CommandSettings) -> Result<Self, Fault> {
        check_engine(launch, command)?;
        if command.limits != Limits::default() {
            return Err(Fault::error(
                "speaks GTP, which has no `limits`. Use `options` or its own flags",
            ));
        }
        let (mut connection, known) = start_up(launch, command)?;
        let name = connection.during(Step::StartUp, |connection| ask(connection, "name"))?;
        let name = name.unwrap_or_default();
        // Once it hears of a clock, GNU Go leaves the level that it was given for one that fits.
        let keeps_level = name == "GNU Go" && sets(command, "--level", "level");
        let clock = if keeps_level { TimeLimit::None } else { launch.time.limit };
        let has_own_seed = sets(command, "--seed", SET_SEED);
        let mut engine = Self {
            connection,
            launch: launch.clone(),
            command: command.clone(),
            name,
            known,
            takes_seed: false,
            clock,
            takes_time: false,
            compares_scores: true,
            needs_restart: false,
            first_mover: Seat::First,
            told: 0,
            cleans_up: false,
            cautions: Vec::new(),
            warnings: Warnings::default(),
        };
        engine.takes_seed = engine.knows(SET_SEED) && !has_own_seed;
        engine.caution_of_clock();
        Ok(engine)
    }

    fn knows(&self, command: &str) -> bool {
        self.known.split_whitespace().any(|known| known == command)
    }

    fn caution(&mut self, text: &str) {
        self.warnings.add(text);
        self.cautions.push(text.to_owned());
    }

    fn caution_of_clock(&mut self) {
        if matches!(self.clock, TimeLimit::Move(time) if time < Duration::from_secs(1)) {
            self.caution(WHOLE_SECONDS);
        }
    }

    /// The `play` commands for the moves that the engine has yet to hear.
    fn news(&mut self, rules: &dyn Position, moves: &[u32]) -> Vec<String> {
        let unheard = moves.iter().enumerate().skip(std::mem::replace(&mut self.told, moves.len()));
        let colour = |ply: usize| COLOURS[(self.first_mover.index() + ply) % 2];
        unheard.map(|(ply, &mv)| format!("play {} {}", colour(ply), rules.move_text(mv))).collect()
    }

    /// Its answer to a question about the finished game, or `None` if it refuses.
    fn ask_at_end(
        &mut self,
        game: &dyn Position,
        moves: &[u32],
        question: &str,
    ) -> Result<Option<String>, Fault> {
        let news = self.news(game, moves);
        self.connection.during(Step::EndGame, |connection| {
            news.iter().try_for_each(|play| require(connection, play).map(drop))?;
            Ok(ask(connection, question)?.ok())
        })
    }
}

/// Whether the user gave the engine this flag or this option.
fn sets(command: &CommandSettings, flag: &str, option: &str) -> bool {
    command.argv.iter().any(|word| word.starts_with(flag))
        || command.options.iter().any(|(name, _)| name == option)
}

/// Returns the running engine and the commands that it lists.
fn start_up(launch: &Launch, command: &CommandSettings) -> Result<(Connection, String), Fault> {
    let mut connection = Connection::spawn(launch)?;
    let known = connection.during(Step::StartUp, |connection| {
        let known = ask(connection, "list_commands")
            .map_err(if_silent("It gave no GTP response: GNU Go, for one, needs `--mode gtp`"))?;
        for (name, value) in &command.options {
            require(connection, format!("{name} {value}").trim_end())?;
        }
        clear_board(connection, launch)?;
        Ok(known.unwrap_or_default())
    })?;
    Ok((connection, known))
}

fn clear_board(connection: &mut Connection, launch: &Launch) -> Result<(), Fault> {
    let start = launch.game.spec.start();
    let board = start.as_stones().expect("the engine's game has been checked");
    require(connection, &format!("boardsize {}", board.size()))?;
    require(connection, "clear_board")?;
    require(connection, &format!("komi {:?}", board.komi())).map(drop)
}

/// The commands that put a starting position's stones on the board.
fn set_up(position: &dyn Position) -> Vec<String> {
    let stones = position.as_stones().map(|board| board.stones()).unwrap_or_default();
    let play = |(seat, code): (Seat, u32)| {
        format!("play {} {}", COLOURS[seat.index()], position.move_text(code))
    };
    stones.into_iter().map(play).collect()
}

/// GTP has no increment. The engine sees it in the time that it is told it has left.
fn time_settings(limit: TimeLimit, period: Option<u32>) -> Option<String> {
    match limit {
        TimeLimit::None => None,
        TimeLimit::Move(time) => Some(format!("time_settings 0 {} 1", seconds(time))),
        TimeLimit::Running { base, .. } => Some(match period {
            Some(moves) => format!("time_settings 0 {} {moves}", seconds(base)),
            None => format!("time_settings {} 0 0", seconds(base)),
        }),
    }
}

/// To an engine, no time at all may mean no limit.
fn seconds(time: Duration) -> u64 {
    time.as_secs().max(1)
}

/// `B`, `W` or `0`, if `result` is a score.
fn winner(result: &str) -> Option<char> {
    result.chars().next().map(|first| first.to_ascii_uppercase()).filter(|&c| "BW0".contains(c))
}

impl Player for GtpEngine {
    fn connections(&mut self) -> Vec<&mut Connection> {
        vec![&mut self.connection]
    }

    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        if std::mem::take(&mut self.needs_restart) {
            self.connection = start_up(&self.launch, &self.command).map_err(Fault::on_restart)?.0;
        }
        self.connection.reset_clock();
        (self.cleans_up, self.cautions) = (false, Vec::new());
        self.caution_of_clock();
        let position = self.launch.game.spec.position(start.position).map_err(Fault::error)?;
        (self.first_mover, self.told) = (position.status().to_move().unwrap_or(Seat::First), 0);
        self.connection.during(Step::StartGame, |connection| {
            clear_board(connection, &self.launch)?;
            if self.takes_seed {
                self.takes_seed =
                    ask(connection, &format!("{SET_SEED} {}", start.seed >> 33))?.is_ok();
            }
            if let Some(settings) = time_settings(self.clock, self.launch.time.period) {
                self.takes_time = ask(connection, &settings)?.is_ok();
            }
            set_up(&*position).iter().try_for_each(|play| require(connection, play).map(drop))
        })
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let position = built_in(turn.position)?;
        let (colour, news) = (COLOURS[turn.seat], self.news(position, turn.moves));
        let stones = turn.time.moves_to_go.unwrap_or(turn.time.increment.is_none().into());
        let time_left = turn.time.limit.filter(|_| self.takes_time);
        let time_left =
            time_left.map(|left| format!("time_left {colour} {} {stones}", seconds(left)));
        let genmove = format!("{} {colour}", if self.cleans_up { CLEAN_UP } else { "genmove" });
        let text = self.connection.during(Step::Move(*turn.time), |connection| {
            // Sent together, they cost one round trip.
            news.iter()
                .chain(&time_left)
                .chain([&genmove])
                .for_each(|line| connection.send_line(line));
            news.iter().try_for_each(|play| accepted(connection, play).map(drop))?;
            if time_left.is_some() {
                self.takes_time = response(connection)?.is_ok();
            }
            accepted(connection, &genmove)
        })?;
        if text.is_empty() {
            let reason = "gave an empty response to `genmove`. It may have answered twice before";
            return Err(Fault::new(Ending::Protocol, reason));
        }
        if text.eq_ignore_ascii_case("resign") {
            return Ok(Reply::Resign);
        }
        self.told += 1;
        let code = position.parse_move(&text).map_err(|_| {
            let reason = format!("played {}, which is no point of this board", quoted(&text));
            Fault::new(Ending::IllegalMove, reason)
        })?;
        Ok(Reply::Move { code, evaluation: None })
    }

    /// The arena's score stands whatever the engine says, so a failure here costs it nothing.
    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        let (game, remedy) = (built_in(end.position)?, remedies::for_rules(&self.name));
        if end.ending == Ending::IllegalMove && end.reward < 0 {
            self.caution(&format!(
                "it played an illegal move, so it may go by other rules. {remedy}"
            ));
        }
        let board =
            game.as_stones().filter(|_| end.ending == Ending::Rules && self.compares_scores);
        let Some(ours) = board.map(|board| board.score_text()) else { return Ok(false) };
        let theirs = self.ask_at_end(game, end.moves, "final_score");
        let theirs = theirs.map(|theirs| theirs.as_deref().and_then(winner));
        self.compares_scores = matches!(theirs, Ok(Some(_)));
        match theirs {
            Ok(theirs) if theirs.is_none() || theirs == winner(&ours) => {}
            Ok(_) => self.caution(&format!(
                "its own `final_score` named another winner than the arena, which counts the board \
                 as it stands, dead stones too. {remedy}. Or set `adjudicate: {{dead_stones: true}}`"
            )),
            Err(fault) => {
                self.needs_restart = true;
                self.warnings.add(&format!("asked for its `final_score`, it {fault}"));
            }
        }
        Ok(false)
    }

    fn as_engine(&mut self) -> Option<&mut dyn Engine> {
        Some(self)
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.connection.take_off_clock_time()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }
}

impl Engine for GtpEngine {
    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        for (name, value) in options {
            // A restart must find the new value.
            let own = self.command.options.iter_mut().filter(|(own, _)| own == name);
            own.for_each(|(_, old)| old.clone_from(value));
            let command = format!("{name} {value}");
            self.connection.during(Step::StartUp, |connection| require(connection, &command))?;
        }
        Ok(())
    }

    fn cautions(&self) -> Vec<String> {
        self.cautions.clone()
    }

    fn names_dead_stones(&self) -> bool {
        self.knows(STATUS_LIST)
    }

    fn dead_stones(
        &mut self,
        game: &dyn Position,
        moves: &[u32],
    ) -> Result<Option<Vec<u32>>, Fault> {
        let list = self.ask_at_end(game, moves, &format!("{STATUS_LIST} dead"))?;
        let stones = game.as_stones().map(|board| board.stones()).unwrap_or_default();
        let stone = |text| {
            game.parse_move(text).ok().filter(|code| stones.iter().any(|(_, it)| it == code))
        };
        let dead: Option<BTreeSet<u32>> =
            list.as_deref().and_then(|list| list.split_whitespace().map(stone).collect());
        Ok(dead.map(Vec::from_iter))
    }

    fn play_on(&mut self, moves: usize) {
        (self.cleans_up, self.told) = (self.knows(CLEAN_UP), self.told.min(moves));
    }
}

impl Drop for GtpEngine {
    fn drop(&mut self) {
        self.connection.send_line("quit");
    }
}
