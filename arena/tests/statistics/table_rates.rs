//! How often a winner is named at tables, rightly and wrongly.

use arena::results::{EventReport, MatchReport, Verdict};
use arena::seating::Lineup;
use arena::settings::{EventSettings, Score, Stop};
use arena_games::Rng;

use crate::simulator::{rates, row};
use crate::table_simulator::{Deal, cards_and_luck, judge, plan, play_in, run, settings, stream};

const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
/// Under `stop: decided`, a table's cap is this many times its fixed length.
const CAP: u64 = 5;

struct Case {
    title: &'static str,
    seats: usize,
    agents: usize,
    /// Whether the first agent is unlike the others, which are equal.
    has_odd_one: bool,
    bounds: f64,
    set_up: fn(&mut EventSettings),
    rules: fn(Deal) -> Vec<f64>,
}

const fn case(
    title: &'static str,
    seats: usize,
    agents: usize,
    rules: fn(Deal) -> Vec<f64>,
) -> Case {
    Case { title, seats, agents, has_odd_one: false, bounds: 4.0, set_up: |_| {}, rules }
}

const fn beside(case: Case) -> Case {
    Case { has_odd_one: true, ..case }
}

const BY_RANK: fn(&mut EventSettings) = |settings| settings.score = Some(Score::Rank);
const PATRON: &str = "Beside one that favours its neighbour";
const RECKLESS: &str = "Kuhn poker, beside a reckless agent";
const SKEWED: &str = "Skewed returns with equal means";
const CASES: [Case; 17] = [
    case("Kuhn poker", 3, 3, |deal| kuhn(deal, usize::MAX)),
    Case { bounds: 6.0, ..case("Kuhn poker", 4, 5, |deal| kuhn(deal, usize::MAX)) },
    Case { set_up: BY_RANK, ..case("Kuhn poker by rank", 4, 5, |deal| kuhn(deal, usize::MAX)) },
    beside(case(RECKLESS, 3, 3, |deal| kuhn(deal, 0))),
    beside(case(PATRON, 3, 3, patronage)),
    beside(case(PATRON, 4, 4, patronage)),
    Case { set_up: BY_RANK, ..beside(case("The same by rank", 4, 4, patronage)) },
    Case { bounds: 20.0, ..case(SKEWED, 3, 3, skewed) },
    Case { bounds: 20.0, ..case(SKEWED, 4, 4, skewed) },
    Case { bounds: 20.0, ..case(SKEWED, 2, 2, skewed) },
    Case { bounds: 20.0, ..case(SKEWED, 1, 2, skewed) },
    case("Copies at Kuhn poker", 3, 2, |deal| kuhn(deal, usize::MAX)),
    Case { set_up: BY_RANK, ..case("Copies by rank", 4, 2, level) },
    beside(case("Copies, beside one that favours its neighbour", 4, 3, patronage)),
    case("Each better in some company", 3, 4, company),
    Case {
        set_up: |it| budget(it, 1500),
        ..beside(case("A budget of 1,500, and a favoured neighbour", 4, 12, patronage))
    },
    Case { set_up: |it| budget(it, 600), ..case("A budget of 600", 3, 12, level) },
];

fn budget(settings: &mut EventSettings, games: u64) {
    (settings.budget, settings.games_per_match) = (Some(games), None);
}

impl Case {
    /// The reports under `fixed` and under `decided`.
    fn run(&self, rng: &mut Rng) -> [EventReport; 2] {
        let mut fixed = settings(self.seats, Some([-self.bounds, self.bounds]));
        (self.set_up)(&mut fixed);
        let decided = EventSettings {
            stop: Stop::Decided,
            games_per_match: fixed.games_per_match.map(|games| CAP * games),
            budget: fixed.budget.map(|games| CAP * games),
            ..fixed.clone()
        };
        let seed = rng.next_u64();
        [fixed, decided].map(|settings| run(&settings, &NAMES[..self.agents], seed, self.rules))
    }

