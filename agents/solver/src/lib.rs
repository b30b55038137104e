//! Perfect play at Quarto and Connect Four: a small book, and then a proof for every move.

mod book;
mod choice;
mod commands;
mod connect4;
mod input;
mod player;
mod prover;
mod quarto;
mod review;
mod rules;
mod search;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod value;

use std::time::Duration;

use arena_sdk::anyhow::ensure;
use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;
use arena_sdk::games::{Game, MoveCode};
use arena_sdk::{Agent, AnyMove, Host, Plays, Result, Setup, Start, State, Turn};

use player::{Basis, Player};
use rules::Solvable;
use settings::Settings;

/// The score of a proven win. It is below every mate, as the win's length is not known.
const WIN_SCORE: i32 = 20_000;
/// The share of a running clock that a move may take. Few moves of a game take any time.
const CLOCK_SHARE: u32 = 4;

enum SolvedGames {}

impl Plays for SolvedGames {
    type Move = AnyMove;
    const GAMES: &str = "quarto,connect4";
}

enum AnyPlayer {
    Quarto(Player<Quarto>),
    ConnectFour(Player<ConnectFour>),
}

struct Solver {
    player: AnyPlayer,
    link: Link,
}

/// What a player needs to answer the host.
struct Link {
    host: Host,
    state: State,
    move_time: Option<Duration>,
}

impl Agent for Solver {
    type Game = SolvedGames;
    type Settings = Settings;
    const NAME: &str = "solver";
    const ABOUT: &str = "Plays perfectly, and warns if a move is not proven";
    const SETTINGS_HELP: &[(&str, &str)] = settings::HELP;

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        settings.check()?;
        ensure!(setup.facts().built_in, "it plays only the built-in `quarto` and `connect4`");
        let state = setup.state_dir();
        let player = if setup.game() == Quarto::FACTS.name {
            AnyPlayer::Quarto(Player::new(setup.options::<Quarto>()?, &settings, state)?)
        } else {
            AnyPlayer::ConnectFour(Player::new(setup.options::<ConnectFour>()?, &settings, state)?)
        };
        let move_time = settings.move_ms.map(|ms| Duration::from_millis(ms.into()));
        let host = setup.host();
        Ok(Self { player, link: Link { state: host.new_state(), host, move_time } })
    }

    fn start(&mut self, _: &Start) -> Result<()> {
        match &mut self.player {
            AnyPlayer::Quarto(player) => player.start(),
            AnyPlayer::ConnectFour(player) => player.start(),
        }
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<SolvedGames>) -> Result<AnyMove> {
        Ok(match &mut self.player {
            AnyPlayer::Quarto(player) => self.link.answer(player, turn),
            AnyPlayer::ConnectFour(player) => self.link.answer(player, turn),
        })
    }

    fn explain(&mut self) -> Option<String> {
        match &self.player {
            AnyPlayer::Quarto(player) => player.explain(),
            AnyPlayer::ConnectFour(player) => player.explain(),
        }
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

impl Link {
    fn answer<G: Solvable>(
        &mut self,
        player: &mut Player<G>,
        turn: &mut Turn<SolvedGames>,
    ) -> AnyMove {
        let game: G = self.position(turn);
        let running = turn.increment().and(turn.time_limit()).map(|left| left / CLOCK_SHARE);
        let time = turn.time_budget().max(running).into_iter().chain(self.move_time).min();
        let (mv, decision) = player.choose(&game, time, turn.rng());
        let remedy = match decision.basis {
            Basis::Book | Basis::Search => {
                turn.report((decision.at_least as i32 - 1) * WIN_SCORE, game.moves_left());
                None
            }
            Basis::Forced => None,
            Basis::OutOfNodes => Some("Raise `nodes`"),
            Basis::OutOfTime if time == self.move_time => Some("Raise `move_ms`"),
            Basis::OutOfTime => Some("Give it more `time`"),
        };
        if let Some(remedy) = remedy {
            self.host
                .warn(&format!("some of its moves are not proven, and may be mistakes. {remedy}"));
            let line: Vec<String> = turn.moves().map(|mv| self.host.move_text(mv)).collect();
            self.host.log(&format!(
                "not proven: {} after [{}]",
                self.host.move_text(mv),
                line.join(" ")
            ));
        }
        AnyMove(mv.code())
    }

    /// A turn has a typed position only for an agent of one game, so this one comes from the simulator.
    fn position<G: Game>(&mut self, turn: &mut Turn<SolvedGames>) -> G {
        let mut bytes = Vec::new();
        turn.sample(&mut self.state);
        self.state.read_view(turn.seat_index(), &mut bytes);
        G::from_view(&bytemuck::pod_read_unaligned(&bytes[..size_of::<G::View>()]), turn.rng())
    }
}

arena_sdk::export_agent!(Solver);
