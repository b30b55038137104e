//! What happened around an agent's games: time off the clock, games that were played again,
//! engines' warnings, and scripts' retries and usage.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Note, NoteKind};
use crate::base::text::{counted, printable};
use crate::config::settings::{TimeControl, TimeLimit, Usage};
use crate::store::record::Incidents;

/// Time off the clock gets a note if one game has as much as a move may take, within these bounds,
/// and if it adds a tenth to the agent's time on the clock.
const NOTABLE: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(1)];

/// One agent's sums.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct IncidentLog {
    pub(super) off_clock: Duration,
    longest_off_clock: Duration,
    replayed_games: u64,
    late_moves: u64,
    /// The number of games that each was given in.
    cautions: BTreeMap<String, u64>,
    pub(super) retries: u64,
    games_with_retries: u64,
    pub(super) usage: Usage,
}

impl IncidentLog {
    pub(super) fn of_seat(incidents: &Incidents, seat: usize) -> Self {
        let own = |list: &[u64]| list.get(seat).copied().unwrap_or(0);
        let off_clock = Duration::from_micros(own(&incidents.off_clock));
        Self {
            off_clock,
            longest_off_clock: off_clock,
            replayed_games: (own(&incidents.replays) > 0).into(),
            late_moves: own(&incidents.late_moves),
            cautions: (incidents.cautions.iter())
                .filter(|(of, _)| *of == seat)
                .map(|(_, text)| (text.clone(), 1))
                .collect(),
            retries: own(&incidents.retries),
            games_with_retries: (own(&incidents.retries) > 0).into(),
            usage: incidents.usage_of(seat).cloned().unwrap_or_default(),
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.off_clock = self.off_clock.saturating_add(other.off_clock);
        self.longest_off_clock = self.longest_off_clock.max(other.longest_off_clock);
        self.replayed_games += other.replayed_games;
        self.late_moves += other.late_moves;
        self.retries += other.retries;
        self.games_with_retries += other.games_with_retries;
        self.usage.add(&other.usage);
        for (text, games) in &other.cautions {
            *self.cautions.entry(text.clone()).or_default() += games;
        }
    }

    pub(super) fn caution_notes(&self, agent: &str) -> impl Iterator<Item = Note> {
        self.cautions.iter().map(move |(text, &games)| {
            let text = format!("{agent}, in {}: {}.", counted(games, "game"), printable(text));
            Note::new(NoteKind::Engine, text, None)
        })
    }

    pub(super) fn remote_notes(&self, agent: &str) -> impl Iterator<Item = Note> {
        let moves = counted(self.retries, "illegal move");
        let games = counted(self.games_with_retries, "game");
        let retries = format!("{agent} was asked again after {moves}, in {games}.");
        let usage = format!("{agent}'s usage in these games: {}.", self.usage);
        let notes = [
            (self.retries > 0).then(|| Note::new(NoteKind::Retries, retries, None)),
            (!self.usage.is_empty()).then(|| Note::new(NoteKind::Usage, usage, None)),
        ];
        notes.into_iter().flatten()
    }

    pub(super) fn off_clock_note(
        &self,
        agent: &str,
        on_clock: Duration,
        clock: TimeControl,
    ) -> Option<Note> {
        let [least, most] = NOTABLE;
        let notable =
            if let TimeLimit::Move(limit) = clock.limit { limit.clamp(least, most) } else { most };
        (self.longest_off_clock >= notable && self.off_clock >= on_clock / 10).then(|| {
            let [off, on] = [self.off_clock, on_clock].map(|time| time.as_secs_f64());
            let text = format!(
                "{agent} used {off:.1} s off the clock, beside {on:.1} s on it: at the start and end of \
                 games, or to explain its moves. It may have been thinking."
            );
            Note::new(NoteKind::OffClock, text, Some("Lower `time.startup` to bound each such step."))
        })
    }

    pub(super) fn replay_note(&self, agent: &str) -> Option<Note> {
        let (games, verb) = (
            counted(self.replayed_games, "game"),
            if self.replayed_games == 1 { "was" } else { "were" },
        );
        let mut text = format!(
            "{games} {verb} played again, as {agent} was killed or starved of processor time."
        );
        if self.late_moves > 0 {
            text += &format!(
                " The machine stayed busy, so {} stood.",
                counted(self.late_moves, "late move")
            );
        }
        let remedy = "If nothing else used the machine, see whether the agent does this to itself.";
        (self.replayed_games + self.late_moves > 0)
            .then(|| Note::new(NoteKind::PlayedAgain, text, Some(remedy)))
    }
}
