//! The dialogue of one game at the terminal.

use std::cell::Cell;
use std::io::{self, BufRead, IsTerminal, Read};
use std::rc::Rc;

use anyhow::Result;

use super::typing::{self, Typed};
use crate::base::error::did_you_mean;
use crate::base::output::print;
use crate::base::text::{clipped, indented, printable, printable_lines};
use crate::config::settings::GameInfo;
use crate::play::player::{Reply, Turn};
use crate::play::rules::State;
use crate::report::replay::Picture;
use crate::workshop::standalone::{Instance, Observation, Observations};

const LONGEST_LINE: u64 = 1000;
const ECHOED_CHARS: usize = 40;
/// Clears the screen and what has scrolled off it.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
const COMMANDS: [&str; 6] = ["moves", "board", "why", "resign", "quit", "help"];
const HELP: &str = "Type a move, or:
  moves   list the legal moves (also `?`)
  board   show the board again
  why     give the agent's reasons for its last turn
  resign  give up this game
  quit    leave without a result";

#[derive(Clone, Copy)]
pub struct Manners {
    /// Give the agent's reasoning unasked.
    pub explains: bool,
    /// Hide nothing.
    pub reveals: bool,
}

pub(super) struct Console {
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

pub(super) fn say(text: &str) -> Result<()> {
    print(&(printable_lines(text) + "\n"))
}

/// `None` at the end of input.
fn read_line(prompt: &str) -> Result<Option<String>> {
    print(&printable(prompt))?;
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&bytes).trim().to_owned();
    // A terminal has echoed it already.
    if !input.is_terminal() {
        say(&clipped(&line, ECHOED_CHARS))?;
    }
    Ok(Some(line))
}

impl Console {
    pub(super) fn new(
        game: &GameInfo,
        names: Vec<String>,
        own_seat: Option<usize>,
        manners: Manners,
    ) -> Self {
        Self {
            names,
            own_seat,
            is_hidden: game.hidden,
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

    /// Shows the position, and asks until the answer is a legal move. `None` if the person leaves.
    pub(super) fn ask(&mut self, turn: &Turn) -> Result<Option<Reply>> {
        let (state, seat) = (turn.position, turn.seat);
        if !self.hand_over(turn)? {
            return Ok(None);
        }
        self.catch_up(state, turn.moves)?;
        self.show_board(state, Some(seat))?;
        // Nobody knows this game's notation yet.
        if state.outside().is_some() {
            say(&typing::legal_moves(turn, typing::FEW_MOVES)?)?;
        }
        let at_once = if is_simultaneous(state) { ", made at once with the others" } else { "" };
        let prompt = match self.own_seat {
            Some(_) => format!("Your move{at_once}: "),
            None => format!("Move for {}{at_once}: ", self.names[seat]),
        };
        while let Some(line) = read_line(&prompt)? {
            let short = clipped(&line, ECHOED_CHARS);
            match (typing::read(turn, &line, &short)?, line.to_lowercase().as_str()) {
                (Typed::Move(code), _) => return Ok(Some(Reply::Move { code, evaluation: None })),
                (Typed::Illegal, _) => say(&format!(
                    "{short} is not legal here. {}",
                    typing::legal_moves(turn, usize::MAX)?
                ))?,
                (_, "") => {}
                (_, "moves" | "legal" | "?") => say(&typing::legal_moves(turn, usize::MAX)?)?,
                (_, "board" | "show") => self.show_board(state, Some(seat))?,
                (_, "why" | "explain") => self.give_reasons(state, turn.moves)?,
                (_, "help") => say(HELP)?,
                (_, "resign") => return Ok(Some(Reply::Resign)),
                (_, "quit" | "exit" | "q") => break,
                (Typed::Unknown(why), _) => {
                    let guess = did_you_mean(&short, COMMANDS);
                    say(&format!("{why}.{guess} Try again, or type `help`."))?;
                }
            }
        }
        Ok(None)
    }

    /// Shows how the game ended, and the reasoning that had to wait for that.
    pub(super) fn close(&mut self, state: &State, moves: &[u32]) -> Result<()> {
        self.catch_up(state, moves)?;
        self.show_board(state, self.own_seat)?;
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
        let is_shared =
            self.own_seat.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
        let is_pending = turn.position.outside().is_some_and(|state| state.pending_moves() > 0);
        if last == Some(turn.seat) || !is_shared || !(self.hides() || is_pending) {
            return Ok(true);
        }
        if let Some(last) = last {
            print(CLEAR)?;
            let played = turn.position.built_in().zip(turn.moves.last());
            let played =
                played.map(|(position, &code)| format!("played {}", position.move_text(code)));
            say(&format!("{} {}.", self.names[last], played.as_deref().unwrap_or("has moved")))?;
        }
        let name = &self.names[turn.seat];
        let prompt = format!("Press Enter when only {name} can see the screen. ");
        Ok(!self.hides() || read_line(&prompt)?.is_some())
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

    fn show_board(&self, state: &State, viewer: Option<usize>) -> Result<()> {
        let viewer = viewer.filter(|_| self.hides() || !self.is_hidden);
        print(&format!("\n{}\n\n", Picture::as_text(state, viewer)?))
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
    let text = clipped(seen.explanation.as_deref().unwrap_or("It gives no reasons."), 4000);
    format!(
        "Why {} (move {}):\n{}",
        move_name(seen, state, moves),
        seen.ply + 1,
        indented(&text, 2)
    )
}
