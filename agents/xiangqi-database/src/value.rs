//! Values of positions, for the side to move. A soldier that has crossed the river is about 100.

pub const INFINITE: i32 = 30_001;

/// Less the plies until the mate, as the host expects.
pub const MATE: i32 = 30_000;

/// A win because the other side checks or chases perpetually.
pub const PERPETUAL: i32 = 20_000;

pub const MAX_PLY: usize = 128;

/// Whether the value is a mate or a ruling, rather than an estimate.
pub fn is_decisive(value: i32) -> bool {
    value.abs() >= PERPETUAL
}

pub fn plies_to_mate(value: i32) -> Option<i32> {
    (value.abs() > PERPETUAL).then_some(MATE - value.abs())
}

/// The value with a mate moved `plies` further away, or nearer if that is negative.
pub fn delayed(value: i32, plies: i32) -> i32 {
    if plies_to_mate(value).is_some() { value - value.signum() * plies } else { value }
}

pub fn describe(value: i32) -> String {
    match (plies_to_mate(value), value) {
        (Some(plies), 1..) => format!("mates in {}", (plies + 1) / 2),
        (Some(plies), _) => format!("mated in {}", plies / 2),
        (None, PERPETUAL) => "wins by repetition".to_owned(),
        (None, _) if value == -PERPETUAL => "loses by repetition".to_owned(),
        (None, _) => format!("{value:+}"),
    }
}
