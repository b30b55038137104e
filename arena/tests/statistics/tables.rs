//! Events with other than two seats, or with returns that are scored.

use arena::plan::Manifest;
use arena::results::{
    EventReport, NoteKind, Report, Standing, TableStopper, Verdict, warnings_before_play,
};
use arena::seating::{Lineup, Meetings};
use arena::settings::{EventSettings, Schedule, Score, Seed, Stop};
use arena::tables::{Format, Style, Table, render};
use arena_games::Rng;

use crate::table_simulator::{
    Deal, FORFEIT, Played, cards_and_luck, judge, plan, play, run, settings, stream,
};

const BOUNDS: Option<[f64; 2]> = Some([-5.0, 5.0]);
const NAMES: [&str; 5] = ["ann", "bob", "cy", "dee", "random"];

/// Each agent earns a point less than the one before it.
fn ladder(deal: Deal) -> Vec<f64> {
    cards_and_luck(deal, |agent| 2.0 - agent as f64)
}

fn standing<'a>(report: &'a EventReport, agent: &str) -> &'a Standing {
    report.standings.iter().find(|standing| standing.agent == agent).unwrap()
}

fn order(report: &EventReport) -> Vec<&str> {
    report.standings.iter().map(|standing| standing.agent.as_str()).collect()
}

#[test]
fn any_number_of_seats_gives_a_row_for_each_two_agents() {
    for (seats, score) in [1, 2, 3, 4, 5]
        .into_iter()
        .flat_map(|seats| [(seats, Score::Returns), (seats, Score::Rank)])
    {
        let settings = EventSettings {
            score: Some(score),
            games_per_match: Some(1200),
            ..settings(seats, BOUNDS)
        };
        if !settings.has_tables() {
            continue;
        }
        let report = run(&settings, &NAMES[..3], 1, ladder);
        assert_eq!(
            (order(&report), report.matches.len()),
            (NAMES[..3].to_vec(), 3),
            "{seats} {score:?}"
        );
        assert!(
            report.matches.iter().all(|played| played.verdict == Verdict::A && !played.provisional)
        );
        let lead = report.matches[1].lead.unwrap();
        assert!(
            (lead.mean_a.unwrap() - 2.0).abs() < 0.2 && lead.mean_b.unwrap().abs() < 0.2,
            "{lead:?}"
        );
        assert!(score == Score::Rank || (lead.lead_low..lead.lead_high).contains(&2.0), "{lead:?}");
    }
}

#[test]
fn two_agents_are_compared_where_both_play() {
    // Everyone earns 3 more with `dee` at the table, and `ann` is always 1 ahead of the others.
    let report = run(&settings(3, BOUNDS), &NAMES[..4], 1, |deal| {
        let bonus = if deal.agents.contains(&3) { 3.0 } else { 0.0 };
        deal.agents.iter().map(|&agent| bonus + f64::from(agent == 0)).collect()
    });
    let means =
        |a, b| report.match_between(a, b).unwrap().lead.map(|lead| [lead.mean_a, lead.mean_b]);
    assert_eq!(
        [means("ann", "bob"), means("ann", "dee")],
        [Some([Some(2.5), Some(1.5)]), Some([Some(4.0), Some(3.0)])]
    );
    assert_eq!(
        (report.games, report.matches[0].tally.games, report.matches[0].trials.won),
        (804, 402, 134)
    );
    let ann = standing(&report, "ann");
    assert_eq!((ann.mean_return, ann.tally.wins, ann.tally.score), (Some(3.0), 603, Some(1.0)));
    assert_eq!(report.match_between("bob", "dee").unwrap().verdict, Verdict::Undecided);
}

#[test]
fn returns_go_by_the_mean_and_ranks_by_who_is_ahead() {
    // `ann` is a little ahead in nine deals of ten, and far behind in the tenth.
    let rules = |mut deal: Deal| {
        let own = if deal.cards.chance(0.1) { -5.0 } else { 0.1 };
        deal.agents.iter().map(|&agent| if agent == 0 { own } else { 0.0 }).collect()
    };
    let judged = |score, clip| {
        let settings =
            EventSettings { score, clip, games_per_match: Some(1200), ..settings(3, BOUNDS) };
        let report = run(&settings, &NAMES[..3], 1, rules);
        (report.matches[0].verdict, standing(&report, "ann").rank)
    };
    assert_eq!(judged(None, None), (Verdict::B, 3));
    assert_eq!(judged(Some(Score::Rank), None), (Verdict::A, 1));
    assert_eq!(judged(None, Some([-0.2, 0.2])), (Verdict::A, 1));
}

