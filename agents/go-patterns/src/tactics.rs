//! Quick facts about single moves.

use arena_games::Seat;
use arena_games::go::{Board, Points};

/// A ladder that takes longer to read than this is taken to fail.
const LADDER_STEPS: u32 = 80;

/// The point that may not be retaken at once after a stone of `seat` at `index` has `captured`.
#[inline]
pub fn ko_after<const W: usize>(
    board: &Board<W>,
    seat: Seat,
    index: usize,
    captured: Points<W>,
) -> Option<usize> {
    let is_alone = !Points::single(index).neighbours().meets(board.stones(seat));
    captured
        .first()
        .filter(|_| is_alone && !captured.has_several() && board.in_atari(seat).contains(index))
}

/// Where an eye would be false: `foes` have two of its corners, or one on the edge.
#[inline]
pub fn falsified<const W: usize>(foes: Points<W>, first_line: Points<W>) -> Points<W> {
    let (above, below) = (foes.south(), foes.north());
    let (either, both) = (above | below, above & below);
    let twice = both.east() | both.west() | (either.east() & either.west());
    twice | (foes.diagonals() & first_line)
}

/// The chain that a stone of `seat` at `index` would belong to, and its liberties.
#[inline]
pub fn chain_after<const W: usize>(
    board: &Board<W>,
    seat: Seat,
    index: usize,
) -> (Points<W>, Points<W>) {
    let chain = Points::single(index).flood(board.stones(seat));
    let open = (board.empty() - chain) | board.captives(seat, index);
    (chain, chain.neighbours() & open)
}

/// The ataris with which a ladder takes the chain at `stone`, if that has two liberties.
pub fn ladder_starts<const W: usize>(board: &Board<W>, owner: Seat, stone: usize) -> Points<W> {
    let liberties = board.liberties(Points::single(stone).flood(board.stones(owner)));
    let ataris =
        if liberties.len() == 2 { liberties & board.playable(owner.other()) } else { Points::NONE };
    ataris
        .iter()
        .filter(|&atari| is_laddered(&after(board, owner.other(), atari), owner, stone))
        .collect()
}

/// Whether the chain at `stone`, which is in atari with its owner to move, is lost in a ladder.
pub fn is_laddered<const W: usize>(board: &Board<W>, owner: Seat, stone: usize) -> bool {
    read_ladder(board, owner, stone, &mut { LADDER_STEPS })
}

fn after<const W: usize>(board: &Board<W>, seat: Seat, index: usize) -> Board<W> {
    let mut next = *board;
    next.play(seat, index);
    next
}

fn read_ladder<const W: usize>(
    board: &Board<W>,
    owner: Seat,
    stone: usize,
    steps: &mut u32,
) -> bool {
    let chain = Points::single(stone).flood(board.stones(owner));
    if *steps == 0 || chain.neighbours().meets(board.in_atari(owner.other())) {
        return false;
    }
    *steps -= 1;
    let Some(way_out) = (board.liberties(chain) & board.playable(owner)).first() else {
        return true;
    };
    let run = after(board, owner, way_out);
    let liberties = run.liberties(chain.flood(run.stones(owner)));
    match liberties.len() {
        ..=1 => true,
        2 => (liberties & run.playable(owner.other()))
            .iter()
            .any(|atari| read_ladder(&after(&run, owner.other(), atari), owner, stone, steps)),
        _ => false,
    }
}
