//! A xiangqi engine that speaks UCI or UCCI.

mod go;
mod handshake;
mod identity;
mod notation;

use std::time::Duration;

use arena_games::xiangqi::Xiangqi;
use arena_games::{GameSpec, Seat};

use go::Dialect;
use identity::Identity;
use notation::Info;

use super::warnings::Warnings;
use crate::config::settings::{CommandSettings, Limits, Ranks, TimeControl, TimeLimit};
use crate::play::player::open::check_engine;
use crate::play::player::{End, Player, Reply, Start, Turn, TurnTime};
use crate::play::process::quoted;
use crate::play::process::{Connection, Step};
use crate::play::{Fault, Launch};
use crate::store::record::Ending;

/// UCCI's option that makes times count in milliseconds.
const MILLISECONDS: &str = "usemillisec";

pub struct Engine {
    connection: Connection,
    game: GameSpec,
    identity: Identity,
    dialect: Dialect,
    ranks: Ranks,
    limits: Limits,
    /// False if `limits` alone are meant to end each search.
    is_told_time: bool,
    /// The `position` command so far, and the number of moves in it.
    position: (String, usize),
    info: Info,
    warnings: Warnings,
}

impl Engine {
    pub fn open(launch: &Launch, command: &CommandSettings) -> Result<Self, Fault> {
        check_engine(launch, command, "xiangqi")?;
        let has_limits = command.limits != Limits::default();
        if launch.time.limit == TimeLimit::None && !has_limits {
            return Err(Fault::error("would search for ever with `time: none`. Give it `limits`"));
        }
        let mut connection = Connection::spawn(launch)?;
        let (identity, dialect, ranks) = connection.during(Step::StartUp, |connection| {
            let identity = handshake::greet(connection, command.protocol)?;
            let dialect = handshake::configure(connection, &identity, command)?;
            handshake::wait_until_ready(connection)?;
            let ranks = command
                .ranks
                .map_or_else(|| handshake::find_ranks(connection, &launch.game.spec), Ok);
            Ok((identity, dialect, ranks?))
        })?;
        Ok(Self {
            connection,
            game: launch.game.spec.clone(),
            identity,
            dialect,
            ranks,
            limits: command.limits,
            is_told_time: !has_limits || launch.time.limit != TimeControl::WITH_LIMITS.limit,
            position: Default::default(),
            info: Info::default(),
            warnings: warnings_for(dialect, launch.time.limit),
        })
    }

    fn position_command(&self, text: &str) -> Result<String, Fault> {
        let position = self.game.position(text).map_err(Fault::error)?;
        let Some(game) = position.downcast::<Xiangqi>().filter(|_| !text.is_empty()) else {
            return Ok("position startpos".to_owned());
        };
        let fen = game.fen();
        let (mut board, rest) = fen
            .split_once(' ')
            .map_or_else(Default::default, |(board, rest)| (board.to_owned(), rest));
        if self.identity.is_sjaak() {
            board = board.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
        }
        Ok(format!("position fen {board} {rest}"))
    }

    /// The engine gets every move, since it needs them to see repetitions.
    fn send_position(&mut self, moves: &[u32]) {
        let (command, told) = &mut self.position;
        for &code in moves.iter().skip(*told) {
            command.push_str(if *told == 0 { " moves " } else { " " });
            notation::write_move(command, code, self.ranks);
            *told += 1;
        }
        self.connection.send_line(command);
    }
}

fn warnings_for(dialect: Dialect, limit: TimeLimit) -> Warnings {
    let mut warnings = Warnings::default();
    if dialect == Dialect::UcciInSeconds
        && matches!(limit, TimeLimit::Move(time) if time < Duration::from_secs(1))
    {
        warnings.add(
            "it counts time in whole seconds, so it is told 1 s a move and may lose on time. Give \
             it 1s or more, or `limits`",
        );
    }
    warnings
}

/// Reads the words after `bestmove`. An offer of a draw among them is declined by playing on.
fn reply(words: &str, ranks: Ranks, info: &Info) -> Result<Reply, Fault> {
    if words.split_whitespace().any(|word| word == "resign") {
        return Ok(Reply::Resign);
    }
    let text = words.split_whitespace().next().unwrap_or_default();
    let code = notation::read_move(text, ranks).ok_or_else(|| {
        let reason =
            format!("answered {} where it had a move", quoted(&format!("bestmove{words}")));
        Fault::new(Ending::IllegalMove, reason)
    })?;
    Ok(Reply::Move { code, evaluation: info.evaluation() })
}

impl Player for Engine {
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        self.connection.reset_clock();
        self.position = (self.position_command(start.position)?, 0);
        let knows_uci = self.identity.is_fairy_stockfish() || self.identity.is_sjaak();
        let is_uci = self.dialect == Dialect::Uci || knows_uci;
        self.connection.send_line(if is_uci { "ucinewgame" } else { "setoption newgame" });
        self.connection.during(Step::StartGame, handshake::wait_until_ready)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        self.send_position(turn.moves);
        let time = if self.is_told_time { *turn.time } else { TurnTime::default() };
        self.connection.send_line(&go::command(
            self.dialect,
            self.limits,
            Seat::from_index(turn.seat),
            time,
        ));
        self.info = Info::default();
        // Engines look at their count only now and then.
        let mut most_nodes = self.limits.nodes.map(|nodes| nodes.saturating_mul(2).max(20_000));
        self.connection.during(Step::Move(*turn.time), |connection| {
            loop {
                let line = connection.line()?;
                match line.split_at(line.find(char::is_whitespace).unwrap_or(line.len())) {
                    ("bestmove", words) => return reply(words, self.ranks, &self.info),
                    ("nobestmove", _) => {
                        let reason = "answered `nobestmove` where it had a move";
                        return Err(Fault::new(Ending::IllegalMove, reason));
                    }
                    ("info", words) => self.info.update(words, self.ranks),
                    _ => connection.log_stray(&line),
                }
                if most_nodes.take_if(|most| self.info.nodes > Some(*most)).is_some() {
                    self.warnings.add("it ignores `limits.nodes`. Give it `depth` or a clock");
                    connection.send_line("stop");
                }
            }
        })
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        Ok(self.info.explanation())
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.connection.take_off_clock_time()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.connection.send_line("quit");
    }
}
