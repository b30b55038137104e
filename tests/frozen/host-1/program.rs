//! A program on the host library of release 1. Never edit it: every later library must build it
//! and pass it. Structs may gain fields and enums variants, so it neither builds the former nor
//! matches the latter in full.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use arena::error::{BadInput, Exit, is_bad_input};
use arena::export::{self, Filter, GameResult, Played, Stage, StoredMatch};
use arena::plan::{
    AgentPlan, Checkpoint, EventPlan, Manifest, MatchPlan, Pairing, Shard, Skipped, TrainingPlan,
};
use arena::record::{Damaged, Details, Ending, GameId, GameRecord, Mark, Moves, StoredGame};
use arena::results::{
    AgainstRandom, AgentSeries, Bound, Curve, CurvePoint, EventReport, Forfeits, Hypothesis,
    Length, MatchReport, Method, MethodComparison, Note, NoteKind, Report, Requirement, Retirement,
    SeatAdvantage, Seen, SprtReport, Standing, StopKind, Stretch, Tally, Timing, Training,
    TrialUnit, Trials, Verdict,
};
use arena::settings::{
    Adjudicate, AgentSettings, CommandSettings, DrawRule, Entry, Event, EventSettings, Isolation,
    Limits, OnBroken, OpeningOrder, OpeningSource, Openings, Opponent, Params, Place, Program,
    Protocol, Ranks, ResignRule, Schedule, Seats, Seed, Sprt, SprtModel, Stop, TimeControl,
    TimeLimit, Tournament, Train,
};
use arena::store::{PAGE_FILE, STORE_FILE, Store};
use arena::tables::{self, Format, Style, Table};
use arena::{file, page, results};
use arena_games::{GameSpec, Outcome, Position, Seat};
use arena_sdk::Series;
use clap::Parser;
use serde_json::Value;
use tempfile::TempDir;

/// Builds only if each type has these fields.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $kind:ty),* })*) => {
        $(const _: fn(&$owner) = |value| { $(let _: &$kind = &value.$field;)* };)*
    };
}

/// Builds only if each enum has these variants.
macro_rules! variants {
    ($($owner:ident { $($variant:ident),* })*) => {
        $(const _: &[$owner] = &[$($owner::$variant),*];)*
    };
}

