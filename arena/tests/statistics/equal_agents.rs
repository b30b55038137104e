//! How often a winner is named among equal agents.

use arena::plan::EventPlan;
use arena::results::{EventReport, Verdict};
use arena::settings::Stop;
use arena_games::{GameSpec, Position, Rng};
use arena_stats::{Binomial, elo};

use crate::simulator::{Game, field, judge, limited, play, rates, round_robin, row};

const FIXED_GAMES: usize = 200;

type Games = Vec<Vec<Game>>;

/// A way for equal agents to play.
pub struct Case {
    pub title: &'static str,
    pub set_up: fn(&mut EventPlan),
    pub play: fn(&EventPlan, u64, &mut Rng) -> Games,
    /// The naive test counts won and lost stretches of this many games.
    naive_trial: usize,
}

const fn case(title: &'static str, play: fn(&EventPlan, u64, &mut Rng) -> Games) -> Case {
    Case { title, set_up: |_| {}, play, naive_trial: 1 }
}

pub const CASES: [Case; 8] = [
    case("Random tic-tac-toe", |event, games, rng| at_random("tictactoe", event, games, rng)),
    Case {
        set_up: |event| event.settings.paired = false,
        ..case("Random tic-tac-toe, unpaired", |event, games, rng| {
            at_random("tictactoe", event, games, rng)
        })
    },
    case("Random Durak", |event, games, rng| at_random("durak", event, games, rng)),
    Case { naive_trial: 2, ..case("Narrow wins often, heavy losses rarely", lopsided) },
    Case {
        set_up: |event| event.book_size = Some(10),
        ..case("Deterministic, 10 openings", |event, games, rng| {
            deterministic(10, event, games, rng)
        })
    },
    case("Deterministic, no openings", |event, games, rng| deterministic(1, event, games, rng)),
    Case {
        set_up: |event| event.agents.iter_mut().for_each(|agent| agent.settings.learn = true),
        ..case("Learning during the match", drifting)
    },
    case("One match in ten has a retirement", retiring),
];

#[test]
fn equal_agents_seldom_get_a_winner() {
    // At a true rate of 5%, six winners in 24 runs have a chance of 1 in 1,000.
    assert_eq!(measure(24, 200, 5.0 / 24.0), [""; 0]);
}

/// Prints the rates, with `decided` going on to `cap` games. Returns those above `limit`.
pub fn measure(runs: u64, cap: u64, limit: f64) -> Vec<String> {
    println!("\n| Equal agents | Agents | `fixed` | `decided` | Naive |");
    let mut misses = Vec::new();
    let mut note = |title: String, rates: [f64; 3]| {
        misses.extend(row(&title, &rates, rates[0].max(rates[1]) <= limit));
    };
    for agents in [6, 2] {
        for case in &CASES {
            note(
                format!("{} | {agents}", case.title),
                rates(runs, |rng| one_run(case, agents, cap, rng)),
            );
        }
        note(
            format!("Adding games until it looks good | {agents}"),
            rates(runs, |rng| extending(agents, cap, rng)),
        );
    }
    note("Two methods, three seeds each | 7".to_owned(), rates(runs, |rng| two_methods(cap, rng)));
    misses
}

fn one_run(case: &Case, agents: usize, cap: u64, rng: &mut Rng) -> [f64; 3] {
    let mut event = field(agents);
    (case.set_up)(&mut event);
    let games = (case.play)(&event, cap, rng);
    let [fixed, decided] =
        [&event, &limited(&event, Stop::Decided, cap)].map(|event| judge(event, &games));
    let naive = games.iter().any(|games| naive_winner(&games[..FIXED_GAMES], case.naive_trial));
    [has_winner(&fixed), has_winner(&decided), naive].map(f64::from)
}

fn has_winner(event: &EventReport) -> bool {
    event.matches.iter().any(|played| played.winner_and_loser().is_some() && !played.provisional)
}

/// The binomial test of one match at 0.05, with no further care.
fn naive_winner(games: &[Game], trial: usize) -> bool {
    let points =
        games.chunks(trial).map(|games| games.iter().map(|game| game.half_points).sum::<u8>());
    let count = |side| {
        points.clone().filter(|&points| usize::from(points).cmp(&trial) == side).count() as u64
    };
    Binomial { wins: count(std::cmp::Ordering::Greater), losses: count(std::cmp::Ordering::Less) }
        .p()
        <= 0.05
}

