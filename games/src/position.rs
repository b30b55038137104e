use std::any::Any;

use serde_json::Value;

use crate::formats::{Pieces, Stones};
use crate::{Facts, Game, MoveCode, Outcome, Rng, RuleError, Seat, Status};

/// No game's view is larger.
pub const MAX_VIEW_BYTES: usize = 1024;

/// Room for any game's view, aligned for it.
///
/// ```
/// use arena_games::go::GoView;
/// use arena_games::{GameSpec, Seat, ViewBuffer};
///
/// let mut buffer = ViewBuffer::default();
/// "go:size=13".parse::<GameSpec>()?.start().write_view(Seat::First, &mut buffer);
/// assert_eq!(bytemuck::from_bytes::<GoView>(buffer.bytes()).size, 13);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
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

    /// Replaces the content.
    ///
    /// # Panics
    ///
    /// If `bytes` is longer than [`MAX_VIEW_BYTES`].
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
    ///
    /// ```
    /// let position = "tictactoe".parse::<arena_games::GameSpec>()?.start();
    /// let mut codes = [0; 3];
    /// assert_eq!(position.write_legal(&mut codes), 9);
    /// assert_eq!(codes, [0, 1, 2]);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn write_legal(&self, codes: &mut [u32]) -> usize;

    /// As [`Position::write_legal`], but quicker, as it may change the rest of `room` too.
    fn list_legal(&self, room: &mut [u32; crate::MAX_LEGAL_MOVES]) -> usize {
        self.write_legal(room)
    }

    /// Plays `code` and returns the new status, or changes nothing if it is not legal.
    ///
    /// ```
    /// use arena_games::{GameSpec, Seat, Status};
    ///
    /// let mut position = "tictactoe".parse::<GameSpec>()?.start();
    /// assert_eq!(position.play(4), Some(Status::ToMove(Seat::Second)));
    /// assert_eq!(position.play(4), None);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn play(&mut self, code: u32) -> Option<Status>;

    fn write_view(&self, seat: Seat, buffer: &mut ViewBuffer);

    /// What `seat` knows, as scripts receive it.
    ///
    /// ```
    /// use arena_games::{GameSpec, Seat};
    ///
    /// let mut position = "go".parse::<GameSpec>()?.start();
    /// position.play_text("e5")?;
    /// assert_eq!(position.view_json(Seat::Second)["last_move"], "e5");
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn view_json(&self, seat: Seat) -> Value;

    /// The same as text, which is quicker to make.
    fn view_json_text(&self, seat: Seat) -> String;

    fn key(&self) -> u64;

    fn play_out(&mut self, rng: &mut Rng) -> Outcome;

    fn perft(&self, depth: u32) -> u64;

    /// A code that stands for no move is written as `#code`.
    ///
    /// ```
    /// let position = "go".parse::<arena_games::GameSpec>()?.start();
    /// assert_eq!(position.move_text(361), "pass");
    /// assert_eq!(position.move_text(999), "#999");
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn move_text(&self, code: u32) -> String;

    /// Reads a move and returns its code. It need not be legal.
    ///
    /// # Errors
    ///
    /// If `text` names no move of this game.
    fn parse_move(&self, text: &str) -> Result<u32, RuleError>;

    fn draw(&self, viewer: Option<Seat>) -> String;

    /// A shuffled starting position as text, in a game that has one.
    ///
    /// ```
    /// use arena_games::{GameSpec, Rng};
    ///
    /// let deal = |game: GameSpec| game.start().deal(&mut Rng::new(1));
    /// assert_eq!(deal("durak".parse()?).map(|deck| deck.split(' ').count()), Some(36));
    /// assert_eq!(deal("go".parse()?), None);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn deal(&self, rng: &mut Rng) -> Option<String>;

    /// Starts a new game from the position in `text`, or the usual one if that is empty.
    ///
    /// # Errors
    ///
    /// As [`Game::from_position`]. The position then stays as it was.
    fn restart(&mut self, text: &str) -> Result<(), RuleError>;

    /// Becomes a position that agrees with `view`, which a position of this game wrote.
    ///
    /// # Panics
    ///
    /// If `view` is not of the size of this game's view.
    fn restore_view(&mut self, view: &[u8], rng: &mut Rng);

    /// Becomes a copy of `other`.
    ///
    /// # Panics
    ///
    /// If `other` belongs to another game.
    fn copy_from(&mut self, other: &dyn Position);

    /// Becomes a position that `seat` cannot tell from `other`, using only what `seat` knows.
    ///
    /// ```
    /// use arena_games::{GameSpec, Rng, Seat};
    ///
    /// let dealt = "durak".parse::<GameSpec>()?.start();
    /// let mut guess = dealt.clone();
    /// guess.sample_from(&*dealt, Seat::First, &mut Rng::new(1));
    /// assert_eq!(guess.view_json(Seat::First), dealt.view_json(Seat::First));
    /// assert_ne!(guess.view_json(Seat::Second), dealt.view_json(Seat::Second));
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `other` belongs to another game.
    fn sample_from(&mut self, other: &dyn Position, seat: Seat, rng: &mut Rng);

    fn drawing_rule(&self) -> Option<&'static str> {
        None
    }

    /// What FEN, PGN and UCI need, in a game that has them.
    fn as_pieces(&self) -> Option<&dyn Pieces> {
        None
    }

    /// What SGF and GTP need, in a game that has them.
    fn as_stones(&self) -> Option<&dyn Stones> {
        None
    }

    fn boxed_clone(&self) -> Box<dyn Position>;
}

