//! The lasting notes on games that `--replay-forfeits` took out.

use std::collections::HashSet;

use anyhow::Result;

use super::{EventReport, Note, NoteKind};
use crate::base::text::counted;
use crate::store::manifest::{EventPlan, MatchPlan};
use crate::store::{Store, spans};

#[derive(Clone, Copy, Default)]
struct Counts {
    forfeits: u64,
    others: u64,
    /// Taken out, and not stored since.
    missing: u64,
}

/// `replayed` holds the keys that games were taken out of.
pub(super) fn add_notes(
    store: &Store,
    replayed: &HashSet<String>,
    event: &EventPlan,
    report: &mut EventReport,
) -> Result<()> {
    let count = |plan: &MatchPlan| match replayed.contains(&plan.key) {
        true => Counts::of(store, plan),
        false => Ok(Counts::default()),
    };
    let (mut rated, mut notes) = (Counts::default(), Vec::new());
    for (pairing, played) in event.matches.iter().zip(&mut report.matches) {
        let counts = count(&pairing.plan)?;
        played.notes.extend(counts.note(""));
        rated = rated.plus(counts);
    }
    notes.extend(rated.note(""));
    for agent in &event.agents {
        let Some(training) = &agent.training else { continue };
        let mut counts = count(&training.plan)?;
        for checkpoint in &training.checkpoints {
            counts = counts.plus(count(&checkpoint.plan)?);
        }
        notes.extend(counts.note(&format!("The training and checkpoints of {}: ", agent.name)));
    }
    report.notes.extend(notes);
    report.notes.sort_by_key(|note| note.kind);
    Ok(())
}

impl Counts {
    fn of(store: &Store, plan: &MatchPlan) -> Result<Self> {
        let (replays, wanted) = (store.replays(&plan.key)?, 0..plan.games.unwrap_or(u64::MAX));
        let taken = |only_forfeits: bool| {
            let chosen = replays.iter().filter(|replay| replay.forfeited || !only_forfeits);
            spans::within(&spans::union(chosen.map(|replay| replay.games.clone())), &wanted)
        };
        let gaps = store.gaps(&plan.key, wanted.clone())?;
        let [all, forfeits] =
            [false, true].map(|only| spans::count(&spans::without(&taken(only), &gaps)));
        Ok(Self { forfeits, others: all - forfeits, missing: spans::count(&taken(false)) - all })
    }

    fn plus(self, other: Self) -> Self {
        Self {
            forfeits: self.forfeits + other.forfeits,
            others: self.others + other.others,
            missing: self.missing + other.missing,
        }
    }

    fn note(self, place: &str) -> Option<Note> {
        let parts = [
            (self.forfeits, "forfeited game", "played again with `--replay-forfeits`."),
            (self.others, "game", "played again because a forfeit touched a learner's state."),
            (self.missing, "game", "taken out by `--replay-forfeits`, and not played since."),
        ];
        let sentence = |(games, noun, what)| {
            format!("{} {} {what}", counted(games, noun), if games == 1 { "was" } else { "were" })
        };
        let sentences: Vec<_> = parts.into_iter().filter(|part| part.0 > 0).map(sentence).collect();
        let text = format!("{place}{}", sentences.join(" "));
        (!sentences.is_empty()).then(|| Note::new(NoteKind::ReplayedForfeits, text, None))
    }
}
