//! One form for all positions that differ only by a symmetry of the board or of the pieces.

use std::array::from_fn;

/// For each symmetry of the board, the images of a set's lower and upper byte.
pub struct Symmetries(Vec<[[u16; 256]; 2]>);

impl Symmetries {
    /// Finds the reorderings of rows and columns that keep `lines`: 32 in the usual game.
    pub fn of(lines: &[u16]) -> Self {
        let digits = |number: usize| [0, 2, 4, 6].map(|shift| number >> shift & 3);
        let is_order = |order: &[usize; 4]| (0..4).all(|place| order.contains(&place));
        let orders: Vec<[usize; 4]> = (0..256).map(digits).filter(is_order).collect();
        let mut maps = Vec::new();
        for (rows, columns) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
            for (down, across) in [(4, 1), (1, 4)] {
                maps.push(from_fn(|cell| down * rows[cell / 4] + across * columns[cell % 4]));
            }
        }
        let image = |map: &[usize; 16], set: usize| -> u16 {
            (0..16).map(|cell| (set as u16 >> cell & 1) << map[cell]).sum()
        };
        maps.retain(|map| lines.iter().all(|&line| lines.contains(&image(map, line.into()))));
        let tables = |map| [0, 8].map(|shift| from_fn(|byte| image(map, byte << shift)));
        Self(maps.iter().map(tables).collect())
    }

    /// `planes` has 16 bits for each attribute, and `in_hand` may be a piece that is yet to be placed.
    pub fn canonical(&self, taken: u16, planes: u64, in_hand: Option<usize>) -> u128 {
        let image = |[low, high]: &[[u16; 256]; 2], set: u16| {
            u32::from(low[usize::from(set & 0xff)] | high[usize::from(set >> 8)])
        };
        let least = self.0.iter().map(|map| image(map, taken)).min().unwrap_or_default();
        let pieces = least | u32::from(in_hand.is_some()) << 16;
        let form = |map| {
            let mut planes: [u32; 4] = from_fn(|attribute| {
                let held = (in_hand.unwrap_or(0) as u32 >> attribute & 1) << 16;
                let plane = image(map, (planes >> (16 * attribute)) as u16) | held;
                // An attribute's two values may change places, and so may the attributes.
                plane.min(plane ^ pieces)
            });
            planes.sort_unstable();
            planes.iter().fold(u128::from(pieces), |form, &plane| form << 17 | u128::from(plane))
        };
        self.0.iter().filter(|map| image(map, taken) == least).map(form).min().unwrap_or_default()
    }
}
