//! The engine's side of UCI and UCCI.

use std::time::{Duration, Instant};

use anyhow::Result;
use arena_games::formats::Pieces;
use arena_games::{Position, Seat};

use super::line::Line;
use super::{Flow, Session, say};
use crate::base::text::{clipped, printable};
use crate::config::settings::Ranks;
use crate::config::truth;
use crate::play::player::{Evaluation, Reply, TurnTime};

const MILLISECONDS: &str = "usemillisec";

pub struct Server<'a> {
    session: Session<'a>,
    is_ucci: bool,
    ranks: Ranks,
    /// Of the times in `go`.
    unit: Duration,
    /// `None` after a `position` that made no sense, so that no move is given for another.
    line: Option<Line>,
    banned: Vec<u32>,
    /// The answer to `go infinite` or `go ponder`, which waits to be asked for.
    held: Option<String>,
    has_begun: bool,
}

fn pieces(position: &dyn Position) -> &dyn Pieces {
    position.as_pieces().expect("the game has been checked against the protocol")
}

impl<'a> Server<'a> {
    pub fn new(session: Session<'a>, is_ucci: bool, ranks: Ranks) -> Self {
        let unit = Duration::from_millis(if is_ucci { 1000 } else { 1 });
        let line = Line::new(session.game(), "").ok();
        Self {
            session,
            is_ucci,
            ranks,
            unit,
            line,
            banned: Vec::new(),
            held: None,
            has_begun: false,
        }
    }

    /// Both protocols have an engine pass over what it does not know.
    pub fn obey(&mut self, command: &str) -> Result<Flow> {
        let words: Vec<&str> = command.split_whitespace().collect();
        match words[..] {
            ["uci", ..] if !self.is_ucci => self.introduce()?,
            ["ucci", ..] if self.is_ucci => self.introduce()?,
            ["isready", ..] => self.session.prepare().and_then(|()| say("readyok"))?,
            ["ucinewgame", ..] | ["setoption", "newgame", ..] => {
                match std::mem::replace(&mut self.has_begun, true) {
                    true => self.session.new_game()?,
                    false => self.session.first_game()?,
                }
            }
            ["setoption", "name", name, "value", value] | ["setoption", name, value] => {
                self.set_option(name, truth(value) == Some(true));
            }
            ["position", ref rest @ ..] => {
                let line = self.read_position(rest);
                line.as_ref().err().map_or(Ok(()), |why| self.remark(why))?;
                (self.line, self.banned) = (line.ok(), Vec::new());
            }
            ["banmoves", ref moves @ ..] => self.banned = self.read_moves(moves),
            ["go", ref rest @ ..] => self.go(rest)?,
            ["stop" | "ponderhit", ..] => match self.held.take() {
                Some(answer) => say(&answer)?,
                None if self.is_ucci && words[0] == "stop" => say("nobestmove")?,
                None => {}
            },
            ["quit", ..] => {
                return if self.is_ucci { say("bye") } else { Ok(()) }.map(|()| Flow::Quit);
            }
            _ => {}
        }
        Ok(Flow::Next)
    }

    fn remark(&self, text: &str) -> Result<()> {
        let kind = if self.is_ucci { "message" } else { "string" };
        say(&format!("info {kind} {}", printable(&clipped(text, 300))))
    }

    fn introduce(&self) -> Result<()> {
        say(&format!("id name {}\nid author unknown", printable(self.session.name())))?;
        if self.is_ucci {
            return say(&format!("option {MILLISECONDS} type check default false\nucciok"));
        }
        let start = self.session.game().start();
        let variant = pieces(&*start).uci_variant();
        say(&format!("option name UCI_Variant type combo default {variant} var {variant}"))?;
        if let Some((name, is_on)) = pieces(&*start).uci_switch() {
            say(&format!("option name {name} type check default {is_on}"))?;
        }
        say("uciok")
    }

    fn set_option(&mut self, name: &str, is_on: bool) {
        if self.is_ucci && name.eq_ignore_ascii_case(MILLISECONDS) {
            self.unit = Duration::from_millis(if is_on { 1 } else { 1000 });
        }
        // The game's option that goes with the switch is the one that flips it.
        let options = self.session.game().options_json();
        let names = options.as_object().into_iter().flat_map(|options| options.keys());
        let mut games =
            names.filter_map(|option| self.session.game_with(option, &is_on.to_string()));
        let wanted = games.find(|game| {
            let switch = pieces(&*game.start()).uci_switch();
            switch.is_some_and(|(own, state)| own.eq_ignore_ascii_case(name) && state == is_on)
        });
        if let Some(game) = wanted {
            self.line = self.line.take().and_then(|line| line.in_game(&game));
            self.session.set_game(game);
        }
    }

