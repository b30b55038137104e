//! Places and ratings under every schedule, and what adaptive play saves.

use arena::plan::Pairing;
use arena::settings::Schedule::{Gauntlet, Knockout, RoundRobin, Swiss};
use arena::settings::Stop;

use crate::equal_agents::CASES;
use crate::league_simulator::{Design, Ladder, is_separated, width};
use crate::simulator::{Game, field, judge, limited, play, rates, row};

/// The most games of a match, with a knockout's tie-breaks.
const CAP: u64 = 100;
const DESIGNS: [(&str, Design); 8] = [
    ("Round robin, 40", Design::fixed(RoundRobin, 40)),
    ("Round robin, 8", Design::fixed(RoundRobin, 8)),
    ("Gauntlet, 40", Design::fixed(Gauntlet, 40)),
    ("`decided`", Design::decided(CAP)),
    ("Adaptive", Design::adaptive(CAP, Some(600), None)),
    ("`top: 1`", Design::adaptive(CAP, Some(600), Some(1))),
    ("Swiss, 40", Design::fixed(Swiss, 40)),
    ("Knockout, 40", Design::fixed(Knockout, 40)),
];

#[test]
fn equal_agents_are_seldom_told_apart() {
    // At a true rate of 5%, four in 6 runs have a chance of 1 in 10,000.
    assert_eq!(among_equals(6, 0.5), [""; 0]);
}

#[test]
fn a_swiss_makes_no_order_out_of_luck() {
    let field = Ladder::new(60, 0.0);
    let [apart] =
        rates(8, |rng| [f64::from(is_separated(&field.play(Design::fixed(Swiss, 10), rng)))]);
    assert!(apart <= 0.25, "{apart}");
}

#[test]
fn ranges_hold_the_true_places() {
    assert_eq!(ranges(10, 0.7), [""; 0]);
}

#[test]
fn few_games_a_match_give_usable_ratings() {
    assert_eq!(sparse_ratings(10, 0.88..=1.0), [""; 0]);
}

#[test]
fn adaptive_play_does_not_stretch_the_ratings() {
    let ladder = Ladder::new(30, 40.0);
    let design = Design::adaptive(1000, Some(3000), None);
    let [covered] = rates(6, |rng| [ladder.gaps(&ladder.play(design, rng))]);
    assert!(covered > 0.88, "{covered}");
}

#[test]
fn the_best_is_found_in_few_games() {
    assert_eq!(finding_the_best(2, 16, 0.4), [""; 0]);
}

/// Prints how often any places of six equal agents are told apart, and returns the rows above `limit`.
pub fn among_equals(runs: u64, limit: f64) -> Vec<String> {
    println!("\n| Equal agents | {} |", DESIGNS.map(|(title, _)| title).join(" | "));
    let mut misses = Vec::new();
    let mut note = |title, rates: &[f64]| {
        misses.extend(row(title, rates, rates.iter().all(|&it| it <= limit)))
    };
    for case in &CASES {
        let mut event = field(6);
        (case.set_up)(&mut event);
        let number = |pairing: &Pairing| {
            event.matches.iter().position(|it| (it.a, it.b) == (pairing.a, pairing.b)).unwrap()
        };
        let rates = rates(runs, |rng| {
            let games = (case.play)(&event, CAP, rng);
            let game = |pairing: &Pairing, game: u64| games[number(pairing)][game as usize];
            DESIGNS.map(|(_, design)| f64::from(is_separated(&design.play(&event, rng, game))))
        });
        note(case.title, &rates);
    }
    let extended = rates(runs, |rng| {
        let games = play(&field(6), 200, |_, _| Game::at(0.5, 0.0, rng));
        [f64::from((40..=200).step_by(40).any(|length| {
            let mut event = limited(&field(6), Stop::Fixed, length);
            event.matches.iter_mut().for_each(|it| it.extended_from = (length > 40).then_some(40));
            is_separated(&judge(&event, &games))
        }))]
    });
    note("Adding games until it looks good", &extended);
    misses
}

/// Thirty equal agents, among whom pairing by results has more room to make up an order.
pub fn among_many_equals(runs: u64, limit: f64) -> Option<String> {
    println!(
        "\n| Thirty equal agents | Adaptive | `top: 1` | Swiss, 2 | Swiss, 10 | Knockout, 10 |"
    );
    let designs = [
        Design::adaptive(CAP, Some(1500), None),
        Design::adaptive(CAP, Some(1500), Some(1)),
        Design::fixed(Swiss, 2),
        Design::fixed(Swiss, 10),
        Design::fixed(Knockout, 10),
    ];
    let field = Ladder::new(30, 0.0);
    let mut covered = [0.0; 5];
    let rates = rates(runs, |rng| {
        std::array::from_fn::<_, 5, _>(|index| {
            let report = field.play(designs[index], rng);
            covered[index] += field.gaps(&report) / runs as f64;
            f64::from(is_separated(&report))
        })
    });
    let miss = row("Told apart", &rates, rates.iter().all(|&rate| rate <= limit));
    miss.or(row("Gaps covered", &covered, true))
}

