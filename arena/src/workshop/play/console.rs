//! The dialogue of one game at the terminal.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::rc::Rc;

use anyhow::Result;

use super::line::{self, ECHOED_CHARS, say};
use super::paint::Paint;
use super::past::{Adviser, Beginning};
use super::typing::{self, Typed};
use crate::base::error::did_you_mean;
use crate::base::output::print;
use crate::base::text::{clipped, counted, indented, printable};
use crate::play::player::{Reply, Turn};
use crate::play::rules::State;
use crate::report::replay::Picture;
use crate::report::tables::Style;
use crate::workshop::standalone::{Instance, Observation, Observations};

const REASON_CHARS: usize = 4000;
/// Clears the screen and what has scrolled off it.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
const COMMANDS: [&str; 8] = ["moves", "board", "why", "hint", "undo", "resign", "quit", "help"];
const HELP: &str = "Type a move, or:
  moves   list the legal moves (also `?`)
  board   show the board again
  why     give the agent's reasons for its last turn
  hint    ask what the agent would play in your place
  undo    take back your last move
  resign  give up this game
  quit    leave without a result
On a terminal, Tab completes a move, and the arrow keys edit and recall lines.";

#[derive(Clone, Copy)]
pub struct Manners {
    /// Give the agent's reasoning unasked.
    pub explains: bool,
    /// Hide nothing.
    pub reveals: bool,
}

pub(super) struct Console {
    start: Beginning,
    /// `None` if people play all seats.
    pub(super) adviser: Option<Adviser>,
    /// The plies of the person's moves that stand.
    own_plies: Vec<usize>,
    names: Vec<String>,
    /// The person's seat, or `None` if people play all.
    own_seat: Option<usize>,
    is_hidden: bool,
    manners: Manners,
    agent_moves: Observations,
    is_called_off: Rc<Cell<bool>>,
    /// How many of the game's moves have been shown, or passed over.
    plies_known: usize,
    /// Where the moves that were last shown start and end.
    agents_turn: std::ops::Range<usize>,
    /// Moves whose reasoning was asked for, and would give hidden cards away.
    withheld: Vec<usize>,
    last_asked: Option<usize>,
}

/// How a person's turn ends.
pub(super) enum Answer {
    Reply(Reply),
    Break(Break),
}

/// Why a game was broken off.
pub(super) enum Break {
    Left,
    /// It is to go on from after these moves.
    Undo(Vec<u32>),
}

impl Console {
    pub(super) fn new(
        start: Beginning,
        names: Vec<String>,
        own_seat: Option<usize>,
        manners: Manners,
    ) -> Self {
        Self {
            names,
            own_seat,
            is_hidden: start.game.info.hidden,
            start,
            adviser: None,
            own_plies: Vec::new(),
            manners,
            agent_moves: Observations::default(),
            is_called_off: Rc::default(),
            plies_known: 0,
            agents_turn: 0..0,
            withheld: Vec::new(),
            last_asked: None,
        }
    }

    pub(super) fn watch(&mut self, agent: &Instance) {
        (self.agent_moves, self.is_called_off) = (agent.seen.clone(), agent.is_called_off.clone());
    }

