use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Chance, Moves, Picture, Seats};

/// A game's rules. A value is one position, and agents search by cloning it.
///
/// Moves are codes of your own choice. A panic stops the run, and is shown with its position.
pub trait Game: Clone + Send + Sync + 'static {
    /// Letters, digits and hyphens.
    const NAME: &str;

    /// What a tournament file may set: a struct with the defaults, or [`NoOptions`].
    type Options: Default + Serialize + DeserializeOwned + Send + Sync;

    /// What kind of game it is under `options`. By default it has two seats and hides nothing.
    ///
    /// # Errors
    ///
    /// If the options make no game. Say which is wrong, and what it may be.
    fn facts(options: &Self::Options) -> Result<Facts, String> {
        let _ = options;
        Ok(Facts::new(2))
    }

    /// The first position. All chance, here and in [`play`](Self::play), comes from `chance`.
    fn start(options: &Self::Options, chance: &mut Chance) -> Self;

    /// One seat, several that move at once, or none at the end.
    fn to_move(&self) -> Seats;

    /// Adds at least one move, and none twice, for a seat that is to move.
    fn legal(&self, seat: usize, moves: &mut Moves);

    /// Plays a legal move. Simultaneous moves are all collected first, and then played in the
    /// seats' order.
    fn play(&mut self, seat: usize, code: u32, chance: &mut Chance);

    /// All that `seat` knows. Agents get it as JSON.
    fn view(&self, seat: usize) -> impl Serialize;

    /// At the end, a number for each seat. More is better.
    fn returns(&self) -> Vec<f64>;

    /// The text by which scripts and records know a move. No two codes have one text.
    fn move_text(options: &Self::Options, code: u32) -> impl Display {
        let _ = options;
        code
    }

    /// Draws again whatever was drawn beforehand and has not been seen, such as the rest of a deck
    /// that `start` shuffled. It is called on a clone, before an agent searches that.
    fn reseed(&mut self, chance: &mut Chance) {
        let _ = chance;
    }

    /// The legal moves as a list, for tests.
    fn legal_moves(&self, seat: usize) -> Vec<u32> {
        let mut counted = Moves::new(&mut []);
        self.legal(seat, &mut counted);
        let mut codes = vec![0; counted.count];
        self.legal(seat, &mut Moves::new(&mut codes));
        codes
    }
}

/// Gives the terminal and the report page a picture. Without it they show the view.
pub trait Draw: Game {
    /// What `seat` sees, or with `None` everything.
    fn draw(&self, seat: Option<usize>) -> Picture;
}

/// Lets agents search a hidden game.
pub trait Sample: Game {
    /// Deals again all that `seat` can't see, from `chance` and what the seat knows.
    fn sample(&mut self, seat: usize, chance: &mut Chance);
}

/// Makes transposition tables quick. Without it the views are hashed.
pub trait Key: Game {
    /// A hash of the position and the seats to move.
    fn key(&self) -> u64;
}

/// Gives replays better words than the moves' texts.
pub trait NameMoves: Game {
    /// What to call a move that is legal here.
    fn move_name(&self, seat: usize, code: u32) -> String;
}

/// The options of a game that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoOptions {}

/// What kind of game it is.
///
/// ```
/// let facts = arena_game_sdk::Facts::new(4).hidden().bounds(0.0, 13.0).title("Whist");
/// assert_eq!((facts.seats, facts.bounds), (4, Some((0.0, 13.0))));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field has a method that explains it")]
pub struct Facts {
    pub seats: usize,
    pub hidden: bool,
    pub bounds: Option<(f64, f64)>,
    pub chance: bool,
    pub simultaneous: bool,
    pub title: Option<String>,
    pub about: Option<String>,
    pub seat_names: Vec<String>,
}

impl Facts {
    /// A game of 1 to 16 seats that hides nothing, in which only the order of the returns matters.
    pub fn new(seats: usize) -> Self {
        Self { seats, ..Self::default() }
    }

    /// A seat must not see everything. Agents then get no list of moves.
    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }

    /// The amount of a return matters, and it lies between these.
    pub fn bounds(self, lowest: f64, highest: f64) -> Self {
        Self { bounds: Some((lowest, highest)), ..self }
    }

    /// Chance acts after the start. The arena also looks for that in some random games.
    pub fn chance(self) -> Self {
        Self { chance: true, ..self }
    }

    /// Several seats may move at once. The arena also looks for that in some random games.
    pub fn simultaneous(self) -> Self {
        Self { simultaneous: true, ..self }
    }

    /// The name for headings.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// One line for `arena list`.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    /// A name for each seat.
    pub fn seat_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { seat_names: names.into_iter().map(Into::into).collect(), ..self }
    }
}
