//! Ratings, sequential tests and plans, against agents of known strength.

use std::ops::RangeInclusive;
use std::time::Instant;

use arena::plan::EventPlan;
use arena::record::Mark;
use arena::results::{EventReport, Hypothesis, Stopped, Stopper, Verdict};
use arena::settings::{Sprt, SprtModel, Stop};
use arena_games::Rng;
use arena_stats::{Encounter, Layout, Plan, Ratings, Sheet, elo};

use crate::simulator::{Game, field, judge, limited, logs, play, rates, round_robin, row};

#[test]
fn rating_intervals_cover_the_truth() {
    assert_eq!(coverage(60, 0.87..=0.995), [""; 0]);
}

#[test]
fn the_sprt_errs_as_often_as_it_is_told_to() {
    assert_eq!(sprt_errors(200, 40.0), [""; 0]);
}

#[test]
fn stopping_when_decided_saves_most_games() {
    assert_eq!(economy(10), None);
}

#[test]
fn a_planned_match_has_its_power() {
    assert_eq!(planned_power(150), [""; 0]);
}

/// Games among agents `step` Elo apart. Each deal suits an agent or not, in all of its matches,
/// which moves a game's odds by `suiting` of the most that keeps the mean score as rated.
fn ladder(event: &EventPlan, games: u64, step: f64, suiting: f64, rng: &mut Rng) -> Vec<Vec<Game>> {
    let suits: Vec<u64> = (0..games / 2).map(|_| rng.next_u64()).collect();
    play(event, games, |pairing, number| {
        let suited = |agent: usize| (suits[number as usize / 2] >> (agent % 64) & 1) as f64;
        let rated = elo::expected_score(step * (pairing.a as f64 - pairing.b as f64));
        let swing = suiting * rated.min(1.0 - rated) * (suited(pairing.a) - suited(pairing.b));
        Game::at(rated + swing, 0.0, rng)
    })
}

pub fn coverage(runs: u64, wanted: RangeInclusive<f64>) -> Vec<String> {
    println!("\n| Six agents | Intervals that cover the true rating |");
    let cases = [
        ("50 Elo apart, 200 games, deals matter", 50.0, Stop::Fixed, 200, 0.9),
        ("100 Elo apart, 200 games, deals matter", 100.0, Stop::Fixed, 200, 0.9),
        ("50 Elo apart, 40 games, deals matter", 50.0, Stop::Fixed, 40, 0.9),
        ("50 Elo apart, 200 games, all deals alike", 50.0, Stop::Fixed, 200, 0.0),
        ("50 Elo apart, `decided` up to 400 games, deals matter", 50.0, Stop::Decided, 400, 0.9),
    ];
    let measured = cases.map(|(title, step, stop, games, suiting)| {
        let event = limited(&field(6), stop, games);
        let [covered] = rates(runs, |rng| {
            let report = judge(&event, &ladder(&event, games, step, suiting, rng));
            [(1..6)
                .filter(|&agent| covers(&report, &event.agents[agent].name, step * agent as f64))
                .count() as f64
                / 5.0]
        });
        row(title, &[covered], wanted.contains(&covered))
    });
    measured.into_iter().flatten().collect()
}

fn covers(report: &EventReport, agent: &str, truth: f64) -> bool {
    let standing = report.standings.iter().find(|standing| standing.agent == agent).unwrap();
    standing.elo_low.is_none_or(|low| low <= truth)
        && standing.elo_high.is_none_or(|high| truth <= high)
}

/// Whether a measured rate is within three standard errors of `wanted`.
fn is_about(rate: f64, wanted: f64, runs: u64) -> bool {
    (rate - wanted).abs() <= 3.0 * (wanted * (1.0 - wanted) / runs as f64).sqrt()
}

pub fn sprt_errors(runs: u64, elo1: f64) -> Vec<String> {
    println!("\n| SPRT of 0 against {elo1} Elo | H1 accepted at 0 | H0 accepted at {elo1} |");
    let models = [SprtModel::Normalized, SprtModel::Logistic];
    let cases = models.into_iter().flat_map(|model| [(model, 0.05, 0.05), (model, 0.02, 0.1)]);
    let measured = cases.map(|(model, alpha, beta)| {
        let mut event = field(2);
        event.settings.stop = Stop::Sprt(Sprt { elo0: 0.0, elo1, alpha, beta, model });
        let errors = rates(runs, |rng| {
            let wrong = [(0.5, Hypothesis::H1), (score_at(elo1, model), Hypothesis::H0)];
            wrong.map(|(score, wrong)| {
                f64::from(until_stopped(&event, score, rng) == Stopped::Sprt(wrong))
            })
        });
        let is_met = is_about(errors[0], alpha, runs) && is_about(errors[1], beta, runs);
        row(&format!("{model:?}, alpha {alpha}, beta {beta}"), &errors, is_met)
    });
    measured.flatten().collect()
}

