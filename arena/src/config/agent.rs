//! An event's `agents`, with defaults filled in and contradictions refused.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::event::in_full;
use super::fault::{Checked, Fault, quoted};
use super::keys::{Agent, AgentKeys, Command, EventKeys, TrainKeys};
use super::read::{At, Either, Pairs, is_word, refuse, value};
use super::source::Source;
use super::values::Text;
use super::{clock, copies, each, limits};
use crate::config::settings::{
    AgentSettings, CommandSettings, Entry, EventSettings, Limits, Opponent, Program, Protocol,
    TimeControl, Train,
};

/// The event that agents are entered for.
pub struct Field<'a> {
    pub keys: &'a EventKeys,
    pub settings: &'a EventSettings,
    pub source: &'a Source,
}

pub fn entries(keys: &EventKeys, settings: &EventSettings, source: &Source) -> Checked<Vec<Entry>> {
    let Some(listed) = &keys.agents else { return Ok(vec![Entry::Bundled, Entry::DroppedIn]) };
    if listed.0.is_empty() {
        return Err(listed.fault("`agents` is empty. List some, or remove it to enter all plugins"));
    }
    let field = Field { keys, settings, source };
    let mut entries = Vec::new();
    for item in &listed.0 {
        entries.extend(field.enter(item)?);
        limits::at_most(entries.len(), limits::AGENTS_IN_EVENT, "agents in an event", item.line)?;
    }
    refuse_shared_state(&entries)?;
    Ok(entries)
}

