//! What an agent told of a move.

use crate::base::text::{counted, grouped, printable_lines};
use crate::play::player::Evaluation;
use crate::store::record::GameRecord;

#[derive(Clone, Default)]
pub struct MoveNotes {
    pub evaluation: Option<Evaluation>,
    /// An engine's microseconds and nodes.
    pub search: Option<(u64, Option<u64>)>,
    pub explanation: Option<String>,
}

impl MoveNotes {
    /// One for each move.
    pub fn of(record: &GameRecord) -> Vec<Self> {
        let (mut notes, details) = (vec![Self::default(); record.moves.len()], &record.details);
        let mut set = |ply: usize, change: &dyn Fn(&mut Self)| notes.get_mut(ply).map(change);
        for &(ply, score, depth) in &details.evaluations {
            set(ply, &|it| it.evaluation = Some(Evaluation { score, depth }));
        }
        for &(ply, micros, nodes) in &details.searches {
            set(ply, &|it| it.search = Some((micros, nodes)));
        }
        for (ply, text) in &details.explanations {
            set(*ply, &|it| it.explanation = Some(printable_lines(text)));
        }
        notes
    }

    pub fn plies_to_mate(&self) -> Option<u32> {
        let plies = Evaluation::MATE.abs_diff(self.evaluation?.score.saturating_abs());
        (plies < 1000).then_some(plies)
    }

    /// What is left of an engine's explanation, which starts by repeating its evaluation.
    pub fn main_line(&self) -> Option<&str> {
        let Evaluation { score, depth } = self.evaluation?;
        let rest =
            self.explanation.as_ref()?.strip_prefix(&format!("score {score} at depth {depth}"))?;
        (rest.is_empty() || rest.starts_with(", main line")).then_some(rest)
    }

    /// All of it, for people.
    pub fn in_words(&self) -> String {
        let evaluation = self.evaluation.map(|Evaluation { score, depth }| {
            let line = self.main_line().unwrap_or_default();
            let Some(plies) = self.plies_to_mate() else {
                return format!("Score {score} at depth {depth}{line}");
            };
            let result = if score > 0 { "a win" } else { "a loss" };
            format!("Sees {result} in {}, at depth {depth}{line}", counted(plies.into(), "move"))
        });
        let search = self.search.map(|(micros, nodes)| {
            let nodes =
                nodes.map_or_else(String::new, |nodes| format!(", nodes: {}", grouped(nodes)));
            format!("Time: {:.3} s{nodes}", micros as f64 / 1e6)
        });
        let explanation = self.explanation.clone().filter(|_| self.main_line().is_none());
        [explanation, evaluation, search].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
