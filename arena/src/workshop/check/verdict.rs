//! What a check found, and how it is shown.

use std::fmt;

use anyhow::Result;

use crate::base::output::print;
use crate::base::text::{clipped, indented, printable_lines, shell_line};
use crate::play::rules::State;
use crate::play::{Fault, Game};
use crate::report::replay::Picture;
use crate::store::record::Ending;

/// The agent's fault, as opposed to the arena's or the user's.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) what: String,
    /// Set if it would forfeit a game.
    pub(super) ending: Option<Ending>,
    pub(super) scene: Option<Scene>,
}

impl Failure {
    pub(super) fn new(what: impl Into<String>) -> Self {
        Self { what: what.into(), ending: None, scene: None }
    }

    /// Passes any other error on.
    pub(super) fn within(error: anyhow::Error) -> Result<Self> {
        let of_fault =
            |fault: Fault| Self { ending: Some(fault.ending), ..Self::new(format!("it {fault}")) };
        error.downcast().or_else(|error| error.downcast().map(of_fault))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)
    }
}

impl std::error::Error for Failure {}

/// Where a failure happened.
#[derive(Debug)]
pub(super) struct Scene {
    pub(super) number: u64,
    pub(super) seat: usize,
    pub(super) position: String,
    pub(super) moves: Vec<u32>,
}

impl Scene {
    pub(super) fn state(&self, game: &Game) -> Result<State> {
        let mut state = State::new(game, &self.position)?;
        self.moves.iter().try_for_each(|&code| state.play(code).map(drop))?;
        Ok(state)
    }

    pub(super) fn describe(&self, game: &Game) -> Result<String> {
        let state = self.state(game)?;
        let texts = match &state {
            State::BuiltIn(position) => position.move_texts(&self.moves),
            State::Outside(state) => state.history().moves().map(|(_, text)| text.into()).collect(),
        };
        let legal = state.legal_moves().into_iter().map(|code| state.move_text(code));
        let legal = legal.collect::<Result<Vec<_>, _>>()?;
        let mut command = ["arena", "rules", &game.typed].map(String::from).to_vec();
        let moves = State::line_of(&texts);
        for (flag, value) in [("--position", &self.position), ("--moves", &moves)] {
            if !value.is_empty() {
                command.extend([flag.to_owned(), value.clone()]);
            }
        }
        Ok(format!(
            "In game {}, in seat {}, it saw:\n{}\nLegal moves: {}\nThe position and its legal moves:\n  {}",
            self.number + 1,
            self.seat,
            indented(&Picture::as_text(&state, Some(self.seat))?, 2),
            clipped(&legal.join(" "), 600),
            shell_line(&command)
        ))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Grade {
    Passed,
    /// Worth knowing, and no fault.
    Noted,
    Failed,
}

/// Prints one check's line, and any details below it.
pub(super) fn show(grade: Grade, check: &str, remark: &str, details: &[String]) -> Result<()> {
    let mark = ["ok", "note", "FAIL"][grade as usize];
    let colon = if remark.is_empty() { "" } else { ": " };
    let mut lines = vec![format!("  {mark:<5} {check}{colon}{remark}")];
    lines.extend(details.iter().map(|detail| indented(detail, 8)));
    print(&(printable_lines(&lines.join("\n")) + "\n"))
}