impl Field<'_> {
    fn enter(&self, item: &At<Agent>) -> Checked<Vec<Entry>> {
        let line = item.line;
        let keys = match &item.value {
            Either::Word(word) if is_word(&word.0, "dropped-in") => {
                return Ok(vec![Entry::DroppedIn]);
            }
            Either::Word(word) if is_word(&word.0, "bundled") => return Ok(vec![Entry::Bundled]),
            Either::Word(word) => {
                AgentKeys { plugin: Some(At { line, value: word.clone() }), ..AgentKeys::default() }
            }
            Either::Full(keys) => (**keys).clone(),
        };
        let keys = At { line, value: keys };
        if let Some(pattern) = &keys.each {
            return each::entries(pattern, &keys, self);
        }
        let folder = keys.dir.as_ref().map(|dir| self.source.path(&dir.0));
        let cwd = folder.as_deref().unwrap_or(self.source.folder());
        let program = program(&keys, cwd, |path| self.source.path(path))?.ok_or_else(|| {
            keys.fault("this agent has nothing to run. Give it a `plugin`, a `command` or `each`")
        })?;
        let name = value(&keys.name).map(|name| name.0).or_else(|| match &program {
            Program::Command(_) => Some(program.name()),
            _ => None,
        });
        let agent = AgentSettings { name, dir: folder, ..self.settle(&keys, program)? };
        self.spell_out(agent, &keys, false)
    }

    /// `agent` and its copies, as entries.
    pub fn spell_out(
        &self,
        agent: AgentSettings,
        keys: &At<AgentKeys>,
        found: bool,
    ) -> Checked<Vec<Entry>> {
        let entry = |mut agent: AgentSettings| {
            agent.time = self.own_clock(keys, &agent.program)?;
            let place = self.source.place(Some(keys.line));
            Ok(Entry::Agent { agent: Box::new(agent), found, place })
        };
        copies::of(agent, keys, &self.source.budget)?.into_iter().map(entry).collect()
    }

    /// The settings of an agent that runs `program`, but for its name, folder and clock.
    pub fn settle(&self, keys: &AgentKeys, mut program: Program) -> Checked<AgentSettings> {
        match &mut program {
            Program::Command(command) => self.speak(keys, command)?,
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
            train: in_full(&keys.train).map(|keys| train(&keys)).transpose()?,
            learn: value(&keys.learn).unwrap_or(false),
            state: keys.state.as_ref().map(|state| self.source.path(&state.0)),
            ..AgentSettings::new(program)
        })
    }

    /// Gives `command` its protocol and what goes with it.
    fn speak(&self, keys: &AgentKeys, command: &mut CommandSettings) -> Checked<()> {
        let Some(protocol) = keys.protocol.as_ref().filter(|key| key.value != Protocol::Json)
        else {
            return refuse_engine_keys(keys);
        };
        let game = if protocol.value == Protocol::Gtp { "go" } else { "xiangqi" };
        if game != self.settings.game.name() {
            let (name, played) = (format!("{:?}", protocol.value), self.settings.game.name());
            return Err(protocol.fault(format!(
                "`protocol: {}` is for {game} engines, and this event plays {played}",
                name.to_lowercase()
            )));
        }
        refuse(&keys.params, "an engine takes no `params`. Its settings are `options`")?;
        refuse(&keys.train, "an engine can't `train`. Only plugins and scripts learn")?;
        refuse(&keys.state, "an engine has no `state`. Only plugins and scripts learn")?;
        let learns = keys.learn.clone().filter(|learn| learn.value);
        refuse(&learns, "an engine can't `learn`. Only plugins and scripts do")?;
        if protocol.value == Protocol::Gtp {
            refuse(&keys.ranks, "`ranks` is for xiangqi engines. Remove it")?;
            refuse(&keys.limits, "GTP has no `limits`. Set the engine's level in its `command`")?;
        }
        command.protocol = protocol.value;
        command.options = one_line_pairs(&keys.options)?;
        command.ranks = value(&keys.ranks);
        command.limits = keys.limits.as_ref().map_or_else(Limits::default, |limits| Limits {
            depth: value(&limits.depth).map(|depth| depth.0 as u32),
            nodes: value(&limits.nodes).map(|nodes| nodes.0),
        });
        Ok(())
    }

    /// The agent's clock, where it isn't simply the event's or the default.
    fn own_clock(&self, keys: &AgentKeys, program: &Program) -> Checked<Option<TimeControl>> {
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
) -> Checked<Option<Program>> {
    Ok(match (&keys.plugin, &keys.command) {
        (Some(_), Some(command)) => {
            return Err(command.fault("an agent has a `plugin` or a `command`. Keep one"));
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

fn argv(command: &At<Command>) -> Checked<Vec<String>> {
    let argv = match &command.value {
        Either::Word(Text(line)) => shlex::split(line).ok_or_else(|| {
            command.fault("`command` has an unclosed quote. Close it, or write a list")
        })?,
        Either::Full(words) => words.0.iter().map(|word| word.0.clone()).collect(),
    };
    if argv.first().is_none_or(String::is_empty) {
        return Err(command.fault("`command` names no program. Write `[python3, bot.py]`"));
    }
    Ok(argv)
}

fn refuse_engine_keys(keys: &AgentKeys) -> Checked<()> {
    let remedy = "is for engines, whose `protocol` is uci, ucci or gtp. Others take `params`";
    refuse(&keys.options, &format!("`options` {remedy}"))?;
    refuse(&keys.limits, &format!("`limits` {remedy}"))?;
    refuse(&keys.ranks, &format!("`ranks` {remedy}"))
}

/// A line break in an option would reach the engine as a further command.
pub fn one_line(key: &str, value: &str, line: usize) -> Checked<(String, String)> {
    if key.is_empty() || key.contains(char::is_control) || value.contains(char::is_control) {
        let message = format!("the option {} needs a name and a value on one line", quoted(key));
        return Err(Fault::at(line, message));
    }
    Ok((key.to_owned(), value.to_owned()))
}

fn one_line_pairs(pairs: &Option<At<Pairs<Text>>>) -> Checked<Vec<(String, String)>> {
    let pairs = pairs.iter().flat_map(|pairs| &pairs.0);
    pairs.map(|(key, value)| one_line(key, &value.0, value.line)).collect()
}

fn environment(pairs: &Option<At<Pairs<Text>>>) -> Checked<BTreeMap<String, String>> {
    let variable = |(name, value): &(String, At<Text>)| {
        if name.is_empty() || name.contains(['=', '\0']) {
            return Err(value.fault(format!("{} can't name a variable", quoted(name))));
        }
        Ok((name.clone(), value.0.clone()))
    };
    pairs.iter().flat_map(|pairs| &pairs.0).map(variable).collect()
}

fn train(keys: &At<&TrainKeys>) -> Checked<Train> {
    let games = value(&keys.games)
        .ok_or_else(|| keys.fault("`train` needs its `games`, such as `{games: 10_000}`"))?
        .0;
    if let Some(many) = keys.checkpoints.as_ref().filter(|checkpoints| checkpoints.0 > games) {
        return Err(many.fault(format!("`checkpoints` can't outnumber the {games} `games`")));
    }
    let against = match value(&keys.against).map(|name| name.0) {
        Some(name) if name.eq_ignore_ascii_case("initial") => Opponent::Initial,
        Some(name) if !name.eq_ignore_ascii_case("self") => Opponent::Agent(name),
        _ => Opponent::Itself,
    };
    Ok(Train { games, against, checkpoints: value(&keys.checkpoints).map_or(0, |count| count.0) })
}

fn refuse_shared_state(entries: &[Entry]) -> Checked<()> {
    let mut written = HashSet::new();
    for entry in entries {
        if let Entry::Agent { agent, place, .. } = entry
            && let (Some(state), Some(_)) = (&agent.state, &agent.train)
            && !written.insert(state)
        {
            let cause = format!("two agents train into the `state` {}", state.display());
            return Err(Fault { line: place.line, message: cause + ". Give each its own" });
        }
    }
    Ok(())
}
