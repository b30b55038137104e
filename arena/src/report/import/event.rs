//! A pool of games as an event, judged like one that was played here.

use std::collections::HashMap;

use anyhow::Result;
use arena_games::GameSpec;

use super::Question;
use super::pairs::{self, Numbering, Openings};
use super::pool::{Game, Pool};
use crate::base::text::{as_name, clipped, counted, grouped};
use crate::config::settings::{AgentSettings, EventSettings, Params, Program, Schedule, Stop};
use crate::judge::{EventReport, MatchLog, Note, NoteKind, Stopper};
use crate::store::manifest::{AgentPlan, EventPlan, MatchPlan, Pairing};
use crate::store::record::{self, GameRecord};

/// A shorter game may come twice by chance.
const TELLING_PLIES: u16 = 20;

/// What the records left open.
#[derive(Default)]
struct Assumed {
    pairs: u64,
    singles: u64,
    unpaired: u64,
    uneven_seats: u64,
    ignored_repeats: u64,
    copies: u64,
    alike: Option<String>,
}

/// `files` are the names of those that the games came from.
pub fn judge(
    kind: &str,
    pool: Pool,
    question: Question,
    files: &[String],
) -> Result<(EventPlan, EventReport)> {
    let Pool { names, matches, lacks_seats, .. } = pool;
    let kind = clipped(&as_name(if kind.is_empty() { "games" } else { kind }), 100);
    let game = kind.parse().unwrap_or_else(|_| GameSpec::outside(&kind, Params::new()));
    let usual = EventSettings::new(game);
    let settings = EventSettings {
        name: kind,
        games_per_match: None,
        alpha: question.alpha.unwrap_or(usual.alpha),
        stop: question.sprt.map_or(Stop::Fixed, Stop::Sprt),
        ..usual
    };
    let mut event = EventPlan {
        settings,
        agents: Vec::new(),
        skipped: Vec::new(),
        baseline: names.iter().position(|name| Some(name.as_str()) == question.baseline),
        book_size: None,
        unlisted_matches: 0,
        league: None,
        matches: Vec::new(),
    };
    let mut assumed = Assumed { alike: alike(&names), ..Assumed::default() };
    let mut openings = Openings::new();
    let (mut logs, mut pairings, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
    for (place, ([lower, higher], games)) in matches.into_iter().enumerate() {
        let is_against = |player| event.baseline == Some(player);
        let a_is_lower = (is_against(lower) || is_against(higher)).then(|| is_against(higher));
        let numbering = pairs::number(&games, a_is_lower, place, &mut openings);
        assumed.add(&games, &numbering);
        // Each match has a layout of its own.
        (event.settings.paired, event.book_size) = (numbering.pairs > 0, numbering.book_size);
        let plan = MatchPlan { key: String::new(), games: None, a_leads: true, alternates: true };
        let mut log = MatchLog::new(&event, &plan, Stopper::endless());
        read(&mut log, &games, &numbering, files)?;
        question.sprt.into_iter().for_each(|test| log.weigh(test));
        log.close(!lacks_seats);
        let (a, b) = if numbering.a_is_lower { (lower, higher) } else { (higher, lower) };
        pairings.push(Pairing { a, b, table: Vec::new(), plan, extended_from: None });
        logs.push(log);
        sizes.push(games.len());
    }
    // Only where all met all equally often does the score rank them.
    let is_even = 2 * pairings.len() == names.len() * (names.len() - 1)
        && sizes.iter().all(|&size| size == sizes[0]);
    event.settings.schedule = if is_even { Schedule::RoundRobin } else { Schedule::Gauntlet };
    (event.settings.paired, event.book_size) = (2 * assumed.pairs > assumed.unpaired, None);
    (event.agents, event.matches) = (names.into_iter().map(agent).collect(), pairings);

    let mut report = EventReport::default().with_matches(&event, &logs);
    report.gauntlet = !is_even && event.matches.iter().all(|it| it.a == event.matches[0].a);
    if lacks_seats {
        report.first_seat = None;
        report.notes.retain(|note| note.kind != NoteKind::FirstSeat);
    }
    // The judge's remedies are keys of a tournament file, and a record may lack its moves.
    for played in &mut report.matches {
        played.notes.iter_mut().for_each(|note| note.remedy = None);
        played.lengths.retain(|length| length.moves > 0);
    }
    report.notes.iter_mut().for_each(|note| note.remedy = None);
    let note = |text| Note { kind: NoteKind::Assumed, text, remedy: None };
    report
        .notes
        .splice(0..0, assumed.in_words(lacks_seats, question.sprt.is_some()).into_iter().map(note));
    Ok((event, report))
}

/// The first two names that differ only in case, spaces or a final point.
fn alike(names: &[String]) -> Option<String> {
    let mut seen = HashMap::new();
    names.iter().find_map(|name| {
        let plain = name.trim_end_matches('.').to_lowercase().replace(' ', "");
        seen.insert(plain, name).map(|earlier| format!("`{earlier}` and `{name}`"))
    })
}

fn agent(name: String) -> AgentPlan {
    let settings = AgentSettings::new(Program::Plugin(name.clone()));
    AgentPlan {
        name,
        settings,
        plugin: None,
        hash: String::new(),
        series: Vec::new(),
        training: None,
    }
}

/// The judge reads stored games, and asks of their moves only how many they are and which are alike.
fn read(log: &mut MatchLog, games: &[Game], numbering: &Numbering, files: &[String]) -> Result<()> {
    let mut bytes = Vec::new();
    for &(number, index) in &numbering.games {
        let game = &games[index as usize];
        let mut stored = GameRecord {
            position: game.print.to_string(),
            moves: vec![0; game.plies.into()],
            // No move was timed.
            opening_plies: game.plies.into(),
            outcome: game.outcome,
            ending: game.ending,
            ..GameRecord::default()
        };
        if game.ending.is_forfeit() {
            stored.details.reason = format!("{}, line {}", files[game.file as usize], game.line);
        }
        bytes.clear();
        record::encode(&stored, &mut bytes);
        log.record(number, &record::decode(&mut &bytes[..])?)?;
    }
    Ok(())
}

impl Assumed {
    fn add(&mut self, games: &[Game], numbering: &Numbering) {
        let count = games.len() as u64;
        self.pairs += numbering.pairs;
        self.ignored_repeats += u64::from(numbering.ignores_repeats);
        if numbering.pairs > 0 {
            self.singles += count - 2 * numbering.pairs;
        } else {
            self.unpaired += count;
            let led = games.iter().filter(|game| game.lower_leads).count() as u64;
            self.uneven_seats += u64::from(led.abs_diff(count - led) > 1.max(count / 10));
        }
        if numbering.book_size.is_none() {
            let long = games.iter().filter(|game| game.plies >= TELLING_PLIES);
            let mut prints: Vec<_> =
                long.map(|game| game.print ^ u64::from(game.lower_leads)).collect();
            prints.sort_unstable();
            self.copies += prints.windows(2).filter(|two| two[0] == two[1]).count() as u64;
        }
    }

    fn in_words(&self, lacks_seats: bool, is_sprt: bool) -> Vec<String> {
        let (games, matches) = (|count| counted(count, "game"), |count| counted(count, "match"));
        let sentences = [
            (
                true,
                "Assumed: the recorded results are right, and one name is one player.".to_owned(),
            ),
            (
                self.alike.is_some(),
                format!(
                    "Assumed: names as alike as {} are two players.",
                    self.alike.as_deref().unwrap_or_default()
                ),
            ),
            (
                !is_sprt,
                "Assumed: the number of games did not depend on the results. After an early stop, \
                 ranges and verdicts are too sure. For an SPRT's games, add --sprt."
                    .to_owned(),
            ),
            (
                self.pairs > 0,
                format!(
                    "Found {} with the seats swapped, by their rounds and openings.",
                    counted(self.pairs, "pair")
                ),
            ),
            (
                self.singles > 0,
                format!(
                    "Games without a partner count in W-D-L and the score, but not in the Elo or the \
                 verdict. Here that is {}.",
                    games(self.singles)
                ),
            ),
            (
                self.unpaired > 0,
                format!(
                    "The records show no pairs for {}, so each is assumed to be independent.",
                    games(self.unpaired)
                ),
            ),
            (
                lacks_seats,
                "The records do not say who moved first. The seats are assumed to have \
                           been shared fairly."
                    .to_owned(),
            ),
            (
                !lacks_seats && self.uneven_seats > 0,
                format!(
                    "In {}, one player had the first seat more often. Its advantage is not taken out.",
                    matches(self.uneven_seats)
                ),
            ),
            (
                self.ignored_repeats > 0,
                format!(
                    "In {}, a few openings came many times. Each pair is assumed to be independent.",
                    matches(self.ignored_repeats)
                ),
            ),
            (
                self.copies > 0,
                format!(
                    "Games that repeat another move for move are counted as new: {} of them.",
                    grouped(self.copies)
                ),
            ),
        ];
        sentences.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
    }
}
