//! The ruling on a repeated position: perpetual check and perpetual chase, by the WXF's rules.

use super::geometry::between;
use super::{Board, Kind, Move, Square, SquareSet};
use crate::{Outcome, Seat};

/// Rules on `cycle`, the moves that led from an earlier occurrence of `board` back to it.
///
/// A side that alone checked with every move loses. If neither did, a side that alone chased
/// one and the same piece with every move loses. Anything else is a draw.
///
/// ```
/// use arena_games::Outcome;
/// use arena_games::xiangqi::{Board, Move, rule_on_cycle};
///
/// // Red's chariot checks with every move.
/// let board: Board = "4k4/R8/9/9/9/9/9/9/9/3K5 w".parse()?;
/// let cycle: Vec<Move> = "a8a9 e9e8 a9a8 e8e9".split(' ').map(str::parse).collect::<Result<_, _>>()?;
/// assert_eq!(rule_on_cycle(&board, &cycle), Outcome::Second);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
pub fn rule_on_cycle(board: &Board, cycle: &[Move]) -> Outcome {
    let mut always_checked = [true; 2];
    // Where the pieces stand that each seat has chased with every move so far.
    let mut always_chased = Seat::BOTH.map(|seat| board.army(seat.other()));
    let mut before = board.clone();
    for &mv in cycle {
        let (mover, other) = (before.to_move().index(), before.to_move().other().index());
        let after = before.after(mv);
        always_checked[mover] = always_checked[mover] && after.in_check();
        always_chased[mover] =
            always_chased[mover].filter(|&victim| chases(&before, mv, &after, victim)).collect();
        if always_chased[other].contains(mv.from()) {
            always_chased[other] ^= SquareSet::of(mv.from()) | SquareSet::of(mv.to());
        }
        before = after;
    }
    let offended = match always_checked {
        [false, false] => always_chased.map(|victims| !victims.is_empty()),
        checked => checked,
    };
    match offended {
        [true, false] => Outcome::Second,
        [false, true] => Outcome::First,
        _ => Outcome::Draw,
    }
}

/// Whether `mv` starts a threat against `victim`: by a new attack, or by making its protection
/// false. A piece that backs away along the line of its attack renews it, as in Fairy-Stockfish.
/// Merely cutting a protector off is no chase.
fn chases(before: &Board, mv: Move, after: &Board, victim: Square) -> bool {
    let seat = before.to_move();
    after.attackers(victim, seat, after.occupied()).any(|attacker| {
        let origin = if attacker == mv.to() { mv.from() } else { attacker };
        let is_old = || {
            before.attackers(victim, seat, before.occupied()).contains(origin)
                && !(attacker == mv.to() && between(attacker, victim).contains(origin))
        };
        match weigh(after, Move::new(attacker, victim)) {
            Attack::Idle | Attack::Protected => false,
            Attack::Winning => !is_old(),
            Attack::FalselyProtected => {
                !is_old() || weigh(before, Move::new(origin, victim)) == Attack::Protected
            }
        }
    })
}

#[derive(PartialEq)]
enum Attack {
    /// The rules allow it for ever, or the capture could not be played.
    Idle,
    /// The capture could be answered by another.
    Protected,
    /// Every protector is forbidden to recapture, as a pinned one is.
    FalselyProtected,
    /// The victim has no protector, or is worth the attacker's loss.
    Winning,
}

fn weigh(board: &Board, capture: Move) -> Attack {
    let (from, to) = (capture.from(), capture.to());
    let Some((attacker, victim)) = board.piece(from).zip(board.piece(to)) else {
        return Attack::Idle;
    };
    let may_chase = matches!(attacker.kind, Kind::General | Kind::Soldier);
    let may_be_chased = victim.kind == Kind::General
        || (victim.kind == Kind::Soldier && !to.is_across_river(victim.seat));
    // A check that already stands is a matter apart, so only a new one forbids a capture.
    let standing_checks = board.checkers(Seat::First) | board.checkers(Seat::Second);
    let is_playable = |board: &Board, mv: Move, seat: Seat| {
        !board.checkers_after(mv, seat).meets(!standing_checks)
    };
    let offers_exchange = attacker.kind == victim.kind
        && board.attackers(from, victim.seat, board.occupied()).contains(to)
        && is_playable(board, capture.reversed(), victim.seat);
    if may_chase || may_be_chased || offers_exchange || !is_playable(board, capture, attacker.seat)
    {
        return Attack::Idle;
    }
    let taken = board.after(capture);
    let mut protectors = taken.attackers(to, victim.seat, taken.occupied());
    if protectors.is_empty() || worth(victim.kind) > worth(attacker.kind) {
        Attack::Winning
    } else if protectors.any(|from| is_playable(&taken, Move::new(from, to), victim.seat)) {
        Attack::Protected
    } else {
        Attack::FalselyProtected
    }
}

/// Protection does not excuse an attack on a piece of a higher class.
fn worth(kind: Kind) -> u8 {
    match kind {
        Kind::Chariot => 2,
        Kind::Horse | Kind::Cannon => 1,
        _ => 0,
    }
}
