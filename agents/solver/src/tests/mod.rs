mod books;
mod commands;
mod known;
pub mod plain;
mod play;

use arena_sdk::games::quarto::{QuartoOptions, Size};

const USUAL: QuartoOptions = QuartoOptions { size: Size::Four, squares: false };
const SQUARES: QuartoOptions = QuartoOptions { size: Size::Four, squares: true };
const SMALL: QuartoOptions = QuartoOptions { size: Size::Two, squares: false };
