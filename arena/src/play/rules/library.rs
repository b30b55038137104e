//! A game's library, loaded into this process.

use std::path::Path;
use std::sync::Arc;

use super::contract::{GameError, GameResult, Rules};
use crate::config::settings::Params;

pub fn load(_path: &Path, _options: &Params) -> GameResult<Arc<dyn Rules>> {
    Err(GameError::new("is a library, which this arena cannot load as a game. Use a `command`"))
}
