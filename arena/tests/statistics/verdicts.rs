//! Single cases, each with its one right outcome.

use arena::plan::EventPlan;
use arena::results::{
    EventReport, MatchReport, NoteKind, TrialUnit, Verdict, warnings_before_play,
};
use arena::settings::{Schedule, Sprt, SprtModel, Stop};
use arena_games::Rng;

use crate::simulator::{Game, field, judge, limited, play, round_robin};

/// Judges matches whose results go round a pattern. Lower case is a forfeit.
pub fn patterned(event: &EventPlan, games: u64, patterns: &[&str]) -> EventReport {
    let (mut rng, mut index) = (Rng::new(0), 0);
    let games = play(event, games, |_, number| {
        index += usize::from(number == 0);
        let pattern = patterns[(index - 1) % patterns.len()].as_bytes();
        let letter = char::from(pattern[number as usize % pattern.len()]);
        let game = Game::fresh("LDW".find(letter.to_ascii_uppercase()).unwrap() as u8, &mut rng);
        if letter.is_lowercase() { game.by_forfeit() } else { game }
    });
    judge(event, &games)
}

fn duel(stop: Stop, games: u64, pattern: &str) -> MatchReport {
    patterned(&limited(&field(2), stop, games), games, &[pattern]).matches.remove(0)
}

const SPRT: Stop = Stop::Sprt(Sprt {
    elo0: 0.0,
    elo1: 50.0,
    alpha: 0.05,
    beta: 0.05,
    model: SprtModel::Normalized,
});

#[test]
fn the_trial_is_the_pair() {
    let played = duel(Stop::Fixed, 20, "WWWLWWDL");
    assert_eq!((played.pairs, played.trials.won, played.trials.lost), ([0, 2, 3, 0, 5], 5, 2));
    assert_eq!((played.first_seat_wins, played.second_seat_wins), (13, 5));
    assert!((played.p - 58.0 / 128.0).abs() < 1e-12);
}

#[test]
fn twenty_to_nil_and_one_all_have_intervals_with_width() {
    for (games, pattern, verdict) in
        [(20, "W", Verdict::A), (2, "WL", Verdict::Undecided), (200, "D", Verdict::Undecided)]
    {
        let played = duel(Stop::Fixed, games, pattern);
        assert!(
            played.verdict == verdict && played.score_high - played.score_low > 0.01,
            "{played:?}"
        );
    }
}

#[test]
fn winning_more_pairs_is_not_enough() {
    let played = duel(Stop::Fixed, 600, "WDWDLL");
    assert!(played.p_adjusted < 1e-6 && played.verdict == Verdict::Undecided);
}

#[test]
fn an_undecided_match_says_how_many_games_would_settle_it() {
    let games = duel(Stop::Fixed, 100, "WWWWWWLLLL").games_to_settle.unwrap();
    assert_eq!(duel(Stop::Fixed, games, "WWWWWWLLLL").verdict, Verdict::A);
    assert!((300..600).contains(&games) && duel(Stop::Fixed, 100, "WL").games_to_settle.is_none());
}

#[test]
fn forfeits_do_not_hide_that_the_games_are_all_alike() {
    let event = field(2);
    let games = play(&event, 200, |_, number| match number % 7 {
        0 => Game::scripted(0, number + 2).by_forfeit(),
        _ => Game::scripted(2, number % 2),
    });
    let report = judge(&event, &games);
    assert_eq!(report.matches[0].verdict, Verdict::Withheld);
    assert!(report.standings[1].elo_low.unwrap() < -311.0 - 300.0, "{:?}", report.standings[1]);
}

#[test]
fn a_wrapped_book_counts_each_opening_once() {
    let event = EventPlan { book_size: Some(5), ..field(2) };
    let played = &patterned(&event, 200, &["W"]).matches[0];
    assert_eq!((played.trials.unit, played.trials.won), (TrialUnit::Opening, 5));
    assert_eq!((played.verdict, played.pairs[4]), (Verdict::Undecided, 100));
    assert!(warnings_before_play(&event)[0].contains("a book of 5 openings can never"));
}

#[test]
fn an_sprt_on_replayed_games_is_not_trusted() {
    let event = EventPlan { book_size: Some(3), ..limited(&field(2), SPRT, 1000) };
    let report = judge(&event, &play(&event, 1000, |_, number| Game::scripted(2, number % 6)));
    assert_eq!(report.matches[0].notes[0].kind, NoteKind::RepeatedGames);
}

#[test]
fn unplayed_games_count_in_the_standings_but_not_as_trials() {
    let report = patterned(&field(2), 200, &["l"]);
    let (played, last) = (&report.matches[0], &report.standings[1]);
    assert_eq!(
        (played.tally.games, played.trials.lost, played.verdict),
        (10, 5, Verdict::Undecided)
    );
    assert_eq!((last.agent.as_str(), last.tally.losses, last.forfeits), ("random", 200, 200));
    assert_eq!((report.standings[0].tally.wins, report.standings[0].forfeits), (200, 0));
    assert!(!report.provisional);
    assert_eq!(duel(Stop::Fixed, 200, "lw").retired.unwrap().agents.len(), 2);
    assert_eq!(duel(Stop::Fixed, 200, "lllllllllL").tally.games, 200);
}

#[test]
fn games_past_the_stop_are_ignored_and_the_path_is_short() {
    let played = duel(Stop::Decided, 100_000, "L");
    assert_eq!((played.tally.games, played.verdict, played.provisional), (18, Verdict::B, false));
    let path = duel(Stop::Decided, 20_000, "WWLL").decided.unwrap().path;
    assert!((64..=128).contains(&path.len()) && path.last().unwrap().0 == 20_000);
}

#[test]
fn the_warning_names_the_fewest_games_that_can_give_a_verdict() {
    for (stop, fewest) in [(Stop::Fixed, 20), (Stop::Decided, 28)] {
        for games in [fewest - 2, fewest] {
            let event = limited(&field(6), stop, games);
            let is_named = patterned(&event, games, &["W"]).matches[0].verdict == Verdict::A;
            let advice = warnings_before_play(&event).concat();
            assert_eq!(
                [is_named, !advice.contains(&format!("at least {fewest}."))],
                [games == fewest; 2]
            );
        }
    }
}

#[test]
fn a_cycle_is_reported() {
    let report =
        patterned(&round_robin(&["rock", "scissors", "paper"]), 200, &["WWWL", "LLLW", "WWWL"]);
    assert_eq!(report.cycles, [["rock", "scissors", "paper"]]);
    assert_eq!(patterned(&field(3), 200, &["WWWL"]).cycles.len(), 0);
}

#[test]
fn neighbours_that_never_met_are_told_apart_by_their_ratings() {
    let mut event = field(4);
    event.settings.schedule = Schedule::Gauntlet;
    event.matches.retain(|pairing| pairing.a == 0);
    let report = patterned(&event, 200, &["LLLLLLLLLW", "LLLWWLWL", "LLWLLWLW"]);
    let apart: Vec<_> = report.standings.iter().map(|standing| standing.ahead_of_next).collect();
    assert_eq!(apart, [Some(true), Some(false), Some(true), None]);
}

#[test]
fn an_event_without_games_has_a_report() {
    for stop in [Stop::Fixed, Stop::Decided, SPRT] {
        let report = patterned(&limited(&field(3), stop, 200), 0, &["W"]);
        assert!(
            report.provisional && report.standings.iter().all(|standing| standing.elo.is_none())
        );
        assert!(
            report.matches.iter().all(|played| played.p == 1.0 && played.tally.score.is_none())
        );
    }
}
