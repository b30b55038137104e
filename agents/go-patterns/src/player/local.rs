//! What life-and-death reading and the patterns say of the moves at the root.

use std::fmt::Write;

use arena_games::go::Move;

use super::tree::Supposed;
use crate::patterns::{Id, Library, Offset, Verdict};
use crate::position::{Area, Position, area_of, colour_name, names};
use crate::solver::{self, Advice, Finding, Goal, Pruning, Solution, Task};

/// Supposed wins for a move that was proved to settle a group, for each point at stake.
const WINS_A_POINT: f32 = 2.0;
const MAX_WINS: f32 = 60.0;
const PATTERN_GAMES: f32 = 20.0;

/// A pattern that fits the board.
#[derive(Clone, Copy, Debug)]
struct Firing {
    id: Id,
    verdict: Verdict,
    point: usize,
}

#[derive(Default)]
pub struct Local {
    /// The groups whose life hangs on the next move.
    unsettled: Vec<Finding>,
    firings: Vec<Firing>,
    /// The moves that a bad pattern fits and reading confirms. The search leaves them out.
    pub pruned: Vec<Move>,
}

impl Local {
    pub fn read(position: &Position, last: Option<Move>, library: &Library, nodes: u64) -> Self {
        let advice = Advice { patterns: Some((library, Pruning::Last)), ..Advice::default() };
        let Solution { findings, unsolved, .. } = solver::solve_groups(position, nodes, advice);
        let unsettled: Vec<Finding> =
            findings.into_iter().filter(|finding| !finding.is_settled()).collect();
        let tasks = unsettled.iter().map(|finding| &finding.task).chain(&unsolved);
        let contested = tasks.fold(Area::NONE, |all, task| all | eye_space(position, task));

        let mut local = Self { unsettled, ..Self::default() };
        let good = local.union(|finding| finding.answers.good);
        for origin in (position.board.empty() | area_of(last)).iter() {
            let spot = position.spot(origin);
            for hit in library.hits(&spot) {
                let (id, verdict) = (hit.pattern.id, hit.pattern.verdict());
                let Some(point) = Offset::index::<6>(spot.origin + hit.key) else { continue };
                // A learned bad pattern says nothing of a move outside a life-and-death problem.
                let applies = match (verdict, hit.pattern.source) {
                    (Verdict::Bad, Some(_)) => (contested - good).contains(point),
                    _ => true,
                };
                if applies
                    && !local
                        .firings
                        .iter()
                        .any(|known| (known.point, known.verdict) == (point, verdict))
                {
                    local.firings.push(Firing { id, verdict, point });
                }
            }
        }
        let refuted = local.union(|finding| finding.answers.bad)
            - good
            - position.board.capturing(position.mover);
        let confirmed = local
            .firings
            .iter()
            .filter(|firing| firing.verdict == Verdict::Bad && refuted.contains(firing.point));
        local.pruned = confirmed.map(|firing| Move::from_index::<6>(firing.point)).collect();
        local
    }

    fn union(&self, points: impl Fn(&Finding) -> Area) -> Area {
        self.unsettled.iter().fold(Area::NONE, |all, finding| all | points(finding))
    }

    pub fn supposed(&self, mv: Move) -> Supposed {
        let point = area_of([mv]);
        let won = self.unsettled.iter().filter(|finding| finding.answers.good.meets(point));
        let stake: usize = won.map(|finding| finding.task.stake).sum();
        let fired = |verdict| {
            let fits = self
                .firings
                .iter()
                .any(|firing| firing.verdict == verdict && point.contains(firing.point));
            f32::from(fits) * PATTERN_GAMES
        };
        Supposed {
            wins: (stake as f32 * WINS_A_POINT).min(MAX_WINS) + fired(Verdict::Good),
            losses: fired(Verdict::Bad),
        }
    }

    pub fn explain(&self, text: &mut String) -> std::fmt::Result {
        for Finding { task, fate, answers, .. } in &self.unsettled {
            let (owner, at) = (colour_name(task.defender), &names(task.target)[0]);
            let moves = names(answers.good).join(" or ");
            write!(
                text,
                "\nReading: after {moves}, {owner}'s group at {at} is {}.",
                fate.phrase()
            )?;
        }
        for &Firing { id, verdict, point } in &self.firings {
            let mv = Move::from_index::<6>(point);
            let effect = match verdict {
                Verdict::Good => "favours",
                Verdict::Bad if self.pruned.contains(&mv) => "prunes",
                Verdict::Bad => "warns against",
            };
            write!(text, "\nPattern {id} ({}) {effect} {mv}.", verdict.name())?;
        }
        if self.firings.is_empty() {
            text.push_str("\nNo pattern fired.");
        }
        Ok(())
    }
}

/// The empty points of a group's region that the surrounding stones do not touch.
fn eye_space(position: &Position, task: &Task) -> Area {
    let Goal::Life { rim } = task.goal else { return Area::NONE };
    let outside = rim | (position.stones() - task.region);
    (task.region & position.board.empty()) - outside - outside.neighbours()
}
