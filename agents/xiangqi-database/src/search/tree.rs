//! Alpha-beta search of one node, as a principal variation search with pruning and reductions.

use arena_sdk::games::xiangqi::{Kind, Move};
use arrayvec::ArrayVec;

use super::exchange::gains;
use super::node::Node;
use super::order::{Picker, Wanted};
use super::table::{Bound, Entry};
use super::{Search, Window};
use crate::value::{INFINITE, MATE, MAX_PLY, PERPETUAL, delayed, is_decisive};

/// What is known of a node while its moves are searched.
#[derive(Clone, Copy)]
struct Prospect {
    depth: i32,
    /// The evaluation. `None` in check.
    estimate: Option<i32>,
    /// Whether that is better than at this side's last turn.
    is_improving: bool,
    is_principal: bool,
}

impl Prospect {
    /// Whether a move that gives no check is too late, too slow or too costly to reach `alpha`.
    /// Once one quiet move is too late or too slow, so are the rest of `moves`.
    fn prunes(self, node: &Node, mv: Move, seen: usize, alpha: i32, moves: &mut Picker) -> bool {
        let (Some(estimate), depth @ ..=7) = (self.estimate, self.depth) else { return false };
        let patience = (4 + depth * depth) * if self.is_improving { 2 } else { 1 };
        let is_dull_hopeless = seen as i32 > patience || estimate + 80 + 80 * depth <= alpha;
        if is_dull_hopeless {
            moves.skip_dull_moves(node);
        }
        if node.is_capture(mv) {
            !gains(&node.board, mv, -120 * depth)
        } else {
            is_dull_hopeless || !gains(&node.board, mv, -30 * depth * depth)
        }
    }
}