    fn title(&self) -> String {
        format!("{} | {} | {}", self.title, self.seats, self.agents)
    }
}

#[test]
fn equal_agents_seldom_get_a_winner_at_tables() {
    // At a true rate of 5%, three winners in 4 runs have a chance of 1 in 2,000.
    assert_eq!(false_winners(4, 0.5), [""; 0]);
}

#[test]
fn rotating_one_order_of_seats_would_name_false_winners() {
    assert_eq!(in_one_order(4), [""; 0]);
}

/// The control: the same games with no order drawn. Returns the rows in which that did no harm.
pub fn in_one_order(runs: u64) -> Vec<String> {
    println!("\n| In one order | `fixed` |");
    let rate = rates(runs, |rng| {
        let stream = stream(rng.next_u64());
        let event = plan(&settings(3, Some([-4.0, 4.0])), &NAMES[..3], stream);
        // This lineup rotates its sides as they are listed.
        let played = play_in(&event, stream, patronage, |_, _| Lineup::OneAgainstAll);
        [f64::from(judge(&event, &played).matches[2].verdict != Verdict::Undecided)]
    });
    row(PATRON, &rate, rate[0] > 0.5).into_iter().collect()
}

/// Prints the share of runs that name a winner among the equal agents. Returns those above `limit`.
pub fn false_winners(runs: u64, limit: f64) -> Vec<String> {
    println!("\n| Equal agents | Seats | Agents | `fixed` | `decided` |");
    let measure = |case: &Case| {
        let is_false = |played: &MatchReport| {
            played.winner_and_loser().is_some() && !(case.has_odd_one && played.a == "a")
        };
        let rates = rates(runs, |rng| {
            case.run(rng).map(|report| f64::from(report.matches.iter().any(is_false)))
        });
        row(&case.title(), &rates, rates[0].max(rates[1]) <= limit)
    };
    CASES.iter().filter_map(measure).collect()
}

/// Prints how often the first agent's lead over the second is found, and the games that `decided`
/// gave those two as a share of the fixed run's. Returns the rows in which the weaker agent won.
pub fn power(runs: u64) -> Vec<String> {
    const SMALL: fn(Deal) -> Vec<f64> = |deal| ahead(deal, 0.25);
    const LARGE: fn(Deal) -> Vec<f64> = |deal| ahead(deal, 0.5);
    let cases = [
        case("0.25", 3, 3, SMALL),
        case("0.5", 3, 3, LARGE),
        case("0.25", 4, 4, SMALL),
        case("0.5", 4, 4, LARGE),
        Case { set_up: BY_RANK, ..case("0.5, by rank", 4, 4, LARGE) },
        Case { bounds: 100.0, ..case("0.5, with bounds of ±100", 4, 4, LARGE) },
        case("0.25", 4, 6, SMALL),
        case("0.5, with copies", 4, 2, LARGE),
        Case { set_up: |it| budget(it, 4000), ..case("0.5, with a budget of 4,000", 4, 12, LARGE) },
    ];
    println!("\n| Lead | Seats | Agents | `fixed` | `decided` | Its games | Wrong way |");
    let measure = |case: &Case| {
        let rates = rates(runs, |rng| {
            let [fixed, decided] = case.run(rng).map(|mut report| report.matches.remove(0));
            let named =
                |verdict| [&fixed, &decided].map(|played| f64::from(played.verdict == verdict));
            let ([by_fixed, by_decided], wrong) = (named(Verdict::A), named(Verdict::B));
            [
                by_fixed,
                by_decided,
                decided.tally.games as f64 / fixed.tally.games as f64,
                wrong[0].max(wrong[1]),
            ]
        });
        row(&case.title(), &rates, rates[3] <= 0.025)
    };
    cases.iter().filter_map(measure).collect()
}

