//! An agent for the game `pick`. Never edit it: every later SDK must build it, and it must then pick
//! the highest numbers.

use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::{
    Agent, AnyGame, AnyMove, End, GameFacts, Host, NoSettings, Result, Setup, Start, State, Turn,
};
use serde::Deserialize;

#[derive(Deserialize)]
struct Options {
    seats: usize,
    numbers: u32,
}

struct Greedy {
    host: Host,
    state: State,
    facts: GameFacts,
    seat: usize,
}

impl Agent for Greedy {
    type Game = AnyGame;
    type Settings = NoSettings;
    const NAME: &str = "greedy";
    const ABOUT: &str = "Tries each move in a game of one round";
    const OUTSIDE_GAMES: Option<&str> = Some("other(a=1,b=2), pick");
    const ANY_KIND: bool = true;
    const ANY_SIZE: bool = true;
    const NEEDS_VIEW: bool = true;
    const NEEDS_SIMULATOR: bool = true;

    fn new(_: NoSettings, setup: &Setup) -> Result<Self> {
        let (host, facts) = (setup.host(), setup.facts().clone());
        let options: Options = facts.options()?;
        ensure!(facts.seats == options.seats && facts.bounds == [0.0, options.numbers.into()]);
        ensure!(facts.amounts && facts.searchable);
        ensure!(!(facts.built_in || facts.hidden || facts.chance || facts.simultaneous));
        Ok(Self { state: host.new_state(), host, facts, seat: 0 })
    }

    fn start(&mut self, start: &Start) -> Result<()> {
        self.seat = start.seat_index;
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<AnyGame>) -> Result<AnyMove> {
        let (seat, state, mut view) = (turn.seat_index(), &mut self.state, Vec::new());
        ensure!(seat == self.seat && turn.json_view::<Vec<u32>>()?.len() == seat);
        let mut best = None;
        for mv in turn.legal() {
            turn.sample(state);
            state.read_view(seat, &mut view);
            ensure!(view.starts_with(b"[") && state.move_text(mv) == self.host.move_text(mv));
            ensure!(state.to_move() == Some(seat) && state.movers() == 1 << seat);
            ensure!(state.advance(mv) == Some(seat + 1).filter(|&next| next < self.facts.seats));
            state.finish(turn.rng());
            best = best.max(Some((state.value(seat) as u32, mv)));
        }
        Ok(best.context("there is no move")?.1)
    }

    fn end(&mut self, end: &End<AnyGame>) -> Result<()> {
        ensure!(end.value() == f64::from(end.json_view::<Vec<u32>>()?[end.seat_index()]));
        Ok(())
    }
}

arena_sdk::export_agent!(Greedy);
