use anyhow::{Context, Result};
use arena_games::{Position, Seat};

use super::{Stage, StoredMatch};
use crate::base::text::{counted, printable_lines};
use crate::play::player::Evaluation;
use crate::store::record::{Ending, GameId, GameRecord};

/// A stored game with its match: all that a record, the viewer or a replay tells of it.
pub struct Played<'a> {
    pub of: &'a StoredMatch<'a>,
    /// The game's place in its match, from 0.
    pub index: u64,
    pub record: GameRecord,
}

impl<'a> Played<'a> {
    pub fn id(&self) -> GameId {
        GameId::new(self.of.plan, self.index)
    }

    /// The agents in the order of their seats.
    pub fn names(&self) -> [&'a str; 2] {
        let [a, b] = self.of.sides;
        if self.of.plan.seat_of_a(self.index) == Seat::First { [a, b] } else { [b, a] }
    }

    pub fn winner(&self) -> Option<&'a str> {
        self.record.outcome.winner().map(|seat| self.names()[seat.index()])
    }

    /// The number, from 1, that it shares with the other game on its deal.
    pub fn pair(&self) -> Option<u64> {
        let is_paired = self.of.event.settings.paired && self.of.stage != Stage::Training;
        is_paired.then_some(self.index / 2 + 1)
    }

    /// Each seat's time on the clock.
    pub fn seconds(&self) -> [f64; 2] {
        self.record.micros.map(|micros| micros as f64 / 1e6)
    }

    pub fn moves(&self) -> Vec<String> {
        self.of.rules.move_texts(&self.record.moves)
    }

    /// For each move: its agent's evaluation and explanation, or nothing.
    pub fn remarks(&self) -> Vec<String> {
        let details = &self.record.details;
        let evaluations = details.evaluations.iter();
        let evaluations = evaluations.map(|(ply, score, depth)| (ply, evaluation(*score, *depth)));
        let explanations =
            details.explanations.iter().map(|(ply, text)| (ply, printable_lines(text)));
        let mut remarks = vec![String::new(); self.record.moves.len()];
        for (&ply, text) in explanations.chain(evaluations) {
            if let Some(remark) = remarks.get_mut(ply) {
                *remark = if remark.is_empty() { text } else { format!("{remark}\n{text}") };
            }
        }
        remarks
    }

    pub fn start(&self) -> Result<Box<dyn Position>> {
        self.of.game().position(&self.record.position).ok().with_context(|| self.unplayable())
    }

    /// Plays the game through. `visit` gets each move's seat and the position after it.
    pub fn replay(&self, mut visit: impl FnMut(Seat, &dyn Position)) -> Result<Box<dyn Position>> {
        let mut position = self.start()?;
        for &code in &self.record.moves {
            let mover = position.status().to_move().filter(|_| position.play(code).is_some());
            visit(mover.with_context(|| self.unplayable())?, &*position);
        }
        Ok(position)
    }

    /// The board's count, such as `B+2.5`, if the game was played to its `end`.
    pub fn count(&self, end: &dyn Position) -> Option<String> {
        let game = end.as_stones().filter(|_| self.record.ending == Ending::Rules)?;
        Some(game.score_text())
    }

    /// How the game ended, as a sentence.
    pub fn ending(&self, end: &dyn Position) -> String {
        let GameRecord { outcome, ending, details, .. } = &self.record;
        let Some(seat) = outcome.winner() else {
            let how = if *ending == Ending::Rules { "" } else { " by adjudication" };
            return sentence(format!("A draw{how}"), &details.reason);
        };
        let [winner, loser] = [seat, seat.other()].map(|seat| self.names()[seat.index()]);
        let how = match ending {
            Ending::Rules => {
                self.count(end).map_or_else(String::new, |count| format!(" ({count})"))
            }
            Ending::Resignation => " by resignation".to_owned(),
            Ending::Adjudication => " by adjudication".to_owned(),
            fault => format!(", as {loser} forfeited ({})", fault.name()),
        };
        sentence(format!("{winner} won{how}"), &details.reason)
    }

    fn unplayable(&self) -> String {
        format!("game {} does not follow this version's rules, or is damaged", self.id())
    }
}

fn evaluation(score: i32, depth: u32) -> String {
    match Evaluation::MATE.abs_diff(score.saturating_abs()) {
        plies @ 0..1000 => {
            let result = if score > 0 { "a win" } else { "a loss" };
            format!("Sees {result} in {}, at depth {depth}", counted(plies.into(), "move"))
        }
        _ => format!("Score {score} at depth {depth}"),
    }
}

fn sentence(what: String, reason: &str) -> String {
    printable_lines(&if reason.is_empty() { what + "." } else { format!("{what}: {reason}") })
}