fields! {
    Tournament { name: String, file: PathBuf, seed: Option<Seed>, plugin_dirs: Vec<PathBuf>,
        events: Vec<Event> }
    Event { settings: EventSettings, entries: Vec<Entry>, place: Place }
    Place { file: String, line: Option<usize> }
    EventSettings { name: String, game: GameSpec, games_per_match: Option<u64>, schedule: Schedule,
        paired: bool, seats: Seats, openings: Option<Openings>, time: Option<TimeControl>,
        adjudicate: Adjudicate, on_broken: Option<OnBroken>, alpha: f64, stop: Stop,
        baseline: Option<String>, isolation: Isolation, memory: u64 }
    Openings { source: OpeningSource, order: OpeningOrder, repeat: Option<u64> }
    Adjudicate { max_moves: Option<usize>, resign: Option<ResignRule>, draw: Option<DrawRule> }
    ResignRule { score: i32, moves: usize }
    DrawRule { score: i32, moves: usize, after: usize }
    Sprt { elo0: f64, elo1: f64, alpha: f64, beta: f64, model: SprtModel }
    TimeControl { limit: TimeLimit, margin: Duration, startup: Duration }
    AgentSettings { name: Option<String>, program: Program, params: Params, dir: Option<PathBuf>,
        env: BTreeMap<String, String>, read: Vec<PathBuf>, time: Option<TimeControl>,
        train: Option<Train>, learn: bool, state: Option<PathBuf>, method: Option<String> }
    Train { games: u64, against: Opponent, checkpoints: u64 }
    CommandSettings { argv: Vec<String>, cwd: PathBuf, protocol: Protocol,
        options: Vec<(String, String)>, limits: Limits, ranks: Option<Ranks> }
    Limits { depth: Option<u32>, nodes: Option<u64> }

    Manifest { name: String, file: PathBuf, seed: Seed, arena_version: String, started: String,
        shard: Option<Shard>, events: Vec<EventPlan> }
    Shard { index: u64, count: u64 }
    EventPlan { settings: EventSettings, agents: Vec<AgentPlan>, skipped: Vec<Skipped>,
        baseline: Option<usize>, book_size: Option<u64>, matches: Vec<Pairing> }
    AgentPlan { name: String, settings: AgentSettings, plugin: Option<String>, hash: String,
        series: Vec<Series>, training: Option<TrainingPlan> }
    Skipped { name: String, reason: String }
    Pairing { a: usize, b: usize, plan: MatchPlan, extended_from: Option<u64> }
    MatchPlan { key: String, games: Option<u64>, a_leads: bool, alternates: bool }
    TrainingPlan { plan: MatchPlan, earlier_games: u64, measured_against: String,
        checkpoints: Vec<Checkpoint> }
    Checkpoint { after_games: u64, plan: MatchPlan }

    GameRecord { position: String, moves: Vec<u32>, opening_plies: usize, outcome: Outcome,
        ending: Ending, micros: [u64; 2], details: Details }
    StoredGame<'_> { outcome: Outcome, ending: Ending, micros: [u64; 2], moves: Moves<'_>,
        opening_plies: usize, position: &str }
    Details { reason: String, evaluations: Vec<(usize, i32, u32)>,
        explanations: Vec<(usize, String)> }
    GameId { index: u64 }
    StoredMatch<'_> { event: &EventPlan, plan: &MatchPlan, stage: Stage, sides: [&str; 2],
        trained_games: Option<u64>, rules: Box<dyn Position> }
    Played<'_> { of: &StoredMatch<'_>, index: u64, record: GameRecord }

    Report { format: u32, name: String, seed: Value, games_played_now: u64,
        events: Vec<EventReport>, leaderboard: Vec<AgainstRandom>, timing: Vec<Timing> }
    Timing { event: String, agent: String, seconds_per_move: Option<f64> }
    AgainstRandom { event: String, game: String, agent: String, tally: Tally, low: f64, high: f64,
        verdict: Verdict, verdict_text: String, provisional: bool }
    EventReport { name: String, game: String, game_options: Value, alpha: f64, paired: bool,
        stop: StopKind, baseline: Option<String>, gauntlet: bool, games: u64, provisional: bool,
        standings: Vec<Standing>, matches: Vec<MatchReport>, cycles: Vec<Vec<String>>,
        first_seat: Option<SeatAdvantage>, training: Vec<Training>, curves: Vec<Curve>,
        methods: Vec<Method>, method_comparisons: Vec<MethodComparison>, series: Vec<AgentSeries>,
        skipped: Vec<Skipped>, notes: Vec<Note> }
    Standing { rank: usize, agent: String, tally: Tally, forfeits: u64, elo: Option<f64>,
        elo_low: Option<f64>, elo_high: Option<f64>, elo_bound: Option<Bound>,
        ahead_of_next: Option<bool>, seconds_per_move: Option<f64>, params: Params }
    SeatAdvantage { seat: String, score: f64, low: f64, high: f64 }
    Training { agent: String, against: String, games: u64, earlier_games: u64, planned_games: u64,
        forfeits: u64 }
    Curve { agent: String, method: Option<String>, copies: usize, against: String,
        points: Vec<CurvePoint> }
    CurvePoint { trained_games: u64, tally: Tally, low: f64, high: f64 }
    Method { name: String, copies: Vec<String>, against: Option<String>, scores: Vec<f64>,
        score: Option<f64>, low: Option<f64>, high: Option<f64> }
    MethodComparison { a: String, b: String, difference: f64, low: f64, high: f64, p: f64,
        p_adjusted: f64, verdict: Verdict, verdict_text: String, provisional: bool }
    AgentSeries { agent: String, against: Option<String>, series: Series }
    MatchReport { a: String, b: String, tally: Tally, end: u64, score_low: f64, score_high: f64,
        pairs: [u64; 5], trials: Trials, examples: [Option<u64>; 3], moves: u64,
        first_seat_wins: u64, second_seat_wins: u64, by_seat: [Tally; 2], p: f64, p_adjusted: f64,
        verdict: Verdict, verdict_text: String, notes: Vec<Note>, provisional: bool,
        survives_looking: bool, games_to_settle: Option<u64>, distinct_games: u64,
        distinct_games_capped: bool, lengths: Vec<Length>, seconds_per_move: [Option<f64>; 2],
        forfeits: Vec<Forfeits>, retired: Option<Retirement>, decided: Option<results::Path>,
        sprt: Option<SprtReport>, in_order: Vec<Stretch> }
    Seen { tally: Tally, low: f64, high: f64, verdict: Verdict }
    Tally { games: u64, wins: u64, draws: u64, losses: u64, score: Option<f64> }
    Trials { unit: TrialUnit, won: u64, tied: u64, lost: u64 }
    Note { kind: NoteKind, text: String, remedy: Option<String> }
    Length { moves: usize, games: u64 }
    Forfeits { agent: String, kind: Ending, games: u64, first_game: u64, reason: String }
    Retirement { agents: Vec<String>, unplayed_games: u64 }
    results::Path { lower: Option<f64>, upper: f64, path: Vec<(u64, f64)> }
    SprtReport { llr: f64, result: Option<Hypothesis>, settings: Sprt, course: results::Path }
    Stretch { first_game: u64, tally: Tally }
    Style { colour: bool }
}

