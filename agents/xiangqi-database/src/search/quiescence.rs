//! The search past the horizon, which goes on until no capture is worth making.

use arena_sdk::games::xiangqi::Move;

use super::exchange::worth;
use super::node::Node;
use super::order::{Picker, Wanted};
use super::{Search, Window};
use crate::value::{MATE, is_decisive};

/// What a capture may gain besides the piece.
const POSITIONAL_GAIN: i32 = 200;

impl Search<'_> {
    pub(super) fn quiesce(&mut self, node: &Node, mut window: Window) -> i32 {
        let (mut best, wanted) = if node.in_check() {
            (node.ply as i32 - MATE, Wanted::All)
        } else {
            (node.estimate(), Wanted::SoundCaptures)
        };
        let (standing, mut moves) = (best, Picker::new(Move::NONE, wanted));
        while best < window.beta && !self.is_stopped {
            window.alpha = window.alpha.max(best);
            let Some(mv) = moves.next(node, &self.memory.experience) else { break };
            if node.in_check() {
                // One quiet escape is enough to know that this is no mate.
                if !is_decisive(best) && !node.is_capture(mv) {
                    break;
                }
            } else {
                let hope = standing + worth(&node.board, mv.to()) + POSITIONAL_GAIN;
                if hope <= window.alpha && !node.board.gives_check(mv) {
                    best = best.max(hope);
                    continue;
                }
            }
            best = best.max(self.value_of(node, mv, 0, window));
        }
        best
    }
}
