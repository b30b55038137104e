//! Move generation.

use super::geometry::{
    ADVISOR_STEPS, AROUND, ELEPHANT_STEPS, GENERAL_STEPS, HORSE_STEPS, RAYS, SOLDIER_STEPS, Step,
    between,
};
use super::moves::Sink;
use super::piece::owner_bit;
use super::{Board, Kind, Move, Moves, Piece, Square};
use crate::Seat;

/// Lists one seat's moves, whatever they do to its general. Without `QUIET`, only captures.
struct Generator<'a, S, const QUIET: bool> {
    board: &'a Board,
    seat: Seat,
    moves: &'a mut S,
}

impl<S: Sink, const QUIET: bool> Generator<'_, S, QUIET> {
    #[inline(always)]
    fn all_but_the_general(&mut self) {
        self.every(Kind::Chariot);
        self.every(Kind::Cannon);
        self.every(Kind::Horse);
        self.every(Kind::Soldier);
        self.every(Kind::Elephant);
        self.every(Kind::Advisor);
    }

    #[inline(always)]
    fn every(&mut self, kind: Kind) {
        for from in self.board.pieces(self.seat, kind) {
            self.piece(kind, from);
        }
    }

    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square) {
        let at = from.index();
        match kind {
            Kind::General => self.steps(&GENERAL_STEPS[at], false),
            Kind::Advisor => self.steps(&ADVISOR_STEPS[at], false),
            Kind::Elephant => self.steps(&ELEPHANT_STEPS[at], true),
            Kind::Horse => self.steps(&HORSE_STEPS[at], true),
            Kind::Soldier => self.steps(&SOLDIER_STEPS[self.seat.index()][at], false),
            Kind::Chariot => self.slides(from, false),
            Kind::Cannon => self.slides(from, true),
        }
    }

    #[inline(always)]
    fn steps<const N: usize>(&mut self, steps: &[Step; N], blockable: bool) {
        for step in steps {
            let unblocked = !blockable || self.board.cell(step.via) == 0;
            let free = self.board.cell(step.mv.to()) & owner_bit(self.seat) == 0;
            let wanted = if QUIET { free } else { self.captures(step.mv) };
            self.moves.push_if(step.mv, unblocked & wanted);
        }
    }

    #[inline(always)]
    fn slides(&mut self, from: Square, jumps: bool) {
        for ray in &RAYS[from.index()] {
            let sight = self.board.look_along(ray);
            if QUIET {
                self.moves.push_first(sight.free, &ray.moves);
            }
            let strike = if jumps { sight.to_second_piece } else { sight.to_first_piece };
            self.moves.push_if(strike, self.captures(strike));
        }
    }

    #[inline(always)]
    fn captures(&self, mv: Move) -> bool {
        self.board.cell(mv.to()) & !7 == owner_bit(self.seat.other())
    }
}

impl Board {
    #[inline]
    pub fn legal_moves(&self) -> Moves {
        let mut moves = Moves::default();
        self.write_legal_moves(&mut moves);
        moves
    }

    /// The moves that the pieces are able to make. [`Safety`](super::Safety) picks the legal ones.
    ///
    /// ```
    /// use arena_games::xiangqi::Board;
    ///
    /// // The general is able to step to e0, but would face the other one there.
    /// let board: Board = "4k4/9/9/9/9/9/9/9/9/3K5 w".parse()?;
    /// let (candidates, safety) = (board.candidate_moves(), board.safety());
    /// assert_eq!(candidates.len(), 2);
    /// assert_eq!(candidates.iter().filter(|&&mv| safety.allows(&board, mv)).count(), 1);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    #[inline]
    pub fn candidate_moves(&self) -> Moves {
        self.candidates::<true>()
    }

    /// The candidate moves that capture.
    #[inline]
    pub fn candidate_captures(&self) -> Moves {
        self.candidates::<false>()
    }

    /// How many candidate moves a piece has, whoever is to move.
    #[inline(always)]
    pub fn mobility(&self, piece: Piece, from: Square) -> usize {
        let mut count = 0;
        Generator::<_, true> { board: self, seat: piece.seat, moves: &mut count }
            .piece(piece.kind, from);
        count
    }

    /// Whether `mv` is among [`Board::candidate_moves`].
    #[inline]
    fn is_candidate(&self, mv: Move) -> bool {
        let (seat, from, to) = (self.to_move(), mv.from(), mv.to());
        match self.piece(from) {
            Some(piece) if piece.seat == seat && !self.army(seat).contains(to) => {
                self.reaches(piece, from, to)
            }
            _ => false,
        }
    }

    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_candidate(mv) && self.checkers_after(mv, self.to_move()).is_empty()
    }

    /// The number of lines of exactly `depth` moves from here.
    ///
    /// ```
    /// assert_eq!(arena_games::xiangqi::Board::start().perft(2), 1_920);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().iter().map(|&mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }

    pub(super) fn write_legal_moves(&self, moves: &mut Moves) {
        let (seat, safety) = (self.to_move(), self.safety());
        moves.fill(|moves| {
            Generator::<_, true> { board: self, seat, moves }.all_but_the_general();
            if !safety.is_calm() {
                moves.retain(|mv| safety.allows(self, mv));
            }
            for &Step { mv, .. } in &GENERAL_STEPS[self.general(seat).index()] {
                if self.cell(mv.to()) & owner_bit(seat) == 0 {
                    moves.push_if(mv, self.checkers_after(mv, seat).is_empty());
                }
            }
        });
    }

    #[inline]
    fn candidates<const QUIET: bool>(&self) -> Moves {
        let (seat, mut moves) = (self.to_move(), Moves::default());
        moves.fill(|moves| {
            let mut generator = Generator::<_, QUIET> { board: self, seat, moves };
            generator.all_but_the_general();
            generator.piece(Kind::General, self.general(seat));
        });
        moves
    }

    #[inline]
    fn reaches(&self, piece: Piece, from: Square, to: Square) -> bool {
        let (at, mv) = (from.index(), Move::new(from, to));
        let steps: &[Step] = match piece.kind {
            Kind::General => &GENERAL_STEPS[at],
            Kind::Advisor => &ADVISOR_STEPS[at],
            Kind::Elephant => &ELEPHANT_STEPS[at],
            Kind::Horse => &HORSE_STEPS[at],
            Kind::Soldier => &SOLDIER_STEPS[piece.seat.index()][at],
            Kind::Chariot | Kind::Cannon => {
                let screens = between(from, to) & self.occupied();
                let jumps = piece.kind == Kind::Cannon && self.cell(to) != 0;
                let is_clear = if jumps { screens.is_single() } else { screens.is_empty() };
                return is_clear && AROUND[at].lines.contains(to);
            }
        };
        // A step of one point has its own origin as `via`.
        let is_open = |step: &Step| (step.via == from) | (self.cell(step.via) == 0);
        steps.iter().fold(false, |found, step| found | ((step.mv == mv) & is_open(step)))
    }
}
