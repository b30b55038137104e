use arena_games::{Game, MoveCode};

/// The games that an agent plays: one game's type, [`AnyGame`] or [`OpenGames`].
///
/// ```
/// use arena_sdk::games::go::Go;
/// use arena_sdk::{AnyGame, OpenGames, Plays};
///
/// assert_eq!([Go::GAMES, AnyGame::GAMES, OpenGames::GAMES], ["go", "*", "open"]);
/// ```
pub trait Plays: 'static {
    type Move: MoveCode;

    /// The value of `ArenaPlugin.games`.
    const GAMES: &'static str;
}

impl<G: Game> Plays for G {
    type Move = G::Move;
    const GAMES: &'static str = G::FACTS.name;
}

/// Every game, those of later hosts included.
pub enum AnyGame {}

impl Plays for AnyGame {
    type Move = AnyMove;
    const GAMES: &'static str = "*";
}

/// Every game in which nothing is hidden.
pub enum OpenGames {}

impl Plays for OpenGames {
    type Move = AnyMove;
    const GAMES: &'static str = "open";
}

/// A move of any game, as its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct AnyMove(pub u32);

impl MoveCode for AnyMove {
    #[inline]
    fn code(self) -> u32 {
        self.0
    }

    #[inline]
    fn from_code(code: u32) -> Option<Self> {
        Some(Self(code))
    }
}
