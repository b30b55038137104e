//! The four ways to widen a view.

use clap::ValueEnum;

use super::{Cell, Fact, Offset, Shape, Spot, Surroundings};
use crate::position::{Area, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Growth {
    /// A: the outer points spread by one step
    #[default]
    #[value(alias = "a", alias = "A")]
    Outer,
    /// B: a square whose side grows by two points
    #[value(alias = "b", alias = "B")]
    Square,
    /// C: a diamond whose side grows by two points
    #[value(alias = "c", alias = "C")]
    Diamond,
    /// D: eight rays that stop at stones, then one step at a time
    #[value(alias = "d", alias = "D")]
    Rays,
}

impl Growth {
    pub fn name(self) -> &'static str {
        ["outer", "square", "diamond", "rays"][self as usize]
    }
}

/// A problem's position and the part of the board that the problem takes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    pub position: Position,
    pub extent: Area,
}

impl Scene {
    /// The whole problem, seen from `origin`.
    pub fn whole(&self, origin: usize) -> Shape {
        self.shape(origin, self.extent)
    }

    /// Ever wider shapes, from the point alone to the whole problem.
    pub fn widening(&self, origin: usize, growth: Growth) -> impl Iterator<Item = Shape> {
        let point = Area::single(origin);
        let views = std::iter::successors(Some(point), move |&view| {
            let step = |view: Area| (view | view.neighbours()) & self.extent;
            let wider = match growth {
                Growth::Square => step(view) | (view.diagonals() & self.extent),
                Growth::Diamond => step(step(view)),
                Growth::Rays if view == point => self.rays(origin),
                Growth::Outer | Growth::Rays => step(view),
            };
            (!(wider - view).is_empty()).then_some(wider)
        });
        views.map(move |view| self.shape(origin, view))
    }

    fn rays(&self, origin: usize) -> Area {
        let (mut seen, origin) = (Area::single(origin), Offset::of_index::<6>(origin));
        for (x, y) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let ray =
                (1..).map_while(|steps| (origin + Offset::new(x * steps, y * steps)).index::<6>());
            for index in ray.take_while(|&index| self.extent.contains(index)) {
                seen |= Area::single(index);
                if !self.position.board.empty().contains(index) {
                    break;
                }
            }
        }
        seen
    }

    /// A view of more than one point is anchored to each edge that it touches.
    fn shape(&self, origin: usize, view: Area) -> Shape {
        let spot = self.position.spot(origin);
        let mut offsets: Vec<Offset> =
            view.iter().map(|index| Offset::of_index::<6>(index) - spot.origin).collect();
        let edges = Offset::SIDES.map(|side| {
            let mut beyond = offsets.iter().map(|offset| offset.along(side) + side);
            beyond.find(|&offset| view.has_several() && spot.at(offset) == Some(Cell::Edge))
        });
        offsets.extend(edges.into_iter().flatten());
        Shape::new(
            offsets.into_iter().filter_map(|offset| Some(Fact { offset, cell: spot.at(offset)? })),
        )
    }
}

impl Position {
    /// A point as the side to move sees it.
    pub fn spot(&self, index: usize) -> Spot<'_, 6> {
        let Self { board, mover, size, .. } = self;
        let origin = Offset::of_index::<6>(index);
        Spot { board, mover: *mover, origin, corner: Offset::ORIGIN, size: *size }
    }
}