#[test]
fn a_forfeit_counts_once_for_its_agent_and_the_others_are_still_judged() {
    let cy_crashes = |deal: Deal| {
        let (agents, returns) = (deal.agents, ladder(deal));
        returns
            .into_iter()
            .zip(agents)
            .map(|(value, &agent)| if agent == 2 { FORFEIT } else { value })
            .collect()
    };
    for (seats, agents, forfeits) in [(3, 4, 603), (4, 3, 204), (2, 3, 20), (1, 3, 10)] {
        let report = run(&settings(seats, BOUNDS), &NAMES[..agents], 1, cy_crashes);
        let last = report.standings.last().unwrap();
        assert_eq!((&*last.agent, last.forfeits, last.mean_return), ("cy", forfeits, Some(-5.0)));
        assert_eq!(
            report.standings.iter().map(|standing| standing.forfeits).sum::<u64>(),
            forfeits
        );
        assert!(
            report
                .notes
                .iter()
                .any(|note| note.text == format!("cy forfeited {forfeits} games (crash)."))
        );
        assert!(report.matches[0].tally.games >= 200 && !report.provisional);
        assert_eq!(
            report.matches[1].retired.as_ref().map(|it| it.agents.concat()),
            (seats <= 2).then(|| "cy".into())
        );
    }
}

#[test]
fn repeated_games_are_no_evidence_unless_chance_deals_them() {
    for (seats, chance) in [1, 2, 4].into_iter().flat_map(|seats| [(seats, false), (seats, true)]) {
        let mut settings = settings(seats, BOUNDS);
        settings.outside.as_mut().unwrap().info.as_mut().unwrap().chance = chance;
        let report = run(&settings, &NAMES[..4], 1, |deal| {
            deal.agents.iter().map(|&agent| 2.0 * agent as f64 - 3.0).collect()
        });
        assert_eq!(report.matches[0].verdict, if chance { Verdict::B } else { Verdict::Withheld });
    }
}

#[test]
fn a_book_counts_each_opening_once_over_all_tables() {
    let mut event = plan(&settings(3, BOUNDS), &NAMES, stream(1));
    event.book_size = Some(4);
    let report = judge(&event, &play(&event, stream(1), ladder));
    let played = &report.matches[3];
    assert_eq!((played.trials.won, played.verdict), (4, Verdict::Undecided));
    assert!(played.note(NoteKind::RepeatedOpenings).is_some());
}

#[test]
fn tables_end_at_the_same_games_in_any_order_of_play() {
    for seats in [1, 2, 3] {
        let settings = EventSettings {
            stop: Stop::Decided,
            games_per_match: Some(1200),
            ..settings(seats, BOUNDS)
        };
        let event = plan(&settings, &NAMES[..4], stream(1));
        let (all, tables) = (play(&event, stream(1), ladder), event.matches.len());
        let whole = judge(&event, &all);
        assert!(
            whole
                .matches
                .iter()
                .all(|played| played.verdict == Verdict::A && played.p_adjusted <= 0.05)
        );
        assert!(whole.tables.iter().all(|table| table.games < 1200));

        let (mut stopper, mut rng) =
            (TableStopper::open(&event, &Played::default()).unwrap().unwrap(), Rng::new(1));
        let (mut open, mut ends): (Vec<usize>, _) = ((0..tables).collect(), vec![0; tables]);
        while !open.is_empty() {
            let table = rng.pick(&open);
            let batch = ends[table]..ends[table] + 1 + rng.below(40) as u64;
            ends[table] = batch.end;
            let ended = stopper.read(&all, table, batch).unwrap();
            open.retain(|table| !ended.contains(table));
        }
        let cut = |(table, end): (usize, u64)| {
            let key = table.to_string();
            (key.clone(), all.0[&key].iter().take(end as usize).cloned().collect())
        };
        assert_eq!(judge(&event, &Played(ends.into_iter().enumerate().map(cut).collect())), whole);
    }
}

#[test]
fn half_a_trial_is_not_judged() {
    let event = plan(&settings(4, BOUNDS), &NAMES[..4], stream(1));
    let mut played = play(&event, stream(1), ladder);
    played.0.get_mut("0").unwrap().truncate(42);
    let report = judge(&event, &played);
    assert_eq!((report.games, report.matches[0].tally.games, report.provisional), (42, 40, true));
    let unplayed = judge(&event, &Played::default());
    assert_eq!(
        (unplayed.standings[0].mean_return, &*unplayed.matches[0].verdict_text),
        (None, "not played yet")
    );
}

