//! An engine that speaks UCI or UCCI.

mod declared;
mod go;
mod handshake;
pub(super) mod identity;
pub(super) mod info;
pub(super) mod notation;

use std::time::Duration;

use arena_games::{GameSpec, Seat};

use go::Dialect;
use identity::Identity;
use info::Info;
use notation::Notation;

use super::warnings::Warnings;
use crate::config::settings::{CommandSettings, Limits, TimeControl, TimeLimit};
use crate::play::player::protocols::check_engine;
use crate::play::player::{End, Engine, Player, Reply, Start, Turn, TurnTime};
use crate::play::process::quoted;
use crate::play::process::{Connection, Step};
use crate::play::{Fault, Launch};
use crate::store::record::Ending;

/// UCCI's option that makes times count in milliseconds.
const MILLISECONDS: &str = "usemillisec";

pub struct UciEngine {
    connection: Connection,
    game: GameSpec,
    identity: Identity,
    dialect: Dialect,
    notation: Notation,
    limits: Limits,
    /// False if `limits` alone are meant to end each search.
    is_told_time: bool,
    /// The `position` command so far, and the number of moves in it.
    position: (String, usize),
    info: Info,
    warnings: Warnings,
}

impl UciEngine {
    pub fn open(launch: &Launch, command: &CommandSettings) -> Result<Self, Fault> {
        check_engine(launch, command)?;
        let mut notation = Notation::new(&launch.game.spec);
        let has_limits = command.limits != Limits::default();
        if launch.time.limit == TimeLimit::None && !has_limits {
            return Err(Fault::error("would search for ever with `time: none`. Give it `limits`"));
        }
        let mut connection = Connection::spawn(launch)?;
        let greet = |connection: &mut _| handshake::greet(connection, command.protocol);
        let identity = connection.during(Step::StartUp, greet)?;
        let dialect = connection.during(Step::StartUp, |connection| {
            let dialect = handshake::configure(connection, &identity, command, notation.rules())?;
            handshake::wait_until_ready(connection)?;
            match command.ranks {
                Some(ranks) => notation.ranks = ranks,
                None => handshake::try_a_move(connection, &mut notation)?,
            }
            Ok(dialect)
        })?;
        let is_told_time = !has_limits || launch.time.limit != TimeControl::WITH_LIMITS.limit;
        Ok(Self {
            connection,
            game: launch.game.spec.clone(),
            identity,
            dialect,
            notation,
            limits: command.limits,
            is_told_time,
            position: Default::default(),
            info: Info::default(),
            warnings: warnings_for(dialect, launch.time.limit, has_limits && is_told_time),
        })
    }

    fn position_command(&self, text: &str) -> Result<String, Fault> {
        let position = self.game.position(text).map_err(Fault::error)?;
        Ok(match position.as_pieces().filter(|_| !text.is_empty()) {
            Some(game) => format!("position fen {}", game.fen_for_engine(self.identity.name())),
            None => "position startpos".to_owned(),
        })
    }

    /// The engine gets every move, since it needs them to see repetitions.
    fn send_position(&mut self, moves: &[u32]) {
        let (command, told) = &mut self.position;
        for &code in moves.iter().skip(*told) {
            command.push_str(if *told == 0 { " moves " } else { " " });
            self.notation.write_move(command, code);
            *told += 1;
        }
        self.connection.send_line(command);
    }
}

fn warnings_for(dialect: Dialect, limit: TimeLimit, has_both: bool) -> Warnings {
    let mut warnings = Warnings::default();
    if dialect != Dialect::Uci && has_both && limit != TimeLimit::None {
        warnings.add(
            "UCCI's `go` takes one mode, so it is told its `limits` and not its clock, on which it \
             can still lose. Give it only one of them",
        );
    } else if dialect == Dialect::UcciInSeconds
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
fn reply(words: &str, notation: &Notation, info: &Info) -> Result<Reply, Fault> {
    let mut each = words.split_ascii_whitespace();
    let text = each.next().unwrap_or_default();
    if text == "resign" || each.any(|word| word == "resign") {
        return Ok(Reply::Resign);
    }
    if matches!(text, "(none)" | "none" | "0000" | "(null)" | "null" | "NULL") {
        return Ok(Reply::NoMove);
    }
    let code = notation.read_move(text).ok_or_else(|| {
        let reason =
            format!("answered {} where it had a move", quoted(&format!("bestmove{words}")));
        Fault::new(Ending::IllegalMove, reason)
    })?;
    Ok(Reply::Move { code, evaluation: info.evaluation() })
}

impl Player for UciEngine {
    fn connections(&mut self) -> Vec<&mut Connection> {
        vec![&mut self.connection]
    }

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
        self.info.clear();
        // Engines look at their count only now and then.
        let mut most_nodes = self.limits.nodes.map(|nodes| nodes.saturating_mul(2).max(20_000));
        let may_stop = most_nodes.is_some();
        let reply = self.connection.during(Step::Move(*turn.time), |connection| {
            loop {
                let line = connection.line()?;
                match line.split_at(line.find(char::is_whitespace).unwrap_or(line.len())) {
                    ("bestmove", words) => return reply(words, &self.notation, &self.info),
                    ("nobestmove", _) => return Ok(Reply::NoMove),
                    ("info", words) if self.info.update(words) => {}
                    ("info", _) => handshake::overhear(connection, &line),
                    _ => connection.log_stray(&line),
                }
                if most_nodes.take_if(|most| self.info.nodes > Some(*most)).is_some() {
                    self.warnings.add("it ignores `limits.nodes`. Give it `depth` or a clock");
                    connection.send_line("stop");
                }
            }
        })?;
        if may_stop && most_nodes.is_none() {
            // Under UCCI, a `stop` that comes too late gets an answer of its own.
            self.connection.during(Step::Explain, handshake::wait_until_ready)?;
        }
        Ok(reply)
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        if end.ending == Ending::IllegalMove && end.reward < 0 {
            self.connection.during(Step::EndGame, handshake::check_in_step)?;
        }
        Ok(false)
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        Ok(self.info.explanation(&self.notation))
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

impl Engine for UciEngine {
    fn nodes(&self) -> Option<u64> {
        self.info.nodes
    }

    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault> {
        for (name, value) in options {
            let option = self.identity.checked(name, value)?;
            handshake::send_option(&mut self.connection, &option, self.dialect != Dialect::Uci);
        }
        self.connection.during(Step::StartUp, handshake::wait_until_ready)
    }

    fn cautions(&self) -> Vec<String> {
        self.warnings.all().to_vec()
    }
}

impl Drop for UciEngine {
    fn drop(&mut self) {
        self.connection.send_line("quit");
    }
}
