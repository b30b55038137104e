//! Go, scored by area, with positional superko and no suicide.
//!
//! A position is its rows from the top, then the side to move: `...../.xo../...../...../..... w`.

mod board;
mod formats;
mod moves;
mod notation;
mod options;
mod points;
mod state;
mod superko;
mod view;

use bytemuck::Zeroable;
use serde::Serialize;

pub use board::Board;
pub use moves::{COLUMNS, Move};
pub use notation::{diagram, score_text};
pub use options::GoOptions;
pub use points::{Indices, Points};
pub use superko::scramble;
pub use view::GoView;

use crate::formats::Stones;
use crate::{Facts, Game, MoveCode, Outcome, Rng, RuleError, Seat, Status};
use state::State;

pub const MIN_SIZE: usize = 5;
pub const MAX_SIZE: usize = 19;
/// Stands in a view for a move that there is none of.
const NO_MOVE: u16 = u16::MAX;

impl GoView {
    fn opening(options: GoOptions) -> Self {
        let (size, komi) = (options.size() as u8, options.komi());
        Self { size, komi, last_move: NO_MOVE, ko: NO_MOVE, ..Self::zeroed() }
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        Seat::from_index(self.to_move.into())
    }

    pub fn last(&self) -> Option<Move> {
        Move::from_code(self.last_move.into())
    }

    pub fn ko_point(&self) -> Option<Move> {
        Move::from_code(self.ko.into())
    }

    /// How many more moves the game may last.
    #[inline]
    pub fn moves_left(&self) -> usize {
        (4 * usize::from(self.size).pow(2)).saturating_sub(self.moves_played.into())
    }

    /// Whose stone stands in a column and row.
    ///
    /// ```
    /// use arena_games::go::{Go, GoOptions, Move};
    /// use arena_games::{Game, Seat};
    ///
    /// let mut game = Go::start(GoOptions::default());
    /// game.play(Move::at(2, 6));
    /// let view = game.view(Seat::Second);
    /// assert_eq!((view.stone(2, 6), view.stone(6, 2)), (Some(Seat::First), None));
    /// assert_eq!(view.board::<2>().empty().len(), 80);
    /// ```
    ///
    /// # Panics
    ///
    /// If the column or the row is 19 or more.
    pub fn stone(&self, column: usize, row: usize) -> Option<Seat> {
        let value = self.points[Move::at(column, row).code() as usize];
        (value != 0).then(|| Seat::from_index(usize::from(value) - 1))
    }

    /// The stones as bitboards, which must be wide enough for the size.
    ///
    /// # Panics
    ///
    /// It may panic if they are too narrow: see [`Points::holds`].
    pub fn board<const W: usize>(&self) -> Board<W> {
        let points = Points::rectangle(self.size.into(), self.size.into());
        let mut stones = [Points::NONE; 2];
        points.iter().for_each(|index| {
            let (column, row) = Points::<W>::place(index);
            if let Some(seat) = self.stone(column, row) {
                stones[seat.index()] |= Points::single(index);
            }
        });
        Board::new(points, stones)
    }
}

/// A Go position with every earlier one of its game.
///
/// ```
/// use arena_games::Game;
/// use arena_games::go::{Go, GoOptions, Move};
///
/// let mut game = Go::start(GoOptions::default());
/// game.play(Move::at(4, 4));
/// assert_eq!(game.score(), 81.0 - 7.5);
/// ```
#[derive(Debug)]
pub struct Go(Width);

/// Small boards get narrow bitboards, which are about three times as quick.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a game never allocates")]
enum Width {
    Narrow(State<2>),
    Wide(State<6>),
}

macro_rules! on_state {
    ($width:expr, $state:ident => $body:expr) => {
        match $width {
            Width::Narrow($state) => $body,
            Width::Wide($state) => $body,
        }
    };
}

impl Go {
    /// Black's area less White's and the komi, with the stones as they stand.
    pub fn score(&self) -> f32 {
        on_state!(&self.0, state => state.score())
    }

    fn new(view: &GoView) -> Self {
        if Points::<2>::holds(view.size.into(), view.size.into()) {
            Self(Width::Narrow(State::new(view)))
        } else {
            Self(Width::Wide(State::new(view)))
        }
    }
}

impl Clone for Go {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Width::Narrow(state), Width::Narrow(other)) => state.copy_from(other),
            (Width::Wide(state), Width::Wide(other)) => state.copy_from(other),
            _ => *self = other.clone(),
        }
    }
}

impl Game for Go {
    const FACTS: &'static Facts = &Facts {
        name: "go",
        title: "Go",
        summary: "Area scoring and positional superko, on boards from 5x5 to 19x19",
        seat_names: ["black", "white"],
        hidden: false,
    };

    type Options = GoOptions;
    type Move = Move;
    type View = GoView;

    fn start(options: GoOptions) -> Self {
        Self::new(&GoView::opening(options))
    }

    fn from_position(options: GoOptions, text: &str) -> Result<Self, RuleError> {
        Ok(Self::new(&notation::parse_position(options, text)?))
    }

    fn from_view(view: &GoView, _: &mut Rng) -> Self {
        Self::new(view)
    }

    #[inline]
    fn status(&self) -> Status {
        on_state!(&self.0, state => state.status())
    }

    #[inline]
    fn each_legal_move(&self, visit: impl FnMut(Move)) {
        on_state!(&self.0, state => state.each_legal_move(visit));
    }

    #[inline]
    fn list_legal(&self, room: &mut [u32; crate::MAX_LEGAL_MOVES]) -> usize {
        match &self.0 {
            Width::Narrow(state) => state.list_legal(room),
            Width::Wide(_) => crate::game::write_each(self, room),
        }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        on_state!(&self.0, state => state.is_legal(mv))
    }

    fn play(&mut self, mv: Move) {
        on_state!(&mut self.0, state => state.play(mv));
    }

    #[inline]
    fn view(&self, _: Seat) -> GoView {
        on_state!(&self.0, state => *state.view())
    }

    fn key(&self) -> u64 {
        on_state!(&self.0, state => state.key())
    }

    fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        on_state!(&mut self.0, state => state.play_out(rng))
    }

    fn move_text(_: GoOptions, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(options: GoOptions, text: &str) -> Result<Move, RuleError> {
        Move::parse(text, options.size())
    }

    fn script_view(view: &GoView) -> impl Serialize {
        notation::script_view(view)
    }

    fn drawing_rule(&self) -> Option<&'static str> {
        Some("an equal count")
    }

    fn draw(&self, _: Option<Seat>) -> String {
        notation::draw(&self.view(Seat::First), self.score())
    }

    fn as_stones(&self) -> Option<&dyn Stones> {
        Some(self)
    }
}
