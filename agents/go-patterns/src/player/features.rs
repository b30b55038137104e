//! The features of a move that are quick enough for playouts.

use std::hint::select_unpredictable;

use arena_games::Seat;
use arena_games::go::Points;

use super::policy::{CELLS, Feature, Kind, OUT_OF_VIEW};
use super::trial::{Chain, Trial};

impl<const W: usize> Trial<W> {
    /// For the step from a point to the last move, that move's cell.
    const LAST_CELLS: [u8; 64] = {
        let (mut cells, mut cell) = ([OUT_OF_VIEW as u8; 64], 0);
        while cell < 8 {
            let (x, y) = CELLS[cell];
            cells[(32 + Points::<W>::STRIDE as i8 * y + x) as usize] = cell as u8;
            cell += 1;
        }
        cells
    };

    /// A move's `Shape` and `Liberties`.
    #[inline(always)]
    pub fn views(&self, index: usize) -> [Feature; 2] {
        let [north, east, south, west] = self.sides(index).map(|chain| u64::from(chain.cell));
        let (colours, sides) =
            (u64::from(self.view(index)), north | east << 3 | south << 6 | west << 9);
        // Stones are told from the mover's side.
        let white = self.mover as u64;
        let colours = colours ^ (colours >> 1 & (0x5555 * white));
        let sides = sides ^ ((sides >> 1 | sides >> 2) & (0o1111 * white));
        let step = self.last.map_or(0, |last| (last + 32).wrapping_sub(index).min(63));
        let liberties = Feature::new(Kind::Liberties, sides | colours >> 8 << 12);
        [Feature::shape(colours, Self::LAST_CELLS[step].into()), liberties]
    }

    pub fn is_self_atari(&self, point: usize) -> bool {
        self.effects(point)[0].kind() == Kind::Sacrifice
    }

    /// The points beside a stone of `seat` at `index`, and beside the chains that it joins.
    #[inline(always)]
    fn border_after(&self, index: usize, seat: Seat) -> Points<W> {
        let (spot, sides) = (self.spot(index), self.sides(index));
        sides.iter().fold(spot.sides, |all, chain| all | chain.borders[seat as usize]) - spot.point
    }

    /// What a move does for its own chain, and what it does to the other side's.
    #[inline(always)]
    pub fn effects(&self, index: usize) -> [Feature; 2] {
        let sides = self.sides(index);
        let (friend, foe) =
            (self.weakest(sides, self.mover), self.weakest(sides, self.mover.other()));
        let (own_before, foe_before) = (usize::from(friend.liberties), usize::from(foe.liberties));
        let touched = sides.iter().fold(Points::NONE, |all, chain| all | chain.stones);
        let captured = touched & self.foes() & self.short[0];
        let liberties = self.border_after(index, self.mover) & (self.empty | captured);
        let (count, captures) = (liberties.len(), usize::from(foe_before == 1));

        let own = if count < 2 {
            let chain = (touched & self.own()) | self.spot(index).point;
            self.sacrifice(chain, liberties, own_before == 1, 3 - foe_before.min(3))
        } else {
            let after = if (count == 2) & (own_before == 1) & (captures == 0) {
                let filled = liberties | self.spot(index).point;
                liberties.iter().map(|way| self.run(way, self.mover, filled)).fold(2, usize::min)
            } else {
                count.min(4)
            };
            let is_weak = usize::from(own_before < 4);
            let pressed = is_weak & usize::from(friend.stones.meets(self.spot(self.last).sides));
            let digits =
                [is_weak * own_before, pressed, is_weak * (1 + bulk(friend)), after, captures];
            Feature::facts(Kind::Chain, digits)
        };
        let fight = if foe_before < 4 {
            self.fight(index, foe, count < 2)
        } else {
            Feature::new(Kind::Fight, 0)
        };
        [own, fight]
    }

    /// What a chain gets by running at `way`, once its `filled` liberties are gone: 0 for at most
    /// one liberty, 1 for two and 2 for more.
    #[inline(always)]
    fn run(&self, way: usize, seat: Seat, filled: Points<W>) -> usize {
        (self.border_after(way, seat) & (self.empty - filled)).len().clamp(1, 3) - 1
    }

    #[inline(always)]
    fn fight(&self, index: usize, foe: &Chain<W>, is_self_atari: bool) -> Feature {
        let (count, liberties) = (usize::from(foe.liberties), foe.border() & self.empty);
        let way = (liberties - self.spot(index).point).first().unwrap_or(index);
        let run = if count < 3 { self.run(way, self.mover.other(), liberties) } else { 0 };
        let rivals = foe.border() & self.own();
        let rescues = self.short.iter().zip(1..4).rev().fold(0, |found, (&short, liberties)| {
            select_unpredictable(rivals.meets(short), liberties, found)
        });
        let is_new = foe.stones.meets(self.spot(self.last).point);
        let digits = [count, bulk(foe), run, rescues, is_new.into(), is_self_atari.into()];
        Feature::facts(Kind::Fight, digits)
    }

    #[inline]
    fn sacrifice(
        &self,
        chain: Points<W>,
        liberty: Points<W>,
        was_in_atari: bool,
        gain: usize,
    ) -> Feature {
        let could_go_on = liberty.neighbours().meets((self.own() | self.empty) - chain);
        let size = chain.len();
        let kills = size < 4 || is_dead_shape(chain, size);
        let digits = [size.min(7) - 1, kills.into(), could_go_on.into(), was_in_atari.into(), gain];
        Feature::facts(Kind::Sacrifice, digits)
    }

    /// The centre of a small eye space beside the last move, which decides between one eye and two.
    #[inline(always)]
    pub fn vital_point(&self) -> Points<W> {
        let touched = self.empty & self.own().neighbours();
        let open = touched | touched.neighbours();
        let seeds = (self.spot(self.last).sides & self.empty & self.empty.neighbours()) - open;
        if seeds.is_empty() { Points::NONE } else { self.vital_point_among(seeds, open) }
    }

    fn vital_point_among(&self, seeds: Points<W>, open: Points<W>) -> Points<W> {
        let grow = |space: Points<W>| space | (space.neighbours() & self.empty);
        for seed in seeds.iter() {
            // No point of a dead shape is more than three steps from another.
            let space = grow(grow(grow(self.spot(seed).point)));
            if space.meets(open) || grow(space) != space {
                continue;
            }
            match space.len() {
                3 => return space & space.double_neighbours(),
                size @ 4..=6 if is_dead_shape(space, size) => return forks(space),
                _ => {}
            }
        }
        Points::NONE
    }
}

/// 0 for one stone, 1 for two or three, and 2 for more.
#[inline]
fn bulk<const W: usize>(chain: &Chain<W>) -> usize {
    usize::from(chain.size > 1) + usize::from(chain.size > 3)
}

/// The points with at least three neighbours among `points`.
#[inline]
fn forks<const W: usize>(points: Points<W>) -> Points<W> {
    let [north, south, east, west] = [points.north(), points.south(), points.east(), points.west()];
    points & ((north & south & (east | west)) | (east & west & (north | south)))
}

/// Whether an eye space of four or more points makes only one eye, once its centre is taken.
fn is_dead_shape<const W: usize>(points: Points<W>, size: usize) -> bool {
    let pairs = points & points.east();
    let has_square = pairs.meets(pairs.north());
    let has_cross = points.meets(points.north() & points.south() & points.east() & points.west());
    match size {
        4 => has_square || !forks(points).is_empty(),
        5 => has_square || has_cross,
        6 => has_square && has_cross,
        _ => false,
    }
}
