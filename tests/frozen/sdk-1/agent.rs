//! An agent on the SDK of release 1. Never edit it: every later SDK must build it, and it must
//! then play the same games.

use std::path::Path;

use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::games::connect4::{Column, ConnectFour, ConnectFourView};
use arena_sdk::games::{Game, MoveCode};
use arena_sdk::{
    Agent, AnyGame, AnyMove, End, Host, NoSettings, OpenGames, Outcome, Plays, Resign, Result, Rng,
    Seat, Series, Setup, Start, State, StateFile, Status, Turn,
};
use serde::{Deserialize, Serialize};

const FILE: StateFile = StateFile::new("learned.json", 1);

#[derive(Serialize, Deserialize)]
struct Settings {
    playouts: u32,
    patience: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { playouts: 2, patience: 42 }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Learned {
    games: u32,
    /// The rewards of the games that ended in each column.
    rewards: [i32; 7],
}

struct Frozen {
    settings: Settings,
    learned: Learned,
    host: Host,
    states: [State; 2],
    rng: Rng,
    learns: bool,
    why: Option<String>,
}

impl Agent for Frozen {
    type Game = ConnectFour;
    type Settings = Settings;
    const NAME: &str = "frozen";
    const ABOUT: &str = "Tries each move in the simulator and by the rules";
    const SETTINGS_HELP: &[(&str, &str)] = &[("playouts", "Random games for each move")];
    const LEARNS: bool = true;
    const NEEDS_TRAINING: bool = false;

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        ensure!(setup.game() == ConnectFour::FACTS.name && !setup.is_hidden());
        ensure!(ConnectFour::start(setup.options::<ConnectFour>()?).legal_moves().len() == 7);
        let learned = setup.state_dir().map(|dir| FILE.load(dir)).transpose()?.flatten();
        let host = setup.host();
        if settings.patience < 4 {
            host.warn("it gives up early");
        }
        Ok(Self {
            settings,
            learned: learned.unwrap_or_default(),
            states: [host.new_state(), host.new_state()],
            host,
            rng: Rng::new(0),
            learns: false,
            why: None,
        })
    }

    fn start(&mut self, start: &Start) -> Result<()> {
        ensure!(Seat::BOTH.contains(&start.seat) && (start.training || !start.both_seats));
        (self.rng, self.learns) = (Rng::new(start.seed), start.learn);
        self.why = start.explain.then(String::new);
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<ConnectFour>) -> Result<Column> {
        if turn.moves().len() >= self.settings.patience {
            return Err(Resign.into());
        }
        ensure!(turn.time_budget() <= turn.time_limit() && turn.increment().is_none());
        let (position, seat) = (turn.position()?, turn.seat());
        let ConnectFourView { discs } = turn.view();
        ensure!(discs == position.view(seat).discs);
        let [root, next] = &mut self.states;
        turn.sample(root);
        ensure!(root.status() == Status::ToMove(seat) && root.key() == position.key());

        let mut best = (i32::MIN, turn.random_move());
        for column in turn.legal() {
            let mut score = self.learned.rewards[column.code() as usize];
            for _ in 0..self.settings.playouts {
                next.copy_from(root);
                next.play(AnyMove(column.code()));
                score += next.play_out(&mut self.rng).reward(seat);
                let mut game = position;
                game.play(column);
                score += game.play_out(turn.rng()).reward(seat);
            }
            if score > best.0 {
                best = (score, column);
            }
        }
        turn.report(best.0, 1);
        if let Some(why) = &mut self.why {
            *why = format!("{} scores {}", self.host.move_text(best.1), best.0);
        }
        Ok(best.1)
    }

    fn end(&mut self, end: &End<ConnectFour>) -> Result<()> {
        let mut game = end.starting_position()?;
        end.moves().for_each(|column| game.play(column));
        ensure!(game.view(end.seat()) == end.view());
        ensure!(game.status().outcome().is_some() == end.played_out());
        if self.learns {
            let last = end.moves().last().context("a game without moves")?;
            self.learned.rewards[last.code() as usize] += end.reward();
            self.learned.games += 1;
        }
        Ok(())
    }

    fn has_finished_training(&self) -> bool {
        self.learned.games >= 6
    }

    fn save(&mut self, state_dir: &Path) -> Result<()> {
        self.host.log("saving");
        FILE.save(state_dir, &self.learned)
    }

    fn explain(&mut self) -> Option<String> {
        self.why.clone()
    }

    fn series(&self) -> Vec<Series> {
        let points = [(0.0, f64::from(self.learned.games))];
        vec![Series::lines("Games heard", "Saves", "Games").with("all", points)]
    }

    fn command(args: &[String]) -> Result<u8> {
        println!("{} {}", AnyGame::GAMES, args[1..].join(" "));
        Ok(0)
    }
}

arena_sdk::export_agent!(Frozen);

/// An agent with only what it must have, for many games. A crate exports one, so this is only built.
pub struct Least(State);

impl Agent for Least {
    type Game = OpenGames;
    type Settings = NoSettings;
    const NAME: &str = "least";
    const ABOUT: &str = "Takes a win";

    fn new(_: NoSettings, setup: &Setup) -> Result<Self> {
        Ok(Self(setup.host().new_state()))
    }

    fn choose(&mut self, turn: &mut Turn<OpenGames>) -> Result<AnyMove> {
        let (won, mut moves) = (Status::Over(Outcome::won_by(turn.seat())), Vec::new());
        turn.sample(&mut self.0);
        self.0.push_legal(&mut moves);
        let winning = moves.into_iter().find(|&mv| {
            turn.sample(&mut self.0);
            self.0.play(mv) == won
        });
        Ok(winning.unwrap_or_else(|| turn.random_move()))
    }
}
