use std::fmt::Debug;

use arrayvec::ArrayVec;
use bytemuck::Pod;
use serde::Serialize;
use serde_json::Value;

use crate::formats::{Pieces, Stones};
use crate::{Options, Outcome, Rng, RuleError, Seat, Status};

/// No position of any game has more legal moves.
pub const MAX_LEGAL_MOVES: usize = 384;

/// The legal moves of a position, on the stack.
pub type MoveList<M> = ArrayVec<M, MAX_LEGAL_MOVES>;

/// What a game declares about itself.
#[derive(Debug, PartialEq, Eq)]
pub struct Facts {
    /// Lower-case letters and digits. Users may add case, `-`, `_` and spaces.
    pub name: &'static str,
    /// The name in a sentence or a heading.
    pub title: &'static str,
    /// One line for `arena list`.
    pub summary: &'static str,
    /// What players call the two seats.
    pub seat_names: [&'static str; 2],
    /// Whether the game starts from a deal that the seats see only in part.
    pub hidden: bool,
}

/// A move's number in the plugin ABI and in stored games. Released codes never change.
///
/// ```
/// use arena_games::MoveCode;
/// use arena_games::go::Move;
///
/// assert_eq!(Move::at(0, 1).code(), 19);
/// assert_eq!(Move::from_code(361), Some(Move::PASS));
/// assert_eq!(Move::from_code(362), None);
/// ```
pub trait MoveCode: Copy + Debug + PartialEq + Send + Sync + 'static {
    fn code(self) -> u32;

    /// `None` if no position could have such a move. Never panics.
    fn from_code(code: u32) -> Option<Self>;
}