/// Twelve agents in six equal twins, 80 Elo apart, on deals that matter.
pub fn ranges(runs: u64, least: f64) -> Vec<String> {
    println!(
        "\n| Schedule | Games | Mean range | All ranges hold | Ratings covered | Gaps covered |"
    );
    let mut ladder = Ladder { suiting: 0.9, ..Ladder::new(12, 0.0) };
    ladder.ratings = (0..12).map(|agent| f64::from(agent / 2) * 80.0).collect();
    let rows = DESIGNS.map(|(title, design)| {
        let design = Design { budget: design.budget.map(|_| 2640), ..design };
        let [games, width, shares @ ..] = rates(runs, |rng| {
            let report = ladder.play(design, rng);
            let (hold, covered) = (ladder.ranges_hold(&report), ladder.intervals(&report)[0]);
            [report.games as f64, width(&report), hold.into(), covered, ladder.gaps(&report)]
        });
        row(&format!("{title} | {games:.0} | {width:.1}"), &shares, shares[0] >= least)
    });
    rows.into_iter().flatten().collect()
}

/// Twenty agents at 4 games a match.
pub fn sparse_ratings(runs: u64, wanted: std::ops::RangeInclusive<f64>) -> Vec<String> {
    println!("\n| Agents | Elo 0 | Mean half width | Ratings covered | Gaps covered |");
    let cases = [
        ("20 Elo apart | The mean", 20.0, 0.0, None),
        ("20 Elo apart | The weakest", 20.0, 0.0, Some(0)),
        ("40 Elo apart | The weakest", 40.0, 0.0, Some(0)),
        ("20 Elo apart, deals matter a little | The weakest", 20.0, 0.3, Some(0)),
        ("20 Elo apart, deals matter | The weakest", 20.0, 0.9, Some(0)),
    ];
    let rows = cases.map(|(title, step, suiting, baseline)| {
        let mut ladder = Ladder { suiting, ..Ladder::new(20, step) };
        ladder.field.baseline = baseline;
        let [covered, reach, gaps] = rates(runs, |rng| {
            let report = ladder.play(Design::fixed(RoundRobin, 4), rng);
            let [covered, reach] = ladder.intervals(&report);
            [covered, reach, ladder.gaps(&report)]
        });
        // Two deals that matter so much leave the ratings vague indeed.
        let is_met = match suiting > 0.5 {
            true => covered >= *wanted.start(),
            false => wanted.contains(&covered) && reach <= 200.0,
        };
        row(&format!("{title} | ±{reach:.0}"), &[covered, gaps], is_met)
    });
    rows.into_iter().flatten().collect()
}

/// The games of `top` as a share of those of `stop: decided`, both with a cap of 2,000 a match.
pub fn finding_the_best(runs: u64, agents: usize, most: f64) -> Vec<String> {
    println!("\n| Agents | `top` | Games of `decided` | Share of them | Right | Shown |");
    let mut misses = Vec::new();
    for step in [25.0, 50.0] {
        let ladder = Ladder::new(agents, step);
        let [decided] =
            rates(runs.div_ceil(4), |rng| [ladder.play(Design::decided(2000), rng).games as f64]);
        for top in [1, 3] {
            let shares = rates(runs, |rng| {
                let report = ladder.play(Design::adaptive(2000, None, Some(top)), rng);
                let mut best = report.standings[..top].iter();
                let is_shown = best.clone().all(|row| row.rank_worst <= top);
                let is_right = best.all(|row| row.agent.parse::<usize>().unwrap() >= agents - top);
                [report.games as f64 / decided, is_right.into(), is_shown.into()]
            });
            let is_met = (top > 1 || shares[0] <= most) && shares[1] >= 0.95;
            misses.extend(row(
                &format!("{step} Elo apart | {top} | {decided:.0}"),
                &shares,
                is_met,
            ));
        }
    }
    misses
}

/// A hundred agents in a round robin, and in adaptive play with a fifth of its games.
pub fn against_a_round_robin(runs: u64) {
    println!(
        "\n| Agents | Games a match | Error: round robin | Adaptive | Mean range: round robin | Adaptive | Ranges hold | Ratings covered | Gaps covered |"
    );
    for (step, games) in [(10.0, 20), (20.0, 20), (30.0, 20), (40.0, 20)] {
        let ladder = Ladder::new(100, step);
        let [error, range] = rates(runs, |rng| {
            let report = ladder.play(Design::fixed(RoundRobin, games), rng);
            [ladder.error(&report), width(&report)]
        });
        let [own_error, own_range, shares @ ..] = rates(runs, |rng| {
            let report = ladder.play(Design::adaptive(100_000, Some(4950 * games / 5), None), rng);
            let (hold, covered) = (ladder.ranges_hold(&report), ladder.intervals(&report)[0]);
            [ladder.error(&report), width(&report), hold.into(), covered, ladder.gaps(&report)]
        });
        let figures = format!("{error:.2} | {own_error:.2} | {range:.1} | {own_range:.1}");
        row(&format!("{step} Elo apart | {games} | {figures}"), &shares, true);
    }
}
