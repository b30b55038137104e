//! All that could be seen in the course of a game.

use std::sync::Arc;

use serde_json::Value;

use crate::base::hash;
use crate::base::text::clipped;
use crate::play::rules::{GameResult, LoadedGame, OutsideState};

/// Of a longer text only the start and a hash are kept.
const MAX_KEPT_BYTES: usize = 16_384;

pub(super) struct Trace {
    pub(super) seed: u64,
    /// Each move's code and text.
    pub(super) moves: Vec<(u32, String)>,
    /// Before each move, and at the end.
    pub(super) sights: Vec<Sight>,
}

impl Trace {
    /// The real game after `ply` moves.
    pub(super) fn reach(&self, game: &Arc<LoadedGame>, ply: usize) -> GameResult<OutsideState> {
        let mut state = OutsideState::start(game, self.seed)?;
        self.moves[..ply].iter().try_for_each(|(code, _)| state.play(*code).map(drop))?;
        Ok(state)
    }

    /// Plays the moves from `ply` on, and tells where and how `state` first differs, if it does.
    pub(super) fn follow(
        &self,
        state: &mut OutsideState,
        ply: usize,
    ) -> GameResult<Option<(usize, String)>> {
        for ply in ply..self.sights.len() {
            if let Some(difference) = Sight::of(state)?.difference(&self.sights[ply]) {
                return Ok(Some((ply, difference)));
            }
            if let Some((code, _)) = self.moves.get(ply) {
                state.play(*code)?;
            }
        }
        Ok(None)
    }
}

/// What a position shows.
pub(super) struct Sight {
    pub(super) seat: Option<usize>,
    /// Whether some of the seats that move at once have moved.
    pub(super) has_pending: bool,
    /// The seats to move, the legal moves, the returns, and then each seat's view.
    pub(super) parts: Vec<String>,
}

impl Sight {
    const NAMES: [&str; 3] = ["the seats to move are", "the legal moves are", "the returns are"];

    pub(super) fn of(state: &OutsideState) -> GameResult<Self> {
        let mut sight = Self::without_views(state)?;
        let mut json = String::new();
        for seat in 0..state.loaded().game.info.seats() {
            state.write_view(seat, &mut json)?;
            // Written anew, so that the order of an object's keys doesn't count.
            let view = serde_json::from_str::<Value>(&json).map(|view| view.to_string());
            sight.parts.push(kept(view.unwrap_or_else(|_| json.clone())));
        }
        Ok(sight)
    }

    pub(super) fn without_views(state: &OutsideState) -> GameResult<Self> {
        let legal = state.legal().iter().map(|&code| state.move_text(code));
        let parts = vec![
            format!("{:?}", state.movers().iter().collect::<Vec<_>>()),
            kept(format!("{:?}", legal.collect::<GameResult<Vec<_>>>()?)),
            format!("{:?}", state.returns()),
        ];
        Ok(Self { seat: state.to_move(), has_pending: state.pending_moves() > 0, parts })
    }

    pub(super) fn view(&self, seat: usize) -> &str {
        &self.parts[Self::NAMES.len() + seat]
    }

    /// The parts that the seat to move is told, or could work out.
    pub(super) fn known_parts(seat: usize) -> [usize; 2] {
        [1, Self::NAMES.len() + seat]
    }

    pub(super) fn difference(&self, expected: &Self) -> Option<String> {
        let count = self.parts.len().min(expected.parts.len());
        (0..count).find_map(|part| self.difference_in(part, expected))
    }

    pub(super) fn difference_in(&self, part: usize, expected: &Self) -> Option<String> {
        let (own, other) = (&self.parts[part], &expected.parts[part]);
        let name = || match part.checked_sub(Self::NAMES.len()) {
            Some(seat) => format!("the view of seat {seat} is"),
            None => Self::NAMES[part].to_owned(),
        };
        (own != other).then(|| contrast(&name(), own, other))
    }
}

/// Both texts, from shortly before they differ.
pub(super) fn contrast(lead: &str, own: &str, expected: &str) -> String {
    let same = own.chars().zip(expected.chars()).take_while(|(one, other)| one == other).count();
    let skipped = if same > 60 { same - 30 } else { 0 };
    let shown = |text: &str| {
        let rest: String = text.chars().skip(skipped).collect();
        format!("{}{}", if skipped > 0 { "…" } else { "" }, clipped(&rest, 100))
    };
    format!("{lead}\n  {}\nand not\n  {}", shown(own), shown(expected))
}

fn kept(text: String) -> String {
    if text.len() <= MAX_KEPT_BYTES {
        return text;
    }
    format!("{} (hash {})", clipped(&text, 60), hash::of_bytes(text.as_bytes()))
}
