//! A game as a controller has set it up.

use arena_games::{GameSpec, Position, RuleError, Seat};

/// Other programs play on where the arena's rules end a game, and GTP lets a colour move twice. The
/// line then starts anew from the board as it stands.
#[derive(Clone)]
pub struct Line {
    /// Empty for the usual start.
    pub start: String,
    pub moves: Vec<u32>,
    pub position: Box<dyn Position>,
}

impl Line {
    pub fn new(game: &GameSpec, start: &str) -> Result<Self, RuleError> {
        Ok(Self { start: start.to_owned(), moves: Vec::new(), position: game.position(start)? })
    }

    /// The same moves under other options. `None` if they don't fit.
    pub fn in_game(&self, game: &GameSpec) -> Option<Self> {
        let mut line = Self::new(game, &self.start).ok()?;
        self.moves.iter().all(|&code| line.play(code)).then_some(line)
    }

    /// False if the move is not legal.
    pub fn play(&mut self, code: u32) -> bool {
        let is_legal = self.position.play(code).is_some();
        self.moves.extend(is_legal.then_some(code));
        is_legal
    }

    /// Gives the turn to `seat`, in a game of stones.
    pub fn hand_to(&mut self, seat: Seat) {
        let board =
            self.position.as_stones().filter(|_| self.position.status().to_move() != Some(seat));
        if let Some(text) = board.map(|board| board.position_text(&board.stones(), seat)) {
            self.restart(text);
        }
    }

    /// Undoes an end by repetition or for want of captures, in a game of pieces.
    pub fn waive_draw(&mut self) {
        for resets_count in [false, true] {
            let game =
                self.position.as_pieces().filter(|_| self.position.status().outcome().is_some());
            let Some(fen) = game.map(|game| game.fen()) else { return };
            let field = |(index, field)| if index == 4 && resets_count { "0" } else { field };
            self.restart(fen.split(' ').enumerate().map(field).collect::<Vec<_>>().join(" "));
        }
    }

    fn restart(&mut self, text: String) {
        if self.position.restart(&text).is_ok() {
            (self.start, self.moves) = (text, Vec::new());
        }
    }
}
