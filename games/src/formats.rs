//! What other programs' protocols and records need of a game. A game has those that suit it.
//!
//! ```
//! use arena_games::GameSpec;
//!
//! let with_sgf = GameSpec::all().filter(|game| game.start().as_stones().is_some());
//! assert_eq!(with_sgf.map(|game| game.name()).collect::<Vec<_>>(), ["go"]);
//! ```

pub use crate::xiangqi::notation::narrow;
use crate::{Outcome, RuleError, Seat};

/// A game of the chess family: it has FEN, PGN, and engines that speak UCI.
pub trait Pieces {
    /// The position, in FEN's usual letters.
    fn fen(&self) -> String;

    /// The same, in the letters that the engine of this `id name` reads.
    fn fen_for_engine(&self, _name: &str) -> String {
        self.fen()
    }

    /// PGN's number for the next move.
    fn move_number(&self) -> u16;

    fn pgn_tags(&self) -> PgnTags;

    /// The next move as PGN has it. `None` if it is not legal.
    fn pgn_move(&self, code: u32) -> Option<String>;

    /// Reads moves from this position on, in any notation that people write.
    fn move_reader(&self) -> Box<dyn MoveReader>;

    /// The rule that has ended the game, to follow "won by" or "a draw by".
    fn deciding_rule(&self) -> Option<&'static str>;

    /// If not, this seat only draws when the other runs out of time.
    fn can_mate(&self, _seat: Seat) -> bool {
        true
    }

    /// Why other usual rules than ours would draw the game here. An engine may then give no move.
    fn draw_claim(&self) -> Option<&'static str> {
        None
    }

    /// The value of an engine's `UCI_Variant`.
    fn uci_variant(&self) -> &'static str;

    /// A further option by which engines tell this game from its kin, and whether it is to be on.
    fn uci_switch(&self) -> Option<(&'static str, bool)> {
        None
    }

    /// Whether its engines may also speak UCCI, and number the ranks from 0 or from 1.
    fn has_ucci(&self) -> bool {
        false
    }

    /// Appends a move as an engine writes it that numbers the ranks from `lowest_rank`.
    fn write_uci_move(&self, out: &mut String, code: u32, lowest_rank: u32);

    /// Reads such a move. It need not be legal.
    fn read_uci_move(&self, text: &str, lowest_rank: u32) -> Option<u32>;
}

/// The tags by which a game's PGN differs from another's.
pub struct PgnTags {
    /// Before the standard's seven.
    pub leading: &'static [(&'static str, &'static str)],
    /// The tags for the players' names.
    pub seats: [&'static str; 2],
    pub trailing: &'static [(&'static str, &'static str)],
}

/// Follows a recorded game. People play on after a third repetition, so it keeps no history.
pub trait MoveReader {
    /// Reads and plays one move, and returns its code.
    ///
    /// # Errors
    ///
    /// If `text` fits no legal move, or more than one.
    fn play(&mut self, text: &str) -> Result<u32, RuleError>;
}

/// A game of stones on a square board: it has SGF, and engines that speak GTP.
///
/// A point is a column and a row, from the lower left. The first seat is Black.
pub trait Stones {
    fn size(&self) -> usize;

    fn komi(&self) -> f32;

    /// Who plays next, or would if the game went on.
    fn mover(&self) -> Seat;

    /// Every stone as its owner and the code of its move, row by row from the bottom.
    fn stones(&self) -> Vec<(Seat, u32)>;

    /// The point of a move, or `None` for a pass.
    fn point(&self, code: u32) -> Option<(usize, usize)>;

    /// The move on a point of this board, or a pass for `None`.
    fn move_at(&self, point: Option<(usize, usize)>) -> u32;

    /// The text of a position on this board, with these stones.
    fn position_text(&self, stones: &[(Seat, u32)], mover: Seat) -> String;

    /// The count of the board once the `dead` stones are off it: who wins, and `B+2.5`, `W+7` or `0`.
    fn count(&self, dead: &[u32]) -> (Outcome, String);

    /// The count of the board as it stands.
    fn score_text(&self) -> String {
        self.count(&[]).1
    }
}