    fn read_moves(&self, texts: &[&str]) -> Vec<u32> {
        let start = self.session.game().start();
        texts
            .iter()
            .map_while(|text| pieces(&*start).read_uci_move(text, self.ranks.lowest()))
            .collect()
    }

    fn read_position(&self, words: &[&str]) -> Result<Line, String> {
        let (start, moves) =
            words.split_at(words.iter().position(|&it| it == "moves").unwrap_or(words.len()));
        let fen = match start {
            ["startpos"] => String::new(),
            ["fen", fields @ ..] if !fields.is_empty() => fields.join(" "),
            _ => return Err("`position` takes `startpos` or `fen` and a position".to_owned()),
        };
        let mut line = Line::new(self.session.game(), &fen).map_err(|why| why.to_string())?;
        for text in moves.iter().skip(1) {
            line.waive_draw();
            let code = pieces(&*line.position).read_uci_move(text, self.ranks.lowest());
            if !code.is_some_and(|code| line.play(code)) {
                return Err(format!("`{text}` is not legal in {}", pieces(&*line.position).fen()));
            }
        }
        line.waive_draw();
        Ok(line)
    }

    /// An agent has its own settings for depth and nodes, so only the clock is read.
    fn turn_time(&self, words: &[&str], seat: Seat) -> TurnTime {
        let number =
            |key: &str| words.iter().skip_while(|&&word| word != key).nth(1)?.parse::<i64>().ok();
        let time =
            |key| number(key).map(|count| self.unit * count.clamp(0, u32::MAX.into()) as u32);
        let [own, other] = match (self.is_ucci, seat) {
            (true, _) => [["time", "increment"], ["opptime", "oppincrement"]],
            (false, Seat::First) => [["wtime", "winc"], ["btime", "binc"]],
            (false, Seat::Second) => [["btime", "binc"], ["wtime", "winc"]],
        }
        .map(|[left, gain]| Some((time(left)?, time(gain).unwrap_or_default())));
        let moves_to_go = number("movestogo").and_then(|moves| u32::try_from(moves).ok());
        match (time("movetime"), own) {
            (Some(limit), _) => TurnTime { limit: Some(limit), ..TurnTime::default() },
            (None, Some((left, _))) if moves_to_go == Some(1) => {
                TurnTime { limit: Some(left), ..TurnTime::default() }
            }
            (None, Some((left, gain))) => {
                let (limit, increment) = (Some(left), Some(gain));
                TurnTime { limit, increment, moves_to_go, opponent: other, ..TurnTime::default() }
            }
            (None, None) => self.session.usual_time(),
        }
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let answer =
            self.search(words).inspect_err(|error| drop(self.remark(&error.to_string())))?;
        let no_move = if self.is_ucci { "nobestmove" } else { "bestmove (none)" };
        let answer = answer.unwrap_or_else(|| no_move.to_owned());
        if words.iter().any(|&word| word == "infinite" || word == "ponder") {
            self.held = Some(answer);
            return Ok(());
        }
        say(&answer)
    }

    /// The `bestmove` line, if there is a move.
    fn search(&mut self, words: &[&str]) -> Result<Option<String>> {
        let Some(line) = &self.line else { return Ok(None) };
        let Some(seat) = line.position.status().to_move() else { return Ok(None) };
        let listed = words.iter().position(|&word| word == "searchmoves");
        let wanted = listed.map(|at| self.read_moves(&words[at + 1..]));
        let mut legal = line.position.legal_moves();
        legal.retain(|code| {
            !self.banned.contains(code) && wanted.as_ref().is_none_or(|it| it.contains(code))
        });
        let Some(&any) = legal.first() else { return Ok(None) };
        let text_of = |code| {
            let mut text = String::new();
            pieces(&*line.position).write_uci_move(&mut text, code, self.ranks.lowest());
            text
        };
        let (began, time) = (Instant::now(), self.turn_time(words, seat));
        let Reply::Move { code, evaluation } = self.session.choose(line, seat, &legal, time)?
        else {
            // Only UCCI has a word for it.
            return Ok(self.is_ucci.then(|| format!("bestmove {} resign", text_of(any))));
        };
        if let Some(Evaluation { score, depth }) = evaluation {
            let (score, time) = (self.score_text(score), began.elapsed().as_millis());
            say(&format!("info depth {depth} score {score} time {time} pv {}", text_of(code)))?;
        }
        Ok(Some(format!("bestmove {}", text_of(code))))
    }

    fn score_text(&self, score: i32) -> String {
        match Evaluation::MATE - score.saturating_abs().min(Evaluation::MATE) {
            _ if self.is_ucci => score.to_string(),
            plies @ 0..1000 => format!("mate {}", score.signum() * ((plies + 1) / 2)),
            _ => format!("cp {score}"),
        }
    }
}
