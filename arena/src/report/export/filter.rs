use anyhow::Result;
use arena_games::{GameSpec, Outcome};

use crate::bad_input;
use crate::base::error::did_you_mean;
use crate::base::text::counted;
use crate::report::replay::{Played, Stage, StoredMatch, seats};
use crate::store::manifest::{EventPlan, Manifest};
use crate::store::record::StoredGame;

/// Which games to export.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filter {
    /// Only this event: its name, its game, or its number from 1
    #[arg(long)]
    event: Option<String>,
    /// Only this agent's games. Given several times, only the games in which all play
    #[arg(long = "agent", value_name = "NAME", allow_hyphen_values = true)]
    agents: Vec<String>,
    /// Only games with one of these results
    #[arg(long = "result", value_name = "RESULT", value_delimiter = ',', ignore_case = true)]
    results: Vec<GameResult>,
    /// The kinds of game to export
    #[arg(long = "stage", value_name = "STAGE", value_delimiter = ',', default_value = "rated")]
    stages: Vec<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GameResult {
    /// Won by the first --agent, or else by the agent that the match lists first
    #[value(aliases = ["won", "wins"])]
    Win,
    /// Lost by that agent. With more seats: another finished ahead of it
    #[value(aliases = ["lost", "losses"])]
    Loss,
    #[value(aliases = ["drawn", "draws", "1/2-1/2"])]
    Draw,
    /// Won by the first seat
    #[value(alias = "1-0")]
    First,
    /// Won by the second seat
    #[value(alias = "0-1")]
    Second,
    /// Forfeited by any agent
    #[value(alias = "forfeits")]
    Forfeit,
}

impl Filter {
    /// For any event.
    pub(in crate::report) fn new(
        agents: Vec<String>,
        results: Vec<GameResult>,
        stages: Vec<Stage>,
    ) -> Self {
        Self { event: None, agents, results, stages }
    }

    /// Whether a match is of the chosen stages and agents.
    pub(in crate::report) fn takes(&self, stored: &StoredMatch) -> bool {
        self.stages.contains(&stored.stage)
            && self.agents.iter().all(|name| stored.agents.contains(&name.as_str()))
    }

    /// The chosen matches. A name that is not in the tournament is an error.
    pub(super) fn matches<'a>(&self, manifest: &'a Manifest) -> Result<Vec<StoredMatch<'a>>> {
        let events = self.events(manifest)?;
        let mut matches: Vec<_> = events.into_iter().flat_map(StoredMatch::all).collect();
        let seats = matches.iter().map(|stored| stored.event.settings.seat_count()).max();
        if let Some(seats) = seats.filter(|&seats| self.agents.len() > seats) {
            let [seats, times] = ["seat", "time"].map(|noun| counted(seats as u64, noun));
            return Err(bad_input!("a game has {seats}, so give --agent at most {times}"));
        }
        for name in &self.agents {
            let names = matches.iter().flat_map(|stored| stored.agents.iter().copied());
            if !names.clone().any(|side| side == name) {
                let place = if self.event.is_some() { "that event" } else { "these results" };
                return Err(unknown("agent", name, place, names.collect()));
            }
        }
        matches.retain(|stored| self.takes(stored));
        Ok(matches)
    }

    fn events<'a>(&self, manifest: &'a Manifest) -> Result<Vec<&'a EventPlan>> {
        let Some(typed) = &self.event else { return Ok(manifest.events.iter().collect()) };
        let game = typed.parse::<GameSpec>().ok();
        let is_game = |spec: &GameSpec| match &game {
            _ if !spec.is_built_in() => {
                typed.eq_ignore_ascii_case(spec.name()) || *typed == spec.to_string()
            }
            Some(game) if typed.contains(':') => game == spec,
            game => game.as_ref().is_some_and(|game| game.name() == spec.name()),
        };
        let events = || manifest.events.iter();
        let number = typed.parse::<usize>().ok();
        let ways: [Vec<&EventPlan>; 3] = [
            events().filter(|event| event.settings.name == *typed).collect(),
            events().filter(|event| is_game(&event.settings.game)).collect(),
            number.and_then(|number| events().nth(number.checked_sub(1)?)).into_iter().collect(),
        ];
        ways.into_iter().find(|chosen| !chosen.is_empty()).ok_or_else(|| {
            let names = events().map(|event| event.settings.name.as_str());
            unknown("event", typed, "these results", names.collect())
        })
    }

    pub(in crate::report) fn passes(
        &self,
        stored: &StoredMatch,
        index: u64,
        game: &StoredGame,
    ) -> bool {
        if stored.event.settings.seat_count() != 2 && !self.results.is_empty() {
            // One that cannot be read passes, to be named as damaged.
            let played = game.to_record().map(|record| Played { of: stored, index, record });
            return played.ok().is_none_or(|played| self.passes_at_table(&played));
        }
        let reward = || {
            let is_about_b = self.agents.first().is_some_and(|name| name != stored.sides[0]);
            let seat = stored.plan.seat_of_a(index);
            game.outcome.reward(if is_about_b { seat.other() } else { seat })
        };
        self.results.is_empty()
            || self.results.iter().any(|result| match result {
                GameResult::Win => reward() > 0,
                GameResult::Loss => reward() < 0,
                GameResult::Draw => game.outcome == Outcome::Draw,
                GameResult::First => game.outcome == Outcome::First,
                GameResult::Second => game.outcome == Outcome::Second,
                GameResult::Forfeit => game.ending.is_forfeit(),
            })
    }

    fn passes_at_table(&self, game: &Played) -> bool {
        let (agents, record) = (game.agents(), &game.record);
        let subject = self.agents.first().map_or(game.of.sides[0], String::as_str);
        let reward = seats::reward(record, |seat| agents[seat] == subject);
        let is_won_by = |seat| agents.len() > 1 && seats::leaders(record) == [seat];
        self.results.iter().any(|result| match result {
            GameResult::Win => reward > 0,
            GameResult::Loss => reward < 0,
            GameResult::Draw if self.agents.is_empty() && agents.len() > 1 => {
                game.winner().is_none()
            }
            GameResult::Draw => reward == 0,
            GameResult::First => is_won_by(0),
            GameResult::Second => is_won_by(1),
            GameResult::Forfeit => record.seats.iter().any(|seat| seat.ending.is_forfeit()),
        })
    }
}

fn unknown(kind: &str, typed: &str, place: &str, mut names: Vec<&str>) -> anyhow::Error {
    names.sort_unstable();
    names.dedup();
    let guess = did_you_mean(typed, names.iter().copied());
    bad_input!(
        "no {kind} in {place} is named `{typed}`.{guess} The {kind}s are {}",
        names.join(", ")
    )
}