/// A position of a game, with all the history that its rules need.
///
/// Nothing allocates between the start of a game and its end, except to make text.
pub trait Game: Clone + Send + Sync + 'static {
    const FACTS: &'static Facts;

    type Options: Options;
    type Move: MoveCode;
    /// What one seat knows. Its layout is part of the plugin ABI.
    type View: Pod + Debug;

    /// The usual starting position. A dealt game starts from one fixed deal.
    fn start(options: Self::Options) -> Self;

    /// A shuffled starting position as text, in a game that has one.
    fn deal(_rng: &mut Rng) -> Option<String> {
        None
    }

    /// The same, in a game whose options decide whether it is dealt.
    fn deal_with(_options: Self::Options, rng: &mut Rng) -> Option<String> {
        Self::deal(rng)
    }

    /// Reads a starting position, and refuses an impossible one with the reason.
    ///
    /// ```
    /// use arena_games::tictactoe::TicTacToe;
    /// use arena_games::{Game, NoOptions, Seat, Status};
    ///
    /// let game = TicTacToe::from_position(NoOptions, "x../.o./..x")?;
    /// assert_eq!(game.status(), Status::ToMove(Seat::Second));
    /// assert!(TicTacToe::from_position(NoOptions, "xxx/.../...").is_err());
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is not in the game's notation, or the rules allow no such position.
    fn from_position(options: Self::Options, text: &str) -> Result<Self, RuleError>;

    /// A full position that agrees with `view`, with whatever is hidden drawn uniformly.
    /// History that a view leaves out, such as earlier positions, starts empty.
    ///
    /// ```
    /// use arena_games::durak::Durak;
    /// use arena_games::{Game, Rng, Seat};
    ///
    /// let mut rng = Rng::new(1);
    /// let dealt = Durak::shuffled(&mut rng);
    /// let guess = Durak::from_view(&dealt.view(Seat::First), &mut rng);
    /// assert_eq!(guess.view(Seat::First).hand(), dealt.view(Seat::First).hand());
    /// assert_ne!(guess.view(Seat::Second).hand(), dealt.view(Seat::Second).hand());
    /// ```
    ///
    /// # Panics
    ///
    /// It may panic on a view that [`Game::view`] did not make.
    fn from_view(view: &Self::View, rng: &mut Rng) -> Self;

    fn status(&self) -> Status;

    /// Visits each legal move once, in a fixed order. A finished game has none.
    fn each_legal_move(&self, visit: impl FnMut(Self::Move));

    /// Writes the codes of [`Game::each_legal_move`] to the start of `room`, and returns their
    /// number. The rest of `room` may change too, which lets a game write many at once.
    #[inline]
    fn list_legal(&self, room: &mut [u32; MAX_LEGAL_MOVES]) -> usize {
        write_each(self, room)
    }

    /// Plays a move without checking it. Ask [`Game::is_legal`] first, or use
    /// [`Position::play`](crate::Position::play), which checks.
    ///
    /// ```
    /// use arena_games::connect4::ConnectFour;
    /// use arena_games::{Game, NoOptions, Seat, Status};
    ///
    /// let mut game = ConnectFour::start(NoOptions);
    /// game.play(game.legal_moves()[3]);
    /// assert_eq!(game.status(), Status::ToMove(Seat::Second));
    /// ```
    ///
    /// # Panics
    ///
    /// An illegal move may panic, or leave a position that means nothing.
    fn play(&mut self, mv: Self::Move);

    fn view(&self, seat: Seat) -> Self::View;

    /// A hash of the position and the seat to move, for transposition tables.
    ///
    /// ```
    /// use arena_games::tictactoe::{Cell, TicTacToe};
    /// use arena_games::{Game, NoOptions};
    ///
    /// let key_after = |cells: [usize; 3]| {
    ///     let mut game = TicTacToe::start(NoOptions);
    ///     cells.into_iter().filter_map(Cell::new).for_each(|cell| game.play(cell));
    ///     game.key()
    /// };
    /// assert_eq!(key_after([0, 4, 8]), key_after([8, 4, 0]));
    /// assert_ne!(key_after([0, 4, 8]), key_after([4, 0, 8]));
    /// ```
    fn key(&self) -> u64;

    /// A move in the game's notation.
    fn move_text(options: Self::Options, mv: Self::Move) -> String;

    /// Reads a move in any letter case. It need not be legal.
    ///
    /// ```
    /// use arena_games::Game;
    /// use arena_games::go::{Go, GoOptions};
    ///
    /// let options = GoOptions::default();
    /// assert_eq!(Go::move_text(options, Go::parse_move(options, "E5")?), "e5");
    /// assert!(Go::parse_move(options, "t19").is_err());
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` names no move of the game with these options.
    fn parse_move(options: Self::Options, text: &str) -> Result<Self::Move, RuleError>;

    /// A view as scripts receive it. A struct of its own is written far quicker than a `Value`.
    fn script_view(view: &Self::View) -> impl Serialize;

    /// [`Game::script_view`] as a JSON value.
    fn view_json(view: &Self::View) -> Value {
        serde_json::json!(Self::script_view(view))
    }

    /// The position for a terminal, as `viewer` sees it, or with nothing hidden.
    fn draw(&self, viewer: Option<Seat>) -> String;

    /// The rule by which a game is drawn, to follow "a draw by", if there is only one.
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

    /// The moves that [`Game::each_legal_move`] visits.
    ///
    /// ```
    /// use arena_games::Game;
    /// use arena_games::go::{Go, GoOptions};
    ///
    /// // Each point of the 9x9 board, and the pass.
    /// assert_eq!(Go::start(GoOptions::default()).legal_moves().len(), 82);
    /// ```
    fn legal_moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.each_legal_move(|mv| moves.push(mv));
        moves
    }

    /// Whether `mv` may be played now.
    ///
    /// ```
    /// use arena_games::xiangqi::Xiangqi;
    /// use arena_games::{Game, NoOptions};
    ///
    /// let game = Xiangqi::start(NoOptions);
    /// assert!(game.is_legal("b0c2".parse()?));
    /// assert!(!game.is_legal("b0d1".parse()?), "the elephant blocks the horse");
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn is_legal(&self, mv: Self::Move) -> bool {
        let mut found = false;
        self.each_legal_move(|legal| found |= legal == mv);
        found
    }

    /// Plays uniformly random legal moves to the end.
    ///
    /// ```
    /// use arena_games::tictactoe::TicTacToe;
    /// use arena_games::{Game, NoOptions, Outcome, Rng};
    ///
    /// let mut game = TicTacToe::from_position(NoOptions, "xox/oxo/ox.")?;
    /// assert_eq!(game.play_out(&mut Rng::new(1)), Outcome::First);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        let mut moves = MoveList::new();
        loop {
            if let Status::Over(outcome) = self.status() {
                return outcome;
            }
            moves.clear();
            self.each_legal_move(|mv| moves.push(mv));
            self.play(rng.pick(&moves));
        }
    }

    /// The number of lines of exactly `depth` moves from here.
    fn perft(&self, depth: u32) -> u64 {
        let mut nodes = u64::from(depth == 0);
        match depth {
            0 => {}
            1 => self.each_legal_move(|_| nodes += 1),
            _ => self.each_legal_move(|mv| {
                let mut next = self.clone();
                next.play(mv);
                nodes += next.perft(depth - 1);
            }),
        }
        nodes
    }
}

/// Writes as many codes as fit, and returns the number of all.
#[inline]
pub(crate) fn write_each<G: Game>(game: &G, codes: &mut [u32]) -> usize {
    let mut count = 0;
    game.each_legal_move(|mv| {
        if let Some(slot) = codes.get_mut(count) {
            *slot = mv.code();
        }
        count += 1;
    });
    count
}
