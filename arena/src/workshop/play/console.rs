//! The dialogue of one game at the terminal.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result};
use arena_games::{Position, Seat};

use crate::base::error::did_you_mean;
use crate::base::output::print;
use crate::base::text::{clipped, indented, printable, printable_lines};
use crate::play::player::{Reply, Turn};
use crate::workshop::standalone::{Observation, Observations};

const LONGEST_LINE: u64 = 1000;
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
    names: [String; 2],
    /// The person's seat, or `None` if two people play.
    own_seat: Option<Seat>,
    manners: Manners,
    agent_moves: Observations,
    /// How many of the game's moves have been shown or typed.
    plies_known: usize,
    /// Where the last unbroken run of the agent's moves starts and ends.
    agents_turn: std::ops::Range<usize>,
    /// Moves whose reasoning was asked for, and would give hidden cards away.
    withheld: Vec<usize>,
    last_asked: Option<Seat>,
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
    let line = clipped(String::from_utf8_lossy(&bytes).trim(), 40);
    // A terminal has echoed it already.
    if !input.is_terminal() {
        say(&line)?;
    }
    Ok(Some(line))
}

impl Console {
    pub(super) fn new(names: [String; 2], own_seat: Option<Seat>, manners: Manners) -> Self {
        Self {
            names,
            own_seat,
            manners,
            agent_moves: Observations::default(),
            plies_known: 0,
            agents_turn: 0..0,
            withheld: Vec::new(),
            last_asked: None,
        }
    }

    pub(super) fn watch(&mut self, agent_moves: Observations) {
        self.agent_moves = agent_moves;
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    /// Shows the position, and asks until the answer is a legal move. `None` if the person leaves.
    pub(super) fn ask(&mut self, turn: &Turn) -> Result<Option<Reply>> {
        let position = turn.position.built_in().context("only built-in games are played here")?;
        let seat = Seat::from_index(turn.seat);
        if !self.hand_over(position, seat, turn)? {
            return Ok(None);
        }
        self.catch_up(position, turn.moves)?;
        self.show_board(position, Some(seat))?;
        let prompt = match self.own_seat {
            Some(_) => "Your move: ".to_owned(),
            None => format!("Move for {}: ", self.name(seat)),
        };
        while let Some(line) = read_line(&prompt)? {
            match (position.parse_move(&line), line.to_lowercase().as_str()) {
                (Ok(code), _) if turn.legal.contains(&code) => {
                    self.plies_known += 1;
                    return Ok(Some(Reply::Move { code, evaluation: None }));
                }
                (Ok(_), _) => {
                    say(&format!("{line} is not legal here. {}", legal_moves(position, turn)))?
                }
                (_, "") => {}
                (_, "moves" | "legal" | "?") => say(&legal_moves(position, turn))?,
                (_, "board" | "show") => self.show_board(position, Some(seat))?,
                (_, "why" | "explain") => self.give_reasons(position, turn.moves)?,
                (_, "help") => say(HELP)?,
                (_, "resign") => return Ok(Some(Reply::Resign)),
                (_, "quit" | "exit" | "q") => break,
                (Err(why), _) => {
                    say(&format!(
                        "{why}.{} Try again, or type `help`.",
                        did_you_mean(&line, COMMANDS)
                    ))?;
                }
            }
        }
        Ok(None)
    }

    /// Shows how the game ended, and the reasoning that had to wait for that.
    pub(super) fn close(&mut self, position: &dyn Position, moves: &[u32]) -> Result<()> {
        self.catch_up(position, moves)?;
        self.show_board(position, self.own_seat)?;
        let agent_moves = self.agent_moves.borrow();
        let mut asked_for = agent_moves.iter().filter(|seen| self.withheld.contains(&seen.ply));
        asked_for.try_for_each(|seen| say(&reasons(seen, position, moves)))
    }

    fn hides(&self, position: &dyn Position) -> bool {
        position.facts().hidden && !self.manners.reveals
    }

    /// Keeps one person's cards off the screen while the other sits down. False if input ends.
    fn hand_over(&mut self, position: &dyn Position, seat: Seat, turn: &Turn) -> Result<bool> {
        let changes = self.last_asked.replace(seat) != Some(seat);
        let is_shared =
            self.own_seat.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
        if !(changes && is_shared && self.hides(position)) {
            return Ok(true);
        }
        if let Some(&code) = turn.moves.last() {
            print(CLEAR)?;
            say(&format!("{} played {}.", self.name(seat.other()), position.move_text(code)))?;
        }
        let prompt = format!("Press Enter when only {} can see the screen. ", self.name(seat));
        Ok(read_line(&prompt)?.is_some())
    }

    /// Tells the moves that the agent has made since the person's last.
    fn catch_up(&mut self, position: &dyn Position, moves: &[u32]) -> Result<()> {
        let (Some(seat), true) = (self.own_seat, self.plies_known < moves.len()) else {
            return Ok(());
        };
        self.agents_turn = self.plies_known..moves.len();
        self.plies_known = moves.len();
        let played = position.move_texts(&moves[self.agents_turn.clone()]).join(", then ");
        say(&format!("{} plays {played}.", self.name(seat.other())))?;
        if self.manners.explains { self.give_reasons(position, moves) } else { Ok(()) }
    }

    fn show_board(&self, position: &dyn Position, viewer: Option<Seat>) -> Result<()> {
        let viewer = viewer.filter(|_| self.hides(position) || !position.facts().hidden);
        print(&format!("\n{}\n\n", position.draw(viewer).trim_end()))
    }

    fn give_reasons(&mut self, position: &dyn Position, moves: &[u32]) -> Result<()> {
        if self.agents_turn.is_empty() {
            return say("No agent has moved yet.");
        }
        if self.hides(position) {
            self.withheld.extend(self.agents_turn.clone());
            return say(
                "Its reasons could show its cards, so they follow the game. --reveal gives them at once.",
            );
        }
        let agent_moves = self.agent_moves.borrow();
        let mut last_turn = agent_moves.iter().filter(|seen| self.agents_turn.contains(&seen.ply));
        last_turn.try_for_each(|seen| say(&reasons(seen, position, moves)))
    }
}

fn reasons(seen: &Observation, position: &dyn Position, moves: &[u32]) -> String {
    let text = clipped(seen.explanation.as_deref().unwrap_or("It gives no reasons."), 4000);
    let played = position.move_text(moves[seen.ply]);
    format!("Why {played} (move {}):\n{}", seen.ply + 1, indented(&text, 2))
}

fn legal_moves(position: &dyn Position, turn: &Turn) -> String {
    let texts = position.move_texts(turn.legal);
    let lines: Vec<String> = texts.chunks(16).map(|line| line.join(" ")).collect();
    format!("The legal moves: {}", lines.join("\n  "))
}
