//! One game: the referee, and the players that it talks to.

pub mod player;
pub mod referee;
