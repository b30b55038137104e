//! Lists a row's bits without a loop, whose end a processor would mispredict.

/// The most bits in a row.
const ROW_BITS: usize = 10;
/// A whole number of vectors.
const LANES: usize = 12;

/// Each row's bits in rising order, and their number in the last lane.
static PLACES: [[u8; LANES]; 1 << ROW_BITS] = {
    let mut places = [[0; LANES]; 1 << ROW_BITS];
    let mut index = 0;
    while index < places.len() * ROW_BITS {
        let (row, bit) = (index / ROW_BITS, index % ROW_BITS);
        if row >> bit & 1 == 1 {
            places[row][places[row][LANES - 1] as usize] = bit as u8;
            places[row][LANES - 1] += 1;
        }
        index += 1;
    }
    places
};

/// Writes `first + bit` for each of the ten lowest bits of `row`, and returns how many there are.
/// It overwrites the first twelve `codes`.
#[inline]
pub(crate) fn list_row(row: usize, first: u32, codes: &mut [u32]) -> usize {
    let places = PLACES[row % PLACES.len()];
    codes[..LANES].copy_from_slice(&places.map(|place| first + u32::from(place)));
    places[LANES - 1].into()
}
