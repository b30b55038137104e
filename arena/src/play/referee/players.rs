//! How the referee reaches the players. It is compiled once for each way.

use super::TimedPlayer;
use crate::play::player::Player;
use crate::play::player::library::Guarded;

pub(super) trait Players {
    type Player: Player + ?Sized;

    /// Whether the game is a built-in one with nothing to explain or adjudicate, between libraries in
    /// this process. A move then takes so little time that each test and call counts.
    const IS_PLAIN: bool;

    fn get(&mut self, index: usize) -> &mut Self::Player;

    fn is_in_process(&self, index: usize) -> bool;
}

impl Players for [TimedPlayer] {
    type Player = dyn Player;
    const IS_PLAIN: bool = false;

    #[inline]
    fn get(&mut self, index: usize) -> &mut Self::Player {
        &mut *self[index].player
    }

    #[inline]
    fn is_in_process(&self, index: usize) -> bool {
        self[index].in_process
    }
}

pub(super) struct TwoLibraries<'a>([&'a mut Guarded; 2]);

impl<'a> TwoLibraries<'a> {
    #[inline]
    pub(super) fn among(players: &'a mut [TimedPlayer]) -> Option<Self> {
        let [first, second] = players else { return None };
        let in_process = first.in_process && second.in_process;
        in_process.then_some(Self([first.player.as_library()?, second.player.as_library()?]))
    }
}

impl Players for TwoLibraries<'_> {
    type Player = Guarded;
    const IS_PLAIN: bool = true;

    #[inline]
    fn get(&mut self, index: usize) -> &mut Guarded {
        self.0[index % 2]
    }

    #[inline]
    fn is_in_process(&self, _: usize) -> bool {
        true
    }
}
