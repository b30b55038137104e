//! What only an engine can tell or be told.

use arena_games::Position;

use crate::play::Fault;

pub trait Engine {
    /// The positions that it says it searched for its last move.
    fn nodes(&self) -> Option<u64> {
        None
    }

    /// Between games, gives some of the options that it started with new values.
    fn set_options(&mut self, options: &[(String, String)]) -> Result<(), Fault>;

    /// The warnings that bear on the last game's result. They are stored with it.
    fn cautions(&self) -> Vec<String>;

    /// Whether [`Engine::dead_stones`] is worth asking.
    fn names_dead_stones(&self) -> bool {
        false
    }

    /// The stones that it holds to be dead after `moves`, in the order of their codes.
    fn dead_stones(&mut self, _: &dyn Position, _moves: &[u32]) -> Result<Option<Vec<u32>>, Fault> {
        Ok(None)
    }

    /// The game goes on from its first `moves`, and the board will be counted as it stands.
    fn play_on(&mut self, _moves: usize) {}
}