/// Real games of uniformly random play. Every match has the same deals, from both seats.
fn at_random(game: &str, event: &EventPlan, games: u64, rng: &mut Rng) -> Games {
    let spec: GameSpec = game.parse().unwrap();
    let mut position = spec.start();
    let deal = |_| spec.position(&position.deal(rng).unwrap_or_default()).unwrap();
    let deals: Vec<Box<dyn Position>> = (0..games / 2).map(deal).collect();
    play(event, games, |pairing, number| {
        position.copy_from(&*deals[number as usize / 2]);
        let reward = position.play_out(rng).reward(pairing.plan.seat_of_a(number));
        Game::fresh((1 + reward) as u8, rng)
    })
}

/// `a` takes 1½ points from two pairs in three, and none from the third.
fn lopsided(event: &EventPlan, games: u64, rng: &mut Rng) -> Games {
    let mut pair = [0, 0];
    play(event, games, |_, number| {
        if number % 2 == 0 {
            pair = rng.pick(&[[2, 1], [1, 2], [0, 0]]);
        }
        Game::fresh(pair[number as usize % 2], rng)
    })
}

/// One toss of a coin decides each opening and seat of a match for good.
fn deterministic(openings: u64, event: &EventPlan, games: u64, rng: &mut Rng) -> Games {
    let mut tosses = 0;
    play(event, games, |_, number| {
        if number == 0 {
            tosses = rng.next_u64();
        }
        let line = number % (2 * openings);
        Game::scripted(2 * (tosses >> line & 1) as u8, line)
    })
}

/// Whoever wins a game is a little likelier to win the later ones.
fn drifting(event: &EventPlan, games: u64, rng: &mut Rng) -> Games {
    let mut lead = 0.0;
    play(event, games, |_, number| {
        lead = if number == 0 { 0.0 } else { lead };
        let game = Game::at(elo::expected_score(lead), 0.0, rng);
        lead += 3.0 * (f64::from(game.half_points) - 1.0);
        game
    })
}

/// Either side may be unable to play a match at all.
fn retiring(event: &EventPlan, games: u64, rng: &mut Rng) -> Games {
    let mut forfeit = None;
    play(event, games, |_, number| {
        if number == 0 {
            forfeit = rng.chance(0.1).then(|| Game::scripted(rng.pick(&[0, 2]), 0).by_forfeit());
        }
        forfeit.unwrap_or_else(|| Game::at(0.5, 0.0, rng))
    })
}

/// The match grows by 100 games at a time, and its table is read each time.
fn extending(agents: usize, cap: u64, rng: &mut Rng) -> [f64; 3] {
    let event = field(agents);
    let games = play(&event, cap, |_, _| Game::at(0.5, 0.0, rng));
    let mut lengths = (100..=cap).step_by(100);
    let fixed = lengths.clone().any(|length| {
        let mut longer = limited(&event, Stop::Fixed, length);
        longer
            .matches
            .iter_mut()
            .for_each(|pairing| pairing.extended_from = (length > 100).then_some(100));
        has_winner(&judge(&longer, &games))
    });
    let decided = has_winner(&judge(&limited(&event, Stop::Decided, cap), &games));
    let naive =
        lengths.any(|length| games.iter().any(|games| naive_winner(&games[..length as usize], 1)));
    [fixed, decided, naive].map(f64::from)
}

/// Each training run lands anywhere from 0 to 400 Elo. The naive test plays one of each method.
fn two_methods(cap: u64, rng: &mut Rng) -> [f64; 3] {
    let event = round_robin(&["p#1", "q#1", "p#2", "q#2", "p#3", "q#3", "random"]);
    let ratings: Vec<f64> = (0..6).map(|_| 400.0 * rng.unit()).chain([0.0]).collect();
    let games = play(&event, cap, |pairing, _| {
        Game::at(elo::expected_score(ratings[pairing.a] - ratings[pairing.b]), 0.0, rng)
    });
    let [fixed, decided] = [&event, &limited(&event, Stop::Decided, cap)].map(|event| {
        let compared = &judge(event, &games).method_comparisons[0];
        assert_eq!([&compared.a, &compared.b], ["p", "q"]);
        compared.verdict != Verdict::Undecided
    });
    [fixed, decided, naive_winner(&games[0][..FIXED_GAMES], 1)].map(f64::from)
}