    /// Keeps the agents from playing on.
    pub(super) fn call_off(&self) {
        self.is_called_off.set(true);
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// Shows the position, and asks until the answer ends the turn.
    pub(super) fn ask(&mut self, turn: &Turn) -> Result<Answer> {
        let (state, seat) = (turn.position, turn.seat);
        if !self.hand_over(turn)? {
            return Ok(Answer::Break(Break::Left));
        }
        self.catch_up(state, turn.moves)?;
        self.show_board(state, turn.moves, Some(seat))?;
        // Nobody knows this game's notation yet.
        if state.outside().is_some() {
            say(&typing::legal_moves(turn, typing::FEW_MOVES)?)?;
        }
        let at_once = if is_simultaneous(state) { ", made at once with the others" } else { "" };
        let prompt = match self.own_seat {
            Some(_) => format!("Your move{at_once}: "),
            None => format!("Move for {}{at_once}: ", self.names[seat]),
        };
        let words = || Ok([typing::texts(turn)?, COMMANDS.map(String::from).into()].concat());
        while let Some(line) = line::read(&prompt, words)? {
            let short = clipped(&line, ECHOED_CHARS);
            match (typing::read(turn, &line, &short)?, line.to_lowercase().as_str()) {
                (Typed::Move(code), _) => {
                    self.own_plies
                        .push(state.outside().map_or(turn.moves.len(), |it| it.moves_played()));
                    return Ok(Answer::Reply(Reply::Move { code, evaluation: None }));
                }
                (Typed::Illegal, _) => say(&format!(
                    "{short} is not legal here. {}",
                    typing::legal_moves(turn, usize::MAX)?
                ))?,
                (_, "") => {}
                (_, "moves" | "legal" | "?") => say(&typing::legal_moves(turn, usize::MAX)?)?,
                (_, "board" | "show") => self.show_board(state, turn.moves, Some(seat))?,
                (_, "why" | "explain") => self.give_reasons(state, turn.moves)?,
                (_, "help") => say(HELP)?,
                (_, "hint") => self.give_hint(turn)?,
                (_, "undo" | "back") => match self.own_plies.pop() {
                    Some(ply) => return self.take_back(turn, ply),
                    None => say("There is no move of yours to take back.")?,
                },
                (_, "resign") => return Ok(Answer::Reply(Reply::Resign)),
                (_, "quit" | "exit" | "q") => break,
                (Typed::Unknown(why), _) => {
                    let guess = did_you_mean(&short, COMMANDS);
                    say(&format!("{why}.{guess} Try again, or type `help`."))?;
                }
            }
        }
        Ok(Answer::Break(Break::Left))
    }

    fn take_back(&mut self, turn: &Turn, ply: usize) -> Result<Answer> {
        let mut moves = self.start.moves_to(turn.position, turn.moves)?;
        say(&format!("Took back {}.", counted((moves.len() - ply) as u64, "move")))?;
        moves.truncate(ply);
        (self.plies_known, self.agents_turn) = (ply, 0..0);
        self.withheld.clear();
        Ok(Answer::Break(Break::Undo(moves)))
    }

    fn give_hint(&self, turn: &Turn) -> Result<()> {
        let Some(adviser) = &self.adviser else {
            return say("A hint comes from the agent that you play against, and there is none.");
        };
        let moves = self.start.moves_to(turn.position, turn.moves)?;
        let (code, reasons) = match adviser.advise(&self.start, moves, turn.seat) {
            Ok(advice) => advice,
            Err(error) => return say(&format!("There is no hint: {error:#}.")),
        };
        let advice = typing::described(turn.position, code)?;
        say(&format!("Hint: {} would play {advice}.", adviser.launch.name))?;
        let reasons = reasons.filter(|_| self.manners.explains);
        reasons.map_or(Ok(()), |text| say(&indented(&clipped(&text, REASON_CHARS), 2)))
    }

    /// Shows how the game ended, and the reasoning that had to wait for that.
    pub(super) fn close(&mut self, state: &State, moves: &[u32]) -> Result<()> {
        self.catch_up(state, moves)?;
        self.show_board(state, moves, self.own_seat)?;
        let agent_moves = self.agent_moves.borrow();
        let mut asked_for = agent_moves.iter().filter(|seen| self.withheld.contains(&seen.ply));
        asked_for.try_for_each(|seen| say(&reasons(seen, state, moves)))
    }

    fn hides(&self) -> bool {
        self.is_hidden && !self.manners.reveals
    }

    /// Keeps one person's cards, or a move made at once, off the screen while another sits down.
    /// False if input ends.
    fn hand_over(&mut self, turn: &Turn) -> Result<bool> {
        let last = self.last_asked.replace(turn.seat);
        let is_shared = self.own_seat.is_none() && line::is_terminal();
        let is_pending = turn.position.outside().is_some_and(|state| state.pending_moves() > 0);
        if last == Some(turn.seat) || !is_shared || !(self.hides() || is_pending) {
            return Ok(true);
        }
        if let Some(last) = last {
            print(CLEAR)?;
            line::forget();
            let played = turn.position.built_in().zip(turn.moves.last());
            let played =
                played.map(|(position, &code)| format!("played {}", position.move_text(code)));
            say(&format!("{} {}.", self.names[last], played.as_deref().unwrap_or("has moved")))?;
        }
        let name = &self.names[turn.seat];
        let prompt = format!("Press Enter when only {name} can see the screen. ");
        Ok(!self.hides() || line::read(&prompt, || Ok(Vec::new()))?.is_some())
    }

    /// Tells the moves that the agents have made since the person's last. Those that are made at once
    /// with the person's wait for it. In a hidden game from outside, only the picture may tell them.
    fn catch_up(&mut self, state: &State, moves: &[u32]) -> Result<()> {
        let known =
            state.outside().map_or(moves.len(), |it| it.moves_played() - it.pending_moves());
        let plies = std::mem::replace(&mut self.plies_known, known)..known;
        let agent_moves = self.agent_moves.clone();
        let agent_moves = agent_moves.borrow();
        let new: Vec<_> = agent_moves
            .iter()
            .filter(|seen| {
                plies.contains(&seen.ply) && (state.outside().is_none() || seen.name.is_some())
            })
            .collect();
        if new.is_empty() {
            return Ok(());
        }
        self.agents_turn = plies;
        let is_told = state.outside().is_none() || !self.hides();
        for run in new.chunk_by(|one, next| one.seat == next.seat).filter(|_| is_told) {
            let played: Vec<String> =
                run.iter().map(|seen| move_name(seen, state, moves)).collect();
            say(&format!("{} plays {}.", self.names[run[0].seat], played.join(", then ")))?;
        }
        if self.manners.explains { self.give_reasons(state, moves) } else { Ok(()) }
    }

    fn show_board(&self, state: &State, moves: &[u32], viewer: Option<usize>) -> Result<()> {
        let viewer = viewer.filter(|_| self.hides() || !self.is_hidden);
        let mut board = Picture::as_text(state, viewer)?;
        if io::stdout().is_terminal() {
            // In a hidden game, a change could tell more than the picture does.
            let before = match moves.split_last().filter(|_| !self.is_hidden) {
                Some((_, earlier)) => Picture::as_text(&self.start.after(earlier)?, viewer)?,
                None => String::new(),
            };
            let has_pieces = state.built_in().is_some_and(|it| it.as_pieces().is_some());
            board =
                Paint { has_colour: Style::of_stdout().colour, has_pieces }.board(&board, &before);
        }
        print(&format!("\n{board}\n\n"))
    }

    fn give_reasons(&mut self, state: &State, moves: &[u32]) -> Result<()> {
        if self.agents_turn.is_empty() {
            return say("No agent has moved yet.");
        }
        if self.hides() {
            self.withheld.extend(self.agents_turn.clone());
            return say(
                "Its reasons could show its cards, so they follow the game. --reveal gives them at once.",
            );
        }
        let agent_moves = self.agent_moves.borrow();
        let mut last_turn = agent_moves.iter().filter(|seen| self.agents_turn.contains(&seen.ply));
        last_turn.try_for_each(|seen| say(&reasons(seen, state, moves)))
    }
}

fn is_simultaneous(state: &State) -> bool {
    state.outside().is_some_and(|state| state.movers().iter().count() > 1)
}

fn move_name(seen: &Observation, state: &State, moves: &[u32]) -> String {
    match state.built_in() {
        Some(position) => position.move_text(moves[seen.ply]),
        None => printable(&clipped(seen.name.as_deref().unwrap_or("no move"), 200)),
    }
}

fn reasons(seen: &Observation, state: &State, moves: &[u32]) -> String {
    let text = clipped(seen.explanation.as_deref().unwrap_or("It gives no reasons."), REASON_CHARS);
    format!(
        "Why {} (move {}):\n{}",
        move_name(seen, state, moves),
        seen.ply + 1,
        indented(&text, 2)
    )
}