impl dyn Position {
    /// The codes of the legal moves.
    ///
    /// ```
    /// let position = "tictactoe".parse::<arena_games::GameSpec>()?.position("xox/oxo/...")?;
    /// assert_eq!(position.move_texts(&position.legal_moves()), ["7", "8", "9"]);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<u32> {
        let mut codes = vec![0; crate::MAX_LEGAL_MOVES];
        let count = self.write_legal(&mut codes);
        codes.truncate(count);
        codes
    }

    pub fn move_texts(&self, codes: &[u32]) -> Vec<String> {
        codes.iter().map(|&code| self.move_text(code)).collect()
    }

    /// Reads and plays one move, also in a notation of PGN, and returns its code.
    ///
    /// ```
    /// let mut position = "tictactoe".parse::<arena_games::GameSpec>()?.start();
    /// assert_eq!(position.play_text("5")?, 4);
    /// assert!(position.play_text("5").unwrap_err().to_string().starts_with("`5` is not legal"));
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is no move, or not a legal one. The position then stays as it was.
    pub fn play_text(&mut self, text: &str) -> Result<u32, RuleError> {
        let as_people_write =
            |why| self.as_pieces().and_then(|game| game.move_reader().play(text).ok()).ok_or(why);
        let code = self.parse_move(text).or_else(as_people_write)?;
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
    ///
    /// ```
    /// let mut position = "go".parse::<arena_games::GameSpec>()?.start();
    /// assert_eq!(position.play_line("a1, b1 pass")?, [0, 1, 361]);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first move that [`play_text`](Self::play_text) refuses. Those before it stay played.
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
    ///
    /// ```
    /// use arena_games::go::Go;
    /// use arena_games::xiangqi::Xiangqi;
    ///
    /// let position = "go:komi=6".parse::<arena_games::GameSpec>()?.start();
    /// assert_eq!(position.downcast::<Go>().map(Go::score), Some(-6.0));
    /// assert!(position.downcast::<Xiangqi>().is_none());
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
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
        crate::game::write_each(&self.game, codes)
    }

    fn list_legal(&self, room: &mut [u32; crate::MAX_LEGAL_MOVES]) -> usize {
        self.game.list_legal(room)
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
        G::deal_with(self.options, rng)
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

    fn drawing_rule(&self) -> Option<&'static str> {
        self.game.drawing_rule()
    }

    fn as_pieces(&self) -> Option<&dyn Pieces> {
        self.game.as_pieces()
    }

    fn as_stones(&self) -> Option<&dyn Stones> {
        self.game.as_stones()
    }

    fn boxed_clone(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