variants! {
    Exit { Done, Failed, BadInput, RequirementUnmet, Interrupted }
    Schedule { RoundRobin, Gauntlet }
    Seats { Alternate, Fixed }
    OnBroken { Stop, Skip }
    Isolation { Worker, Process, Sandbox }
    OpeningOrder { Random, Sequential }
    Stop { Fixed, Decided }
    SprtModel { Normalized, Logistic }
    TimeLimit { None }
    Opponent { Itself, Initial }
    Protocol { Json, Uci, Ucci, Gtp }
    Ranks { FromZero, FromOne }
    Ending { Rules, Resignation, Adjudication, IllegalMove, Time, Crash, Error, Protocol, Memory }
    Mark { Forfeited, Lost, Drew, Won, WonByForfeit }
    Stage { Rated, Training, Checkpoint }
    GameResult { Win, Loss, Draw, First, Second, Forfeit }
    StopKind { Fixed, Decided, Sprt }
    TrialUnit { Pair, Game, Opening }
    Verdict { A, B, Undecided, Withheld }
    Hypothesis { H0, H1 }
    NoteKind { Unfinished, Extended, FixedSeats, Learning, IdenticalGames, Sprt, Retired, Forfeits,
        Skipped, Training, RepeatedOpenings, RepeatedGames, Undecided, Unconnected, Bounds, Cycle,
        Methods, FirstSeat }
}

/// The `arena` binary is this call alone, so every end-to-end test runs it.
const _: fn() -> ExitCode = arena::cli::main;

fn fixture() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/stores/1")
}

fn stored() -> Result<(TempDir, Store, Manifest)> {
    let dir = TempDir::new()?;
    fs::copy(fixture().join("results.sqlite"), dir.path().join(STORE_FILE))?;
    let store = Store::open(dir.path())?;
    let manifest = store.manifest()?;
    Ok((dir, store, manifest))
}

fn agent(entry: &Entry) -> &AgentSettings {
    let Entry::Agent { agent, found: false, place: Place { .. }, .. } = entry else { panic!() };
    agent
}

#[test]
fn it_loads_a_file() -> Result<()> {
    let tournament: Tournament = file::load(&fixture().join("t.yaml"))?;
    assert_eq!(tournament.seed, Some(Seed("1".into())));
    let games = tournament.events.iter().map(|event| event.settings.game.name());
    assert!(games.eq(["durak", "tictactoe", "xiangqi", "go", "quarto", "connect4"]));
    assert_eq!(tournament.events[3].settings.game, "go:size=5".parse::<GameSpec>()?);

    let Event { settings, entries, .. } = &tournament.events[0];
    assert_eq!(settings.openings.as_ref().unwrap().source, OpeningSource::RandomMoves(3));
    assert_eq!(settings.games_per_deal(), 2);
    let Program::Command(command) = &agent(&entries[1]).program else { panic!() };
    assert_eq!(command.argv, ["sh", "first.sh"]);
    assert_eq!(agent(&entries[1]).train.as_ref().unwrap().against, Opponent::Agent("one".into()));
    assert_eq!(agent(&entries[2]), &AgentSettings::new(Program::Plugin("random".into())));
    assert_eq!(agent(&entries[2]).program.name(), "random");
    assert_eq!(agent(&entries[2]).clock(settings), TimeControl::DEFAULT);
    assert_eq!(TimeControl::DEFAULT.limit, TimeLimit::Move(Duration::from_secs(10)));
    Ok(())
}