impl Search<'_> {
    /// The value of `mv` for the side that makes it, searched `depth` plies beyond it.
    /// It means nothing if the search has stopped.
    pub(super) fn value_of(&mut self, node: &Node, mv: Move, depth: i32, window: Window) -> i32 {
        if self.is_stopped {
            return 0;
        }
        self.count_node();
        self.path.push(node, mv);
        let value = -self.enter(&node.child(mv), depth, window.for_opponent());
        self.path.pop();
        value
    }

    fn enter(&mut self, node: &Node, depth: i32, mut window: Window) -> i32 {
        if let Some(value) = self.path.ruling(node).or_else(|| self.recall(node, depth)) {
            return value;
        }
        if node.ply + 1 >= MAX_PLY {
            return node.estimate();
        }
        // Nothing here can beat a mate that is known to come sooner.
        window.alpha = window.alpha.max(node.ply as i32 - MATE);
        window.beta = window.beta.min(MATE - node.ply as i32 - 1);
        if window.alpha >= window.beta {
            window.alpha
        } else if depth <= 0 {
            self.quiesce(node, window)
        } else {
            self.search(node, depth, window).0
        }
    }

    /// The database's value, unless this search is about to look deeper than that one did.
    fn recall(&mut self, node: &Node, depth: i32) -> Option<i32> {
        let lesson = self.lessons.get(&node.board.key()).filter(|known| known.depth >= depth)?;
        self.database_hits += 1;
        Some(delayed(lesson.value, node.ply as i32))
    }

    /// The node's value, with its best move if one beat the window's lower end.
    pub(super) fn search(&mut self, node: &Node, depth: i32, window: Window) -> (i32, Move) {
        let (key, ply) = (node.board.key(), node.ply as i32);
        let known = self.memory.table.get(key);
        let is_principal = window.beta - window.alpha > 1;
        if let Some(Entry { value, bound, mv, .. }) = known.filter(|entry| entry.depth >= depth) {
            let value = delayed(value, ply);
            if !is_principal && (bound == Bound::Exact || bound == window.bound_of(value)) {
                return (value, mv);
            }
        }
        let hint = self.first_try(node).or(known.map(|entry| entry.mv)).unwrap_or(Move::NONE);
        // A node that no earlier search had a move for is unlikely to matter.
        let depth = depth - i32::from(hint == Move::NONE && depth >= 4);
        let prospect = self.assess(node, depth, is_principal);
        if let Some(value) = self.early_cutoff(node, prospect, window.beta) {
            return (value, Move::NONE);
        }
        let (value, mv) = self.try_moves(node, prospect, hint, window);
        // A ruling on a repetition holds only for the way by which the node was reached.
        if !self.is_stopped && value.abs() != PERPETUAL {
            let (value, bound) = (delayed(value, -ply), window.bound_of(value));
            self.memory.table.put(key, Entry { mv, value, depth, bound });
        }
        (value, mv)
    }

    /// At the root, the best move so far. After it, a reply that leads to a stored position:
    /// the first move is never pruned, so the database is sure to be heard.
    fn first_try(&self, node: &Node) -> Option<Move> {
        match node.ply {
            0 => Some(self.best_move),
            1 => self
                .lessons_ahead
                .iter()
                .find(|ahead| ahead.0 == node.last_move)
                .map(|ahead| ahead.1),
            _ => None,
        }
    }

    fn assess(&mut self, node: &Node, depth: i32, is_principal: bool) -> Prospect {
        let estimate = (!node.in_check()).then(|| node.estimate());
        self.estimates[node.ply] = estimate;
        let earlier = node.ply.checked_sub(2).and_then(|ply| self.estimates[ply]);
        Prospect { depth, estimate, is_improving: estimate > earlier, is_principal }
    }

    /// A value of at least `beta`, if the position is so good that no move needs to be tried.
    fn early_cutoff(&mut self, node: &Node, prospect: Prospect, beta: i32) -> Option<i32> {
        let Prospect { depth, is_improving, is_principal, .. } = prospect;
        let lead = prospect.estimate? - beta;
        if is_principal || is_decisive(beta) || lead < 0 {
            return None;
        }
        if depth <= 6 && lead >= 80 * depth - 40 * i32::from(is_improving) {
            return Some(beta + lead / 2);
        }
        // With only slow pieces left, having to move can lose.
        let strong = [Kind::Chariot, Kind::Horse, Kind::Cannon];
        let has = |kind| !node.board.pieces(node.board.to_move(), kind).is_empty();
        if depth < 2 || node.last_move == Move::NONE || !strong.into_iter().any(has) {
            return None;
        }
        let reduced = depth - 4 - depth / 4 - (lead / 200).min(2);
        let after_pass = self.value_of(node, Move::NONE, reduced, Window::just_above(beta - 1));
        (after_pass >= beta).then_some(if is_decisive(after_pass) { beta } else { after_pass })
    }

    fn try_moves(
        &mut self,
        node: &Node,
        prospect: Prospect,
        hint: Move,
        mut window: Window,
    ) -> (i32, Move) {
        let (mut best, mut best_move) = (-INFINITE, Move::NONE);
        let (mut moves, mut seen) = (Picker::new(hint, Wanted::All), 0);
        let mut failed = ArrayVec::<Move, 32>::new();
        while let Some(mv) = moves.next(node, &self.memory.experience) {
            seen += 1;
            let checks = node.board.gives_check(mv);
            let may_prune = node.ply > 0 && best > -PERPETUAL && !is_decisive(window.alpha);
            if may_prune && !checks && prospect.prunes(node, mv, seen, window.alpha, &mut moves) {
                continue;
            }
            let value = self.try_move(node, mv, (seen, checks), prospect, window);
            if self.is_stopped {
                break;
            }
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, mv);
            }
            let is_quiet = !node.is_capture(mv);
            if value >= window.beta {
                if is_quiet {
                    self.memory.experience.reward(node, prospect.depth, mv, &failed);
                }
                break;
            }
            if is_quiet && !failed.is_full() {
                failed.push(mv);
            }
        }
        (if seen == 0 { node.ply as i32 - MATE } else { best }, best_move)
    }

    /// Every move but the first must show at a lower cost that it deserves a full search.
    fn try_move(
        &mut self,
        node: &Node,
        mv: Move,
        (seen, checks): (usize, bool),
        prospect: Prospect,
        window: Window,
    ) -> i32 {
        let extends = checks
            && node.ply < 2 * self.depth as usize
            && (node.ply < 4 || gains(&node.board, mv, 0));
        let depth = prospect.depth - 1 + i32::from(extends);
        if seen > 1 {
            let probe = Window::just_above(window.alpha);
            let is_dull = !checks && !node.in_check() && !node.is_capture(mv);
            let reduction = if is_dull { self.reduction(node, mv, seen, prospect) } else { 0 };
            let mut value = self.value_of(node, mv, depth - reduction, probe);
            if value > window.alpha && reduction > 0 {
                value = self.value_of(node, mv, depth, probe);
            }
            if value <= window.alpha || !prospect.is_principal {
                return value;
            }
        }
        self.value_of(node, mv, depth, window)
    }

    fn reduction(&self, node: &Node, mv: Move, seen: usize, prospect: Prospect) -> i32 {
        // Four times the binary logarithm, roughly. Integers are alike on every machine.
        let log = |number: u32| number.pow(4).ilog2() as i32;
        let sixty_fourths = 40 + log(prospect.depth as u32) * log(seen as u32) * 7 / 8
            - self.memory.experience.record(node, mv) / 96
            - 64 * i32::from(prospect.is_principal)
            + 32 * i32::from(!prospect.is_improving);
        (sixty_fourths / 64).min(prospect.depth - 2).max(0)
    }
}