#[test]
fn a_budget_is_spent_evenly_and_nearly_in_full() {
    let names: Vec<String> = (0..30).map(|agent| format!("agent {agent}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    for (agents, budget) in [(6, 100), (6, 1000), (12, 3900), (30, 400), (30, 39_000)] {
        let settings =
            EventSettings { budget: Some(budget), games_per_match: None, ..settings(4, None) };
        let Meetings { tables, games } =
            Meetings::new(&settings, &names[..agents], stream(1)).unwrap();
        assert!(
            (budget * 9 / 10..=budget).contains(&(tables.len() as u64 * games.unwrap())),
            "{agents} {budget}"
        );
        let counts =
            (0..agents).map(|agent| tables.iter().filter(|table| table.contains(&agent)).count());
        assert!(counts.clone().max().unwrap() <= counts.min().unwrap() + 1);
    }
    let sparse = EventSettings { budget: Some(40), games_per_match: None, ..settings(4, BOUNDS) };
    let report = run(&sparse, &names[..12], 1, |deal| cards_and_luck(deal, |_| 0.0));
    assert_eq!((report.matches.len(), report.provisional), (66, false));
    assert!(report.matches.iter().any(|played| played.verdict_text == "never met"));
}

#[test]
fn a_gauntlet_compares_only_its_first_agent() {
    let report = run(
        &EventSettings { schedule: Schedule::Gauntlet, ..settings(3, BOUNDS) },
        &NAMES,
        1,
        ladder,
    );
    assert_eq!((report.tables.len(), report.matches.len()), (6, 4));
    assert!(report.matches.iter().all(|played| played.a == "ann" && played.tally.games == 603));
}

#[test]
fn every_agent_has_copies_beside_each_other_one_equally_often() {
    let (lineup, mut sides) = (Lineup::Table { agents: 5, stream: stream(1) }, [0; 7]);
    let (owners, plan) =
        (lineup.agents_of_sides(7), &plan(&settings(7, None), &NAMES, stream(1)).matches[0].plan);
    let mut doubled_with_first = [0; 5];
    for game in (0..35 * 400).step_by(7) {
        lineup.seat(plan, game, &mut sides);
        let is_doubled = |agent| sides.iter().filter(|&&side| owners[side] == agent).count() == 2;
        (1..5)
            .filter(|&agent| is_doubled(0) && is_doubled(agent))
            .for_each(|agent| doubled_with_first[agent] += 1);
    }
    assert!(
        doubled_with_first[1..].iter().all(|count| (160..240).contains(count)),
        "{doubled_with_first:?}"
    );
}

#[test]
fn designs_without_power_are_named_before_play() {
    let warning =
        |settings| warnings_before_play(&plan(&settings, &NAMES[..4], stream(1))).concat();
    let wide = || settings(3, Some([-24_576.0, 49_152.0]));
    assert!(
        ["-24576 to 49152", "`score: rank`", "`clip"]
            .iter()
            .all(|part| warning(wide()).contains(part))
    );
    assert_eq!(warning(EventSettings { score: Some(Score::Rank), ..wide() }), "");
    assert_eq!(warning(EventSettings { clip: BOUNDS, ..wide() }), "");
    let short = |games| EventSettings { games_per_match: Some(games), ..settings(3, None) };
    assert!(warning(short(9)).contains("at least 12") && warning(short(12)).is_empty());
    let sweep = |games| {
        run(&short(games), &NAMES[..4], 1, |deal| {
            deal.agents.iter().map(|&agent| -(agent as f64)).collect()
        })
    };
    assert_eq!(
        [9, 12].map(|games| sweep(games).matches[2].verdict),
        [Verdict::Undecided, Verdict::A]
    );
}

#[test]
fn methods_are_compared_by_their_copies_leads() {
    let names = ["p#1", "p#2", "p#3", "q#1", "q#2", "q#3", "random"];
    let report = run(&settings(3, BOUNDS), &names, 1, |deal| {
        cards_and_luck(deal, |agent| f64::from(agent < 3))
    });
    assert!((report.methods[0].score.unwrap() - 1.0).abs() < 0.1);
    let verdicts: Vec<Verdict> =
        report.method_comparisons.iter().map(|compared| compared.verdict).collect();
    assert_eq!(verdicts, [Verdict::A, Verdict::A, Verdict::Undecided]);
}

#[test]
fn as_text() {
    let named = |name: &str, settings| {
        plan(&EventSettings { name: name.into(), ..settings }, &NAMES[2..], stream(1))
    };
    let events =
        vec![named("by returns", settings(3, BOUNDS)), named("by rank", settings(4, None))];
    let rules = |deal: Deal| cards_and_luck(deal, |agent| [1.2, 0.2, 0.0][agent]);
    let judged = events.iter().map(|event| judge(event, &play(event, stream(1), rules))).collect();
    let (name, file, seed) = ("Card night".into(), "t.yaml".into(), Seed("1".into()));
    let manifest = Manifest {
        name,
        file,
        seed,
        arena_version: String::new(),
        started: String::new(),
        shard: None,
        events,
    };
    let report = Report::of_events(&manifest, judged);
    insta::assert_snapshot!(
        render(&report, Format::Table, Table::default(), Style::default()).unwrap()
    );
}
