//! Unconditional life (Benson, 1976).

use arena_games::Seat;
use arena_games::go::{Board, Points};

/// The stones of `seat` that cannot be captured even if it always passes. `exposed` are points
/// known to be in no eye of it, which only saves time.
pub fn unconditionally_alive<const W: usize>(
    board: &Board<W>,
    seat: Seat,
    exposed: Points<W>,
) -> Points<W> {
    let mut alive = board.stones(seat);
    let rest = board.points() - alive;
    // A region with an empty point that touches no stone of `seat` is vital to no chain.
    let mut eyes = rest - ((board.empty() - alive.neighbours()) | exposed).flood(rest);
    loop {
        if !eyes.has_several() {
            return Points::NONE;
        }
        let sound = alive.parts_meeting(eyes.neighbours()).filter(|&chain| {
            let beside = chain.neighbours();
            let is_vital = |eye: &Points<W>| ((*eye & board.empty()) - beside).is_empty();
            eyes.parts_meeting(beside).filter(is_vital).nth(1).is_some()
        });
        alive = sound.fold(Points::NONE, |all, chain| all | chain);
        let spoiled = (board.stones(seat) - alive).neighbours() & eyes;
        if spoiled.is_empty() || alive.is_empty() {
            return alive;
        }
        eyes -= spoiled.flood(eyes);
    }
}
