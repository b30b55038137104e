//! The command line: one module a command, each with its `Args` and a `run`.

mod agent;
mod check;
mod completions;
mod engine;
mod export;
mod feedback;
mod init;
mod list;
mod man;
mod merge;
mod new;
mod play;
mod rate;
mod replay;
mod report;
mod rules;
mod run;
mod schema;
mod serve;
mod slurm_step;
mod stats;
mod tune;
mod worker;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::error::{self, Exit};
use crate::base::output::{ReaderLeft, note};

/// A tournament arena for game-playing agents: is this agent really better, or was it luck?
#[derive(Parser)]
#[command(name = "arena", version)]
#[command(after_help = "Start with:\n  arena init\n  arena run tournament.yaml")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Run(run::Args),
    Match(Box<run::duel::Args>),
    Tune(tune::Args),
    Report(report::Args),
    Serve(serve::Args),
    Replay(replay::Args),
    Export(export::Args),
    Feedback(feedback::Args),
    Merge(merge::Args),
    Rate(rate::Args),
    Stats(stats::Args),
    New(new::Args),
    Check(check::Args),
    Play(play::Args),
    Rules(rules::Args),
    List(list::Args),
    Engine(engine::Args),
    Agent(agent::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Man(man::Args),
    /// Holds one library for a referee.
    #[command(hide = true)]
    HostLibrary,
    /// Holds one game's library, and speaks the game protocol for it.
    #[command(hide = true)]
    HostGame {
        library: std::path::PathBuf,
    },
    #[command(hide = true)]
    Worker(worker::Args),
    #[command(hide = true)]
    SlurmStep(slurm_step::Args),
    #[command(hide = true)]
    InPlugin(agent::PluginArgs),
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Report(args) => report::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Feedback(args) => feedback::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Match(args) => run::duel::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Engine(args) => engine::run(&args),
        Command::List(args) => list::run(&args),
        Command::Agent(args) => agent::run(&args),
        Command::Worker(args) => worker::run(&args),
        Command::InPlugin(args) => agent::run_in_plugin(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Init(args) => init::run(&args),
        Command::SlurmStep(args) => slurm_step::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions(args) => completions::run(&args),
        Command::Man(args) => man::run(&args),
        Command::HostLibrary => crate::play::player::serve().map(|()| Exit::Done),
        Command::HostGame { library } => {
            crate::play::rules::server::serve_library(&library).map(|()| Exit::Done)
        }
    };
    ExitCode::from(result.unwrap_or_else(|error| explain(&error)) as u8)
}

fn explain(error: &anyhow::Error) -> Exit {
    if error.is::<ReaderLeft>() {
        return Exit::Done;
    }
    note(&format!("error: {error:#}"));
    if error::is_bad_input(error) { Exit::BadInput } else { Exit::Failed }
}

/// What `new` writes and `check` checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Agent,
    Game,
}

/// The formats of a command that prints one small answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    #[value(alias = "table")]
    Text,
    Json,
}