/// Prints how often an agent's interval holds its true mean return of 0. Returns those below `limit`.
pub fn coverage(runs: u64, limit: f64) -> Vec<String> {
    let cases = [
        case("Even returns", 4, 5, level),
        Case { bounds: 20.0, ..case("Skewed returns", 3, 3, skewed) },
        case("Beside a better agent", 3, 4, |deal| {
            cards_and_luck(deal, |agent| 0.3 * (agent / 2) as f64)
        }),
    ];
    println!("\n| Intervals | Seats | Agents | `fixed` | `decided` |");
    let covers = |report: EventReport| {
        let own = report.standings.iter().find(|standing| standing.agent == "a").unwrap();
        f64::from((own.return_low.unwrap()..=own.return_high.unwrap()).contains(&0.0))
    };
    let measure = |case: &Case| {
        let rates = rates(runs, |rng| case.run(rng).map(covers));
        row(&case.title(), &rates, rates[0].min(rates[1]) >= limit)
    };
    let of_ratings = rates(runs, |rng| {
        cases[0].run(rng).map(|report| {
            let own = report.standings.iter().find(|standing| standing.agent == "a").unwrap();
            f64::from((own.elo_low.unwrap()..=own.elo_high.unwrap()).contains(&0.0))
        })
    });
    let title = format!("Elo, {}", cases[0].title());
    let miss = row(&title, &of_ratings, of_ratings[0].min(of_ratings[1]) >= limit);
    cases.iter().filter_map(measure).chain(miss).collect()
}

fn level(deal: Deal) -> Vec<f64> {
    cards_and_luck(deal, |_| 0.0)
}

fn ahead(deal: Deal, lead: f64) -> Vec<f64> {
    cards_and_luck(deal, |agent| if agent == 0 { lead } else { 0.0 })
}

/// The first agent hands a point to whoever sits after it.
fn patronage(deal: Deal) -> Vec<f64> {
    let (agents, mut returns) = (deal.agents, level(deal));
    for seat in (0..agents.len()).filter(|&seat| agents[seat] == 0) {
        returns[seat] -= 1.0;
        returns[(seat + 1) % agents.len()] += 1.0;
    }
    returns
}

/// Some agents mostly win 1 and seldom lose 19, and the others do the opposite.
fn skewed(deal: Deal) -> Vec<f64> {
    let sign = |agent: usize| if agent.is_multiple_of(2) { 1.0 } else { -1.0 };
    deal.agents
        .iter()
        .map(|&agent| sign(agent) * if deal.luck.chance(0.05) { -19.0 } else { 1.0 })
        .collect()
}

/// At each table one agent gains a point and one loses it, so that any two are level over their
/// two tables.
fn company(deal: Deal) -> Vec<f64> {
    let absent = 6 - deal.agents.iter().sum::<usize>();
    let edge =
        |agent: usize| [[0, -1, 0, 1], [-1, 0, 1, 0], [0, 1, 0, -1], [1, 0, -1, 0]][absent][agent];
    cards_and_luck(deal, |agent| edge(agent).into())
}

/// Each seat antes 1 and gets a card. Once one has bet 1, the others call or fold, and the highest
/// card left takes the pot. `reckless` always pays, and the others do so more often with a higher card.
fn kuhn(mut deal: Deal, reckless: usize) -> Vec<f64> {
    let seats = deal.agents.len();
    let mut cards: Vec<usize> = (0..=seats).collect();
    deal.cards.shuffle(&mut cards);
    let mut pays = |seat: usize| {
        deal.agents[seat] == reckless
            || deal.luck.chance((cards[seat] as f64 / seats as f64).powi(2))
    };
    let mut stakes = vec![1.0; seats];
    if let Some(bettor) = (0..seats).find(|&seat| pays(seat)) {
        (0..seats).filter(|&seat| seat == bettor || pays(seat)).for_each(|seat| stakes[seat] = 2.0);
    }
    let winner = (0..seats).max_by_key(|&seat| (stakes[seat] > 1.0, cards[seat])).unwrap();
    let pot: f64 = stakes.iter().sum();
    (0..seats).map(|seat| if seat == winner { pot } else { 0.0 } - stakes[seat]).collect()
}
