//! A built-in game's views, which are made only for the players that read them.

use arena_games::{Position, Seat, ViewBuffer};

use super::TimedPlayer;

pub(super) struct Views {
    buffer: ViewBuffer,
    /// A bit for each player that needs none.
    unread: u64,
}

impl Views {
    pub fn new(players: &[TimedPlayer]) -> Self {
        // A player's own process rebuilds the position from the view, for its simulator.
        let is_unread = |timed: &TimedPlayer| timed.in_process && !timed.player.needs_view();
        let unread = players.iter().rfold(0, |bits, timed| bits << 1 | u64::from(is_unread(timed)));
        Self { buffer: ViewBuffer::default(), unread }
    }

    #[inline]
    pub fn of(&mut self, position: &dyn Position, seat: usize, player: usize) -> &[u8] {
        if self.unread >> player & 1 == 1 {
            return &[];
        }
        position.write_view(Seat::from_index(seat), &mut self.buffer);
        self.buffer.bytes()
    }
}