#[test]
fn it_reads_bytes_and_tells_bad_input() -> Result<()> {
    let read = |text: &str| file::from_bytes(text.as_bytes(), Path::new("/league/t.yaml"));
    let plain = read("game: quarto")?.events.remove(0);
    assert_eq!(plain.settings, EventSettings::new("quarto".parse()?));
    assert_eq!(plain.entries, [Entry::Bundled, Entry::DroppedIn]);

    let Event { settings, entries, .. } = read(
        "{game: xiangqi, time: 10s+1s, openings: {file: book.pgn, plies: 4},
          stop: {sprt: {elo0: 0, elo1: 5}}, agents: [./a.so, random]}",
    )?
    .events
    .remove(0);
    let TimeLimit::Running { base, increment, .. } = settings.time.unwrap().limit else { panic!() };
    assert_eq!([base.as_secs(), increment.as_secs()], [10, 1]);
    let OpeningSource::File { path, plies, .. } = settings.openings.unwrap().source else {
        panic!()
    };
    assert_eq!((path, plies), ("/league/book.pgn".into(), Some(4)));
    assert!(matches!(settings.stop, Stop::Sprt(Sprt { elo1: 5.0, .. })));
    assert_eq!(agent(&entries[0]).program, Program::Library("/league/a.so".into()));
    assert!(!matches!(&entries[1], Entry::Broken { name: _, reason: _, place: _, .. }));

    let error = read("gmae: quarto").unwrap_err();
    assert!(is_bad_input(&error) && error.downcast_ref::<BadInput>().unwrap().0.contains("gmae"));
    assert!(is_bad_input(&Store::open(TempDir::new()?.path()).err().unwrap()));
    assert!(!is_bad_input(&Damaged.into()));
    assert!(serde_json::from_str::<Value>(&file::schema())?["properties"]["events"].is_object());
    Ok(())
}

#[test]
fn it_reads_stored_games() -> Result<()> {
    let (dir, store, manifest) = stored()?;
    assert_eq!((store.dir(), store.latest_manifest()?), (dir.path(), Some(manifest.clone())));
    assert_eq!(serde_json::from_value::<Manifest>(serde_json::to_value(&manifest)?)?, manifest);
    let event = &manifest.events[0];
    assert!(event.agents[event.baseline.unwrap()].is_random());
    let plan = &event.matches[0].plan;
    let spans: Vec<Range<u64>> = store.spans(&plan.key)?;
    assert!(spans.into_iter().flatten().eq(0..4) && store.began(&plan.key)?.is_some());

    let mut games: Vec<GameRecord> = Vec::new();
    store.scan(&plan.key, 0..u64::MAX, |number: u64, game: &StoredGame| {
        let (record, seat) = (game.to_record()?, plan.seat_of_a(number));
        assert!(game.moves.codes().eq(record.moves.clone()) && game.moves.count() > 3);
        assert_eq!(game.mark(seat), Mark::of(record.outcome, record.ending, seat));
        assert!(game.details()?.is_empty() && !game.ending.is_forfeit());
        games.push(record);
        Ok(())
    })?;
    assert_eq!((games.len(), store.game(&plan.key, 4)?), (4, None));
    let first = store.game(&plan.key, 0)?.unwrap();
    assert_eq!((&first, first.outcome, first.ending.name()), (&games[0], Outcome::Second, "rules"));
    assert_eq!(Mark::of(first.outcome, first.ending, Seat::Second).half_points(), 2);

    let id: GameId = "c40e0701aa-1".parse()?;
    assert!(id == GameId::new(plan, 0) && id.fits(plan));
    let (of, record) = export::find_game(&store, &manifest, &id)?;
    assert_eq!((of.title(), of.game()), ("one vs two".into(), &event.settings.game));
    assert_eq!(StoredMatch::rated(event, &event.matches[0]).sides, of.sides);
    assert_eq!(StoredMatch::all(event).last().unwrap().stage.name(), "training");
    let played = Played { of: &of, index: 0, record };
    assert_eq!((played.id(), played.names(), played.winner()), (id, ["one", "two"], Some("two")));
    assert_eq!((played.pair(), played.seconds()), (Some(1), [0.037288, 0.106938]));
    assert_eq!((&*played.moves()[1], played.remarks().len()), ("take", first.moves.len()));
    let end: Box<dyn Position> = played.replay(|_: Seat, _: &dyn Position| ())?;
    assert_eq!(end.status().outcome(), Some(first.outcome));
    assert!(played.start()?.status().outcome().is_none());
    assert!(played.ending(&*end).starts_with("two won"));
    assert!(page::render_game(&manifest, &played)?.contains("c40e0701aa-1"));
    Ok(())
}