const MARKS: [Mark; 3] = [Mark::Lost, Mark::Drew, Mark::Won];
const DRAW_RATE: f64 = 0.4;

/// A normalized lead is in units of a game's standard deviation.
fn score_at(elo: f64, model: SprtModel) -> f64 {
    let deviations = elo * 10_f64.ln() / 800.0;
    match model {
        SprtModel::Logistic => elo::expected_score(elo),
        SprtModel::Normalized => {
            0.5 + deviations * ((1.0 - DRAW_RATE) / 4.0 / (1.0 + deviations.powi(2))).sqrt()
        }
    }
}

fn until_stopped(event: &EventPlan, score: f64, rng: &mut Rng) -> Stopped {
    let mut stopper = Stopper::new(event);
    let mark = || MARKS[usize::from(Game::at(score, DRAW_RATE, rng).half_points)];
    std::iter::repeat_with(mark).find_map(|mark| stopper.push(mark)).unwrap()
}

pub fn economy(runs: u64) -> Option<String> {
    println!(
        "\n| `decided` | Share of the games | Runs with all 15 verdicts of `fixed` | Worst share |"
    );
    let [fixed, decided] = [Stop::Fixed, Stop::Decided].map(|stop| limited(&field(6), stop, 1000));
    let verdicts = |report: &EventReport| {
        report.matches.iter().map(|played| played.verdict).collect::<Vec<_>>()
    };
    let mut worst: f64 = 0.0;
    let [share, agreed] = rates(runs, |rng| {
        let games = ladder(&fixed, 1000, 100.0, 0.0, rng);
        let (fixed, decided) = (judge(&fixed, &games), judge(&decided, &games));
        let share = decided.games as f64 / fixed.games as f64;
        worst = worst.max(share);
        [share, f64::from(verdicts(&fixed) == verdicts(&decided))]
    });
    row(
        "Six agents 100 Elo apart, cap 1,000",
        &[share, agreed, worst],
        share <= 0.15 && agreed >= 0.99,
    )
}

pub fn planned_power(runs: u64) -> Vec<String> {
    println!("\n| Planned for a power of 80% | Better agent named |");
    let measured = [(50.0, 0.0), (50.0, 0.6), (150.0, 0.2)].map(|(elo, draw_rate)| {
        let games = Plan { elo, draw_rate, alpha: 0.05, power: 0.8 }.games().unwrap();
        let event = limited(&field(2), Stop::Fixed, games);
        let [power] = rates(runs, |rng| {
            let played =
                play(&event, games, |_, _| Game::at(elo::expected_score(elo), draw_rate, rng));
            [f64::from(judge(&event, &played).matches[0].verdict == Verdict::A)]
        });
        let title = format!("{elo} Elo, {}% draws: {games} games", 100.0 * draw_rate);
        row(&title, &[power], is_about(power, 0.8, runs.min(500)))
    });
    measured.into_iter().flatten().collect()
}

pub fn print_speed() {
    let names: Vec<String> = (0..200).map(|agent| agent.to_string()).collect();
    let event = round_robin(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let games = ladder(&event, 200, 5.0, 0.5, &mut Rng::new(0));
    let sheets: Vec<Sheet> = games.iter().map(|games| sheet(games)).collect();
    let encounters = event.matches.iter().zip(&sheets);
    let encounters: Vec<Encounter> = encounters
        .map(|(pairing, sheet)| Encounter {
            a: pairing.a,
            b: pairing.b,
            sheet,
            single_trial: false,
        })
        .collect();
    println!();
    timed("Fitting 200 agents, with intervals", || {
        let ratings = Ratings::fit(200, &encounters, None);
        (0..200).map(|agent| ratings.rating(agent, 0.05)).collect::<Vec<_>>()
    });
    let logs = logs(&event, &games);
    timed("The same, with 19,900 verdicts", || EventReport::default().with_matches(&event, &logs));
    let sprt =
        Sprt { elo0: -0.1, elo1: 0.1, alpha: 0.05, beta: 0.05, model: SprtModel::Normalized };
    for stop in [Stop::Fixed, Stop::Decided, Stop::Sprt(sprt)] {
        let (mut stopper, mut rng) = (Stopper::new(&limited(&field(2), stop, 0)), Rng::new(0));
        timed(&format!("A million games through {stop:?}"), || {
            (0..1_000_000).filter_map(|_| stopper.push(rng.pick(&MARKS))).count()
        });
    }
}

fn sheet(games: &[Game]) -> Sheet {
    let mut sheet = Sheet::new(Layout::PAIRS, true);
    (0..).zip(games).for_each(|(number, game)| sheet.record(number, game.half_points));
    sheet
}

fn timed<T>(title: &str, work: impl FnOnce() -> T) {
    let start = Instant::now();
    std::hint::black_box(work());
    println!("{title}: {:.3} s", start.elapsed().as_secs_f64());
}
