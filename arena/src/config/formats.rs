//! Which games have the protocols and records of other programs.

use arena_games::GameSpec;

use crate::config::settings::Protocol;

/// The games that share some protocols and records, by the trait that their rules have.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// FEN, PGN and UCI.
    Pieces,
    /// Those, and UCCI.
    PiecesWithUcci,
    /// SGF and GTP.
    Stones,
}

impl Family {
    /// `None` for the scripts' protocol, which serves every game.
    pub fn of(protocol: Protocol) -> Option<Self> {
        match protocol {
            Protocol::Json => None,
            Protocol::Uci => Some(Self::Pieces),
            Protocol::Ucci => Some(Self::PiecesWithUcci),
            Protocol::Gtp => Some(Self::Stones),
        }
    }

    pub fn has(self, game: &GameSpec) -> bool {
        match self {
            Self::Pieces => game.start().as_pieces().is_some(),
            Self::PiecesWithUcci => game.start().as_pieces().is_some_and(|it| it.has_ucci()),
            Self::Stones => game.start().as_stones().is_some(),
        }
    }

    /// Its games, for a message.
    pub fn names(self) -> String {
        let games = GameSpec::all().filter(|game| self.has(game));
        games.map(|game| game.name()).collect::<Vec<_>>().join(" or ")
    }
}
