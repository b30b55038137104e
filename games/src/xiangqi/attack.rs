//! Who attacks a point, and which moves leave a general safe.

use super::geometry::{AROUND, between, horse_leg};
use super::{Board, Kind, Move, Piece, Square, SquareSet};
use crate::Seat;

/// How the general of the side to move stands, worked out once for all its moves.
#[derive(Clone, Copy, Debug)]
pub struct Safety {
    in_check: bool,
    /// A move of another piece can start or end a check only by leaving or reaching one of these.
    sensitive: SquareSet,
}

impl Safety {
    #[inline]
    pub fn in_check(&self) -> bool {
        self.in_check
    }

    /// Whether only the general's own moves need a closer look.
    #[inline]
    pub(super) fn is_calm(&self) -> bool {
        self.sensitive.is_empty()
    }

    /// Whether `mv`, which its piece is able to make on `board`, leaves the general safe.
    #[inline]
    pub fn allows(&self, board: &Board, mv: Move) -> bool {
        let touched = SquareSet::of(mv.from()) | SquareSet::of(mv.to());
        if touched.meets(self.sensitive) || mv.from() == board.general(board.to_move()) {
            board.checkers_after(mv, board.to_move()).is_empty()
        } else {
            !self.in_check
        }
    }
}

impl Board {
    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers(self.to_move()).is_empty()
    }

    #[inline]
    pub fn safety(&self) -> Safety {
        let (general, enemy) = (self.general(self.to_move()), self.to_move().other());
        let (around, occupied) = (&AROUND[general.index()], self.occupied());
        let mut checkers = self.pieces(enemy, Kind::Soldier) & around.soldiers[enemy.index()];
        let mut sensitive = SquareSet::EMPTY;
        for slider in around.lines & self.army(enemy) & self.sliders() {
            let path = between(general, slider);
            let screens = path & occupied;
            let is_cannon = self.of_kind(Kind::Cannon).contains(slider);
            let spare = if is_cannon { screens.without_first() } else { screens };
            if spare.is_empty() && screens.is_empty() != is_cannon {
                checkers |= SquareSet::of(slider);
            }
            if spare.without_first().is_empty() {
                sensitive |= path;
            }
        }
        for horse in around.horse & self.pieces(enemy, Kind::Horse) {
            let leg = horse_leg(horse, general);
            if !leg.meets(occupied) {
                checkers |= SquareSet::of(horse);
            }
            sensitive |= leg;
        }
        Safety { in_check: !checkers.is_empty(), sensitive: sensitive | checkers }
    }

    /// Whether the legal move `mv` would give check.
    ///
    /// ```
    /// use arena_games::xiangqi::Board;
    ///
    /// let board: Board = "4k4/9/9/9/9/9/9/9/9/R2K5 w".parse()?;
    /// assert!(board.gives_check("a0a9".parse()?));
    /// assert!(!board.gives_check("a0a8".parse()?));
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (seat, from, to) = (self.to_move(), SquareSet::of(mv.from()), mv.to());
        let (general, occupied) =
            (self.general(seat.other()), self.occupied() ^ from | SquareSet::of(to));
        let (around, screens) = (&AROUND[general.index()], between(general, to) & occupied);
        let is_direct = match self.piece(mv.from()).map(|piece| piece.kind) {
            Some(Kind::Chariot) => around.lines.contains(to) && screens.is_empty(),
            Some(Kind::Cannon) => around.lines.contains(to) && screens.is_single(),
            Some(Kind::Horse) => {
                around.horse.contains(to) && !horse_leg(to, general).meets(occupied)
            }
            Some(Kind::Soldier) => around.soldiers[seat.index()].contains(to),
            _ => false,
        };
        is_direct || !self.strikers(general, seat, self.army(seat) ^ from, occupied).is_empty()
    }

    /// `seat`'s pieces that could capture on `target` if only those on `occupied` were left.
    /// Pins are ignored.
    #[inline]
    pub fn attackers(&self, target: Square, seat: Seat, occupied: SquareSet) -> SquareSet {
        let (around, army) = (&AROUND[target.index()], self.army(seat) & occupied);
        let mut found = self.strikers(target, seat, army & !self.of_kind(Kind::General), occupied);
        if target.is_across_river(seat) {
            return found;
        }
        if (Piece { seat, kind: Kind::General }).can_stand_on(target) {
            found |= army & around.straight & self.of_kind(Kind::General);
            found |= army & around.diagonal & self.of_kind(Kind::Advisor);
        }
        for elephant in army & around.elephant & self.of_kind(Kind::Elephant) {
            if !occupied.meets(around.diagonal & AROUND[elephant.index()].diagonal) {
                found |= SquareSet::of(elephant);
            }
        }
        found
    }

    /// The pieces that attack `seat`'s general, the other general included if the two face.
    #[inline]
    pub(super) fn checkers(&self, seat: Seat) -> SquareSet {
        self.strikers(self.general(seat), seat.other(), self.army(seat.other()), self.occupied())
    }

    /// What [`Board::checkers`] would be after `seat` played `mv`.
    #[inline]
    pub(super) fn checkers_after(&self, mv: Move, seat: Seat) -> SquareSet {
        let (from, to) = (SquareSet::of(mv.from()), SquareSet::of(mv.to()));
        let general = if mv.from() == self.general(seat) { mv.to() } else { self.general(seat) };
        self.strikers(
            general,
            seat.other(),
            self.army(seat.other()) & !to,
            self.occupied() ^ from | to,
        )
    }

    /// A general counts, because it strikes the other one along an open file.
    #[inline]
    fn sliders(&self) -> SquareSet {
        self.of_kind(Kind::Chariot) | self.of_kind(Kind::Cannon) | self.of_kind(Kind::General)
    }

    /// The pieces of `army`, which are `seat`'s, that would give check to a general on `target`.
    #[inline]
    fn strikers(
        &self,
        target: Square,
        seat: Seat,
        army: SquareSet,
        occupied: SquareSet,
    ) -> SquareSet {
        let around = &AROUND[target.index()];
        let mut found = army & self.of_kind(Kind::Soldier) & around.soldiers[seat.index()];
        for slider in army & around.lines & self.sliders() {
            let screens = between(target, slider) & occupied;
            let is_cannon = self.of_kind(Kind::Cannon).contains(slider);
            if if is_cannon { screens.is_single() } else { screens.is_empty() } {
                found |= SquareSet::of(slider);
            }
        }
        for horse in army & around.horse & self.of_kind(Kind::Horse) {
            if !horse_leg(horse, target).meets(occupied) {
                found |= SquareSet::of(horse);
            }
        }
        found
    }
}
