use std::any::Any;

use serde_json::Value;

use crate::{Facts, Game, MoveCode, Outcome, Rng, RuleError, Seat, Status};

/// No game's view is larger.
pub const MAX_VIEW_BYTES: usize = 1024;

/// Room for any game's view, aligned for it.
#[derive(Clone)]
pub struct ViewBuffer {
    words: [u64; MAX_VIEW_BYTES / 8],
    len: usize,
}

impl Default for ViewBuffer {
    fn default() -> Self {
        Self { words: [0; MAX_VIEW_BYTES / 8], len: 0 }
    }
}

impl ViewBuffer {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    /// Panics if `bytes` is longer than [`MAX_VIEW_BYTES`].
    #[inline]
    pub fn set(&mut self, bytes: &[u8]) {
        bytemuck::cast_slice_mut(&mut self.words)[..bytes.len()].copy_from_slice(bytes);
        self.len = bytes.len();
    }
}

/// A position of any game, with moves as their codes. It mirrors [`Game`].
pub trait Position: Any + Send + Sync {
    fn facts(&self) -> &'static Facts;

    fn status(&self) -> Status;

    /// Writes as many legal moves as fit into `codes`, and returns how many there are.
    fn write_legal(&self, codes: &mut [u32]) -> usize;

    /// Plays `code` and returns the new status, or changes nothing if it is not legal.
    fn play(&mut self, code: u32) -> Option<Status>;

    fn write_view(&self, seat: Seat, buffer: &mut ViewBuffer);

    fn view_json(&self, seat: Seat) -> Value;

    /// The same as text, which is quicker to make.
    fn view_json_text(&self, seat: Seat) -> String;

    fn key(&self) -> u64;

    fn play_out(&mut self, rng: &mut Rng) -> Outcome;

    fn perft(&self, depth: u32) -> u64;

    /// A code that stands for no move is written as `#code`.
    fn move_text(&self, code: u32) -> String;

    fn parse_move(&self, text: &str) -> Result<u32, RuleError>;

    fn draw(&self, viewer: Option<Seat>) -> String;

    /// A shuffled starting position as text, in a game that has one.
    fn deal(&self, rng: &mut Rng) -> Option<String>;

    /// Starts a new game from the position in `text`, or the usual one if that is empty.
    fn restart(&mut self, text: &str) -> Result<(), RuleError>;

    /// Becomes a position that agrees with `view`, which a position of this game wrote.
    fn restore_view(&mut self, view: &[u8], rng: &mut Rng);

    /// Becomes a copy of `other`. Panics if that belongs to another game.
    fn copy_from(&mut self, other: &dyn Position);

    /// Becomes a position that `seat` cannot tell from `other`, using only what `seat` knows.
    fn sample_from(&mut self, other: &dyn Position, seat: Seat, rng: &mut Rng);

    fn boxed_clone(&self) -> Box<dyn Position>;
}

impl dyn Position {
    pub fn legal_moves(&self) -> Vec<u32> {
        let mut codes = vec![0; crate::MAX_LEGAL_MOVES];
        let count = self.write_legal(&mut codes);
        codes.truncate(count);
        codes
    }

    pub fn move_texts(&self, codes: &[u32]) -> Vec<String> {
        codes.iter().map(|&code| self.move_text(code)).collect()
    }

    /// Reads and plays one move, and returns its code.
    pub fn play_text(&mut self, text: &str) -> Result<u32, RuleError> {
        let code = self.parse_move(text)?;
        if self.play(code).is_some() {
            return Ok(code);
        }
        Err(RuleError::new(match self.status() {
            Status::Over(_) => format!("`{text}` comes after the end of the game"),
            Status::ToMove(_) => {
                let legal = self.move_texts(&self.legal_moves()).join(" ");
                format!("`{text}` is not legal here. The legal moves are: {legal}")
            }
        }))
    }

    /// Plays moves that are separated by spaces or commas, and returns their codes.
    pub fn play_line(&mut self, line: &str) -> Result<Vec<u32>, RuleError> {
        line.split(|c: char| c.is_whitespace() || c == ',')
            .filter(|text| !text.is_empty())
            .zip(1..)
            .map(|(text, number)| {
                self.play_text(text).map_err(|why| RuleError::new(format!("move {number}: {why}")))
            })
            .collect()
    }

    /// The typed position, if this is a game of `G`.
    pub fn downcast<G: Game>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref::<Erased<G>>().map(|erased| &erased.game)
    }
}

impl Clone for Box<dyn Position> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

#[derive(Clone)]
pub(crate) struct Erased<G: Game> {
    options: G::Options,
    game: G,
}

impl<G: Game> Erased<G> {
    pub(crate) fn new(options: G::Options) -> Self {
        Self { options, game: G::start(options) }
    }
}

fn same_game<G: Game>(other: &dyn Position) -> &G {
    other.downcast().expect("both positions belong to one game")
}

impl<G: Game> Position for Erased<G> {
    fn facts(&self) -> &'static Facts {
        G::FACTS
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn write_legal(&self, codes: &mut [u32]) -> usize {
        let mut count = 0;
        self.game.each_legal_move(|mv| {
            if let Some(slot) = codes.get_mut(count) {
                *slot = mv.code();
            }
            count += 1;
        });
        count
    }

    fn play(&mut self, code: u32) -> Option<Status> {
        let mv = G::Move::from_code(code).filter(|&mv| self.game.is_legal(mv))?;
        self.game.play(mv);
        Some(self.game.status())
    }

    fn write_view(&self, seat: Seat, buffer: &mut ViewBuffer) {
        buffer.set(bytemuck::bytes_of(&self.game.view(seat)));
    }

    fn view_json(&self, seat: Seat) -> Value {
        G::view_json(&self.game.view(seat))
    }

    fn view_json_text(&self, seat: Seat) -> String {
        serde_json::to_string(&G::script_view(&self.game.view(seat))).unwrap_or_default()
    }

    fn key(&self) -> u64 {
        self.game.key()
    }

    fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        self.game.play_out(rng)
    }

    fn perft(&self, depth: u32) -> u64 {
        self.game.perft(depth)
    }

    fn move_text(&self, code: u32) -> String {
        G::Move::from_code(code)
            .map_or_else(|| format!("#{code}"), |mv| G::move_text(self.options, mv))
    }

    fn parse_move(&self, text: &str) -> Result<u32, RuleError> {
        G::parse_move(self.options, text.trim()).map(MoveCode::code)
    }

    fn draw(&self, viewer: Option<Seat>) -> String {
        self.game.draw(viewer)
    }

    fn deal(&self, rng: &mut Rng) -> Option<String> {
        G::deal(rng)
    }

    fn restart(&mut self, text: &str) -> Result<(), RuleError> {
        self.game = match text.trim() {
            "" => G::start(self.options),
            text => G::from_position(self.options, text)?,
        };
        Ok(())
    }

    fn restore_view(&mut self, view: &[u8], rng: &mut Rng) {
        self.game = G::from_view(&bytemuck::pod_read_unaligned(view), rng);
    }

    fn copy_from(&mut self, other: &dyn Position) {
        self.game.clone_from(same_game(other));
    }

    fn sample_from(&mut self, other: &dyn Position, seat: Seat, rng: &mut Rng) {
        if G::FACTS.hidden {
            self.game = G::from_view(&same_game::<G>(other).view(seat), rng);
        } else {
            self.copy_from(other);
        }
    }

    fn boxed_clone(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