#[test]
fn it_reports_as_tables_and_as_a_page() -> Result<()> {
    let (dir, store, manifest) = stored()?;
    let report = Report::build(&store, &manifest)?;
    assert!(report.events.iter().map(|event| event.games).eq([12, 12, 4, 4, 4, 4]));
    let crashes: &MatchReport = report.events[1].match_between("wrong", "minimax").unwrap();
    assert!(crashes.is_between("minimax", "wrong") && crashes.winner_and_loser().is_none());
    assert_eq!(crashes.seen_by("wrong").tally, Tally::new(4, 0, 0).reversed());
    assert_eq!((crashes.forfeits[0].kind, crashes.forfeits[0].games), (Ending::Crash, 4));
    assert!(crashes.note(NoteKind::Sprt).is_none() && Verdict::A.reversed().name() == "b");
    let requirement: Requirement = "one > two".parse().unwrap();
    requirement.validate(&manifest)?;
    assert!(requirement.unmet(&report).unwrap().contains("one > two"));

    let render = |format, table| tables::render(&report, format, table, Style::default());
    assert!(render(Format::Table, Table::default())?.contains("tictactoe-td"));
    assert!(render(Format::Markdown, Table::default())?.contains("| tictactoe-td"));
    let json: Value = serde_json::from_str(&render(Format::Json, Table::default())?)?;
    assert_eq!(json, serde_json::to_value(&report)?);
    for (table, rows) in [(Table::Standings, 14), (Table::Matches, 10), (Table::Curves, 1)] {
        assert_eq!(render(Format::Csv, table)?.lines().count(), 1 + rows);
    }
    let _: fn() -> Style = Style::of_stdout;

    assert!(page::render(&store, &manifest, &report)?.contains("Format 1"));
    assert_eq!(page::save(&store, &manifest, &report)?, dir.path().join(PAGE_FILE));
    assert!(fs::read_to_string(dir.path().join(PAGE_FILE))?.contains("Format 1"));
    Ok(())
}

#[test]
fn it_exports() -> Result<()> {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        filter: Filter,
    }
    let (_dir, store, manifest) = stored()?;
    for (flags, format, games, sample) in [
        ("", export::Format::Jsonl, 40, "\"c40e0701aa-1\""),
        ("--agent wrong --result forfeit", export::Format::Csv, 8, "crash"),
        ("--event durak --stage training", export::Format::Csv, 2, "training"),
        ("", export::Format::Pgn, 4, "[Result "),
        ("", export::Format::Sgf, 4, "SZ[5]"),
    ] {
        let filter = Flags::parse_from(format!("program {flags}").split_whitespace()).filter;
        let mut text = Vec::new();
        assert_eq!(export::write(&store, &manifest, &filter, format, &mut text)?, games);
        assert!(String::from_utf8(text)?.contains(sample), "{sample}");
    }
    Ok(())
}
