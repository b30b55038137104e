//! One agent's keys, with defaults filled in and contradictions refused.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::{FileResult, quoted};
use super::formats::Family;
use super::keys::{AgentKeys, EventKeys, LimitKeys, TrainKeys};
use super::read::{Located, Pairs, as_section, refuse, value};
use super::settings::tuning::Tuning;
use super::source::Source;
use super::tune;
use super::values::{Real, Text, argv, engine_option};
use super::{clock, copies};
use crate::config::settings::{
    AgentSettings, CommandSettings, Entry, EventSettings, Limits, Opponent, Program, Protocol,
    Remote, TimeControl, Train, Usage,
};

/// The event that agents are entered for.
pub struct EventContext<'a> {
    pub keys: &'a EventKeys,
    pub settings: &'a EventSettings,
    pub source: &'a Source,
}

impl EventContext<'_> {
    /// `agent` and its copies, as entries.
    pub fn expand(
        &self,
        mut agent: AgentSettings,
        keys: &Located<AgentKeys>,
        found: bool,
    ) -> FileResult<Vec<Entry>> {
        let tuned = tune::read(&mut agent, keys)?;
        let entry = |mut agent: AgentSettings| {
            agent.time = self.own_clock(keys, &agent.program)?;
            let place = self.source.place(Some(keys.line));
            if !tuned.is_empty() {
                self.source.add_tuning(Tuning {
                    event: self.settings.clone(),
                    agent: agent.clone(),
                    place: place.clone(),
                    settings: tuned.clone(),
                });
            }
            Ok(Entry::Agent { agent: Box::new(agent), found, place })
        };
        copies::expand(agent, keys, &self.source.budget)?.into_iter().map(entry).collect()
    }

    /// The settings of an agent that runs `program`, but for its name, folder and clock.
    pub fn agent_settings(
        &self,
        keys: &AgentKeys,
        mut program: Program,
    ) -> FileResult<AgentSettings> {
        match &mut program {
            Program::Command(command) => self.set_protocol(keys, command)?,
            _ => {
                refuse(&keys.protocol, "`protocol` is for a `command`. A plugin needs none")?;
                refuse_engine_keys(keys)?;
            }
        }
        let params = keys.params.iter().flat_map(|params| &params.0);
        let read = keys.read.iter().flat_map(|paths| &paths.0);
        Ok(AgentSettings {
            params: params.map(|(key, setting)| (key.clone(), setting.json.clone())).collect(),
            env: environment(&keys.env)?,
            read: read.map(|path| self.source.path(&path.0)).collect(),
            train: as_section(&keys.train).map(|keys| train(&keys)).transpose()?,
            learn: value(&keys.learn).unwrap_or(false),
            state: keys.state.as_ref().map(|state| self.source.path(&state.0)),
            remote: remote(keys)?,
            ..AgentSettings::new(program)
        })
    }

    /// Gives `command` its protocol and what goes with it.
    fn set_protocol(&self, keys: &AgentKeys, command: &mut CommandSettings) -> FileResult<()> {
        let Some(protocol) = keys.protocol.as_ref().filter(|key| key.value != Protocol::Json)
        else {
            return refuse_engine_keys(keys);
        };
        let family = Family::of(protocol.value);
        if let Some(family) = family.filter(|family| !family.has(&self.settings.game)) {
            let (name, played) = (format!("{:?}", protocol.value), self.settings.game.name());
            let game = family.names();
            return Err(protocol.error(format!(
                "`protocol: {}` is for {game} engines, and this event plays {played}",
                name.to_lowercase()
            )));
        }
        refuse(&keys.params, "an engine takes no `params`. Its settings are `options`")?;
        refuse(&keys.train, "an engine can't `train`. Only plugins and scripts learn")?;
        refuse(&keys.state, "an engine has no `state`. Only plugins and scripts learn")?;
        refuse(&keys.retries, "an engine can't be asked again. `retries` is for scripts")?;
        refuse(&keys.max_usage, "an engine tells no usage. `max_usage` is for scripts")?;
        let learns = keys.learn.clone().filter(|learn| learn.value);
        refuse(&learns, "an engine can't `learn`. Only plugins and scripts do")?;
        if protocol.value == Protocol::Gtp {
            refuse(&keys.ranks, "`ranks` is for UCI and UCCI engines. Remove it")?;
            refuse(&keys.limits, "GTP has no `limits`. Set the engine's level in its `command`")?;
        }
        if !Family::PiecesWithUcci.has(&self.settings.game) {
            refuse(&keys.ranks, "this game's engines all number the ranks alike. Remove `ranks`")?;
        }
        let is_double =
            |limits: &Located<LimitKeys>| limits.depth.is_some() && limits.nodes.is_some();
        let both =
            keys.limits.clone().filter(|it| protocol.value == Protocol::Ucci && is_double(it));
        refuse(&both, "UCCI's `go` takes a `depth` or `nodes`, never both. Keep one")?;
        command.protocol = protocol.value;
        command.options = engine_options(&keys.options)?;
        command.ranks = value(&keys.ranks);
        command.limits = keys.limits.as_ref().map_or_else(Limits::default, |limits| Limits {
            depth: value(&limits.depth).map(|depth| depth.0 as u32),
            nodes: value(&limits.nodes).map(|nodes| nodes.0),
        });
        Ok(())
    }

    /// The agent's clock, where it isn't simply the event's or the default.
    fn own_clock(&self, keys: &AgentKeys, program: &Program) -> FileResult<Option<TimeControl>> {
        let is_limited =
            matches!(program, Program::Command(command) if command.limits != Limits::default());
        let mut clock = if is_limited { TimeControl::WITH_LIMITS } else { TimeControl::DEFAULT };
        for time in [&self.keys.time, &keys.time].into_iter().flatten() {
            clock = clock::resolve(time, clock)?;
        }
        let differs = self.settings.time.is_some_and(|shared| shared != clock);
        Ok((keys.time.is_some() || differs).then_some(clock))
    }
}

/// What `plugin` or `command` names. `locate` makes a path absolute.
pub fn program(
    keys: &AgentKeys,
    cwd: &Path,
    locate: impl Fn(&str) -> std::path::PathBuf,
) -> FileResult<Option<Program>> {
    Ok(match (&keys.plugin, &keys.command) {
        (Some(_), Some(command)) => {
            return Err(command.error("an agent has a `plugin` or a `command`. Keep one"));
        }
        (Some(plugin), None) => Some(match Program::in_file(&locate(&plugin.0)) {
            Some(program) => program,
            None if plugin.0.contains('/') => Program::Library(locate(&plugin.0)),
            None => Program::Plugin(plugin.0.clone()),
        }),
        (None, Some(command)) => {
            Some(Program::Command(CommandSettings::script(argv(command)?, cwd.to_owned())))
        }
        (None, None) => None,
    })
}

fn refuse_engine_keys(keys: &AgentKeys) -> FileResult<()> {
    let remedy = "is for engines, whose `protocol` is uci, ucci or gtp. Others take `params`";
    refuse(&keys.options, &format!("`options` {remedy}"))?;
    refuse(&keys.limits, &format!("`limits` {remedy}"))?;
    refuse(&keys.ranks, &format!("`ranks` {remedy}"))
}

fn engine_options(pairs: &Option<Located<Pairs<Text>>>) -> FileResult<Vec<(String, String)>> {
    let pairs = pairs.iter().flat_map(|pairs| &pairs.0);
    pairs.map(|(key, value)| engine_option(key, &value.0, value.line)).collect()
}

fn environment(pairs: &Option<Located<Pairs<Text>>>) -> FileResult<BTreeMap<String, String>> {
    let variable = |(name, value): &(String, Located<Text>)| {
        if name.is_empty() || name.contains(['=', '\0']) {
            return Err(value.error(format!("{} can't name a variable", quoted(name))));
        }
        Ok((name.clone(), value.0.clone()))
    };
    pairs.iter().flat_map(|pairs| &pairs.0).map(variable).collect()
}

fn remote(keys: &AgentKeys) -> FileResult<Remote> {
    let cap = |(name, cap): &(String, Located<Real>)| match cap.0.as_f64() {
        Some(most) if most >= 1e-9 => Ok((name.clone(), most.into())),
        _ => Err(cap.error(format!("the cap on {} must be above 0", quoted(name)))),
    };
    let caps = keys.max_usage.iter().flat_map(|pairs| &pairs.0).map(cap);
    Ok(Remote {
        retries: value(&keys.retries).map_or(0, |count| count.0 as u32),
        waits: value(&keys.waits).unwrap_or(false),
        max_usage: Usage(caps.collect::<FileResult<_>>()?),
    })
}

fn train(keys: &Located<&TrainKeys>) -> FileResult<Train> {
    let games = value(&keys.games)
        .ok_or_else(|| keys.error("`train` needs its `games`, such as `{games: 10_000}`"))?
        .0;
    if let Some(many) = keys.checkpoints.as_ref().filter(|checkpoints| checkpoints.0 > games) {
        return Err(many.error(format!("`checkpoints` can't outnumber the {games} `games`")));
    }
    let against = match value(&keys.against).map(|name| name.0) {
        Some(name) if name.eq_ignore_ascii_case("initial") => Opponent::Initial,
        Some(name) if !name.eq_ignore_ascii_case("self") => Opponent::Agent(name),
        _ => Opponent::Itself,
    };
    Ok(Train { games, against, checkpoints: value(&keys.checkpoints).map_or(0, |count| count.0) })
}
