//! Finds the code that an entry names, and checks the entry against what a plugin says of itself.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use arena_games::GameSpec;

use super::entrant::{Entrant, Refusal, StartingState};
use crate::base::error::did_you_mean;
use crate::config::settings::{AgentSettings, EventSettings, Isolation, Program, name_of_file};
use crate::os;
use crate::play::player;
use crate::play::player::library::{Description, Footprint};
use crate::play::rules::LoadedGame;
use crate::play::{Blame, Code, Fault, Game, Launch};
use crate::run::fingerprint::{self, AgentFiles, Sources};
use crate::run::plugins::{self, Catalog, LibraryImage};
use crate::store::log_path;
use crate::store::state::SavedState;
use crate::store::workspace::Workspace;

/// How often an agent is started that is killed each time.
const MAX_TRIES: u32 = 8;

/// Where agents are tried out for an event.
pub struct Prober<'a> {
    pub event: &'a EventSettings,
    pub game: &'a Game,
    pub workspace: &'a Workspace,
    pub catalog: &'a Catalog,
    /// As [`Launch::private`].
    pub private: &'a [PathBuf],
    /// The tournament file, which is no part of any agent.
    pub tournament: Option<&'a Path>,
    pub log_dialogue: bool,
}

impl Prober<'_> {
    /// Lends a prober for looking at plugins outside any event.
    pub fn without_event<T>(
        workspace: &Workspace,
        catalog: &Catalog,
        look: impl FnOnce(&Prober) -> T,
    ) -> T {
        let event = &EventSettings::new(GameSpec::all().next().expect("there are games"));
        look(&Prober {
            event,
            game: &Game::built_in(event.game.clone()),
            workspace,
            catalog,
            private: &[],
            tournament: None,
            log_dialogue: false,
        })
    }

    /// Finds an agent and starts it once.
    pub fn probe(&self, entry: &AgentSettings) -> Result<Entrant, Refusal> {
        self.start_once(self.identify(entry)?)
    }

    /// Finds an agent's code and its name. Nothing of it runs but a library's entry.
    pub(super) fn identify(&self, entry: &AgentSettings) -> Result<Entrant, Refusal> {
        let mut settings = entry.clone();
        if let Program::Plugin(name) = &entry.program
            && !plugins::bundled_names().any(|bundled| plugins::is_same_name(bundled, name))
        {
            settings.program = Program::dropped_in(self.find_dropped(name)?);
            settings.name.get_or_insert_with(|| name.clone());
        }
        let (launch, library) = self.load(&settings)?;
        let (image, description) = library.unzip();
        if let Some(description) = &description {
            self.check_fit(&settings, description)?;
        }
        let hash = image.map(|image| image.hash);
        let own_name =
            description.as_ref().map(|own| own.name.clone()).filter(|name| !name.is_empty());
        let name = settings.name.clone().or(own_name).unwrap_or_else(|| launch.name.clone());
        let mut entrant =
            Entrant::new(entry.clone(), settings, launch, description, hash, self.workspace);
        entrant.rename(name);
        Ok(entrant)
    }

    /// How to start an agent, with its library and that library's description if it has one.
    pub fn load(
        &self,
        settings: &AgentSettings,
    ) -> Result<(Launch, Option<(LibraryImage, Description)>), Refusal> {
        let image = match &settings.program {
            Program::Command(command) => {
                return Ok((self.launch(settings, Code::Command(command.clone())), None));
            }
            Program::Library(path) => self.fairly(|| LibraryImage::read(path))?,
            Program::Plugin(name) => {
                LibraryImage::bundled(name).ok_or_else(|| self.unknown(name, &[]))?
            }
        };
        let mut launch = self.launch(settings, Code::Library(image.copy(self.workspace)?));
        launch.is_bundled = image.is_bundled();
        if !launch.is_bundled {
            let footprint = Footprint::of(image.bytes());
            launch.uses_c_random = footprint.uses_c_random;
            if footprint.needs_own_process {
                launch = launch.isolated();
            }
        }
        let description = self.fairly(|| self.catalog.describe(&image, &launch.isolated()))?;
        Ok((launch, Some((image, description))))
    }

    /// Has an agent do something, and refuses it only for a failure that is its own.
    pub(super) fn fairly<T>(&self, attempt: impl Fn() -> Result<T, Fault>) -> Result<T, Refusal> {
        let mut result = attempt();
        for _ in 1..MAX_TRIES {
            match &result {
                Err(fault) if fault.blame == Blame::Unclear => result = attempt(),
                _ => break,
            }
        }
        result.map_err(|fault| match os::check_resources(self.workspace.dir()) {
            Err(lack) => Refusal::Host(anyhow!("{lack}. An agent {fault}")),
            Ok(()) if fault.blame == Blame::Arena => Refusal::Host(anyhow!("an agent {fault}")),
            Ok(()) => fault.into(),
        })
    }

    /// In a process of its own, so that what is wrong shows before any game.
    pub(super) fn start_once(&self, mut entrant: Entrant) -> Result<Entrant, Refusal> {
        let learns = entrant.settings.train.is_some() || entrant.settings.learn;
        let home = match &entrant.settings.state {
            Some(dir) => Some(self.read_home(&entrant, dir)?),
            None => learns.then(SavedState::default),
        };
        let own_copy = self.workspace.scratch()?;
        let mut launch =
            Launch { game: entrant.launch.game.isolated(), ..entrant.launch.isolated() };
        if let Some(SavedState { files, label }) = home {
            files.unpack(own_copy.path())?;
            launch.state_dir = Some(own_copy.path().to_owned());
            let dir = self.workspace.folder(&files)?;
            entrant.state =
                Some(StartingState { dir, hash: files.hash(), is_empty: files.is_empty(), label });
        }
        let unreadable = |error| Fault::error(format!("cannot be read: {error:#}"));
        let sources = || Sources::find(&entrant.settings, self.tournament);
        let before =
            self.fairly(|| sources().and_then(|sources| sources.prepare()).map_err(unreadable))?;
        let (saves, refusal);
        (entrant.series, entrant.warnings, saves, refusal) = self.fairly(|| {
            let mut player = player::open(&launch)?;
            Ok((player.series()?, player.take_warnings(), player.saves(), player.refusal()))
        })?;
        LoadedGame::release_all();
        if let Some(why) = refusal {
            return Err(Refusal::OtherGame(why));
        }
        let (files, warnings) = self.fairly(|| {
            sources().and_then(|sources| AgentFiles::read(sources, &before)).map_err(unreadable)
        })?;
        entrant.hash = files.hash(&entrant.settings, entrant.library_hash.as_deref());
        entrant.files = files;
        entrant.warnings.extend(warnings);
        entrant.warnings.extend(crate::play::warning_of_namesake(&entrant.launch));
        let remote = &entrant.settings.remote;
        if entrant.description.is_some() && (remote.retries > 0 || !remote.max_usage.is_empty()) {
            entrant.warnings.push(
                "it is a library, and `retries` and `max_usage` work only for scripts. Remove them"
                    .into(),
            );
        }
        if learns && entrant.description.is_some() && !saves {
            entrant.warnings.push("it cannot save, so it keeps nothing that it learns. Remove `train` and `learn`, or give it a `save`".into());
        }
        Ok(entrant)
    }

    fn read_home(&self, entrant: &Entrant, dir: &Path) -> Result<SavedState, Refusal> {
        let code = fingerprint::own_paths(&entrant.settings).filter(|path| path != dir);
        let mut precious = code
            .chain([entrant.results.clone()])
            .chain(std::env::current_dir())
            .chain(self.tournament.map(Path::to_owned));
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(inside) = precious.find(|path| real(path).starts_with(real(dir))) {
            return Err(Refusal::Mistake(format!(
                "has a `state` folder that holds {}, and saving replaces all of it. Give `state` a folder of its own",
                inside.display()
            )));
        }
        let unusable =
            |error| Fault::error(format!("has a `state` that cannot be used: {error:#}"));
        self.fairly(|| SavedState::read(dir).map_err(unusable))
    }

    fn launch(&self, settings: &AgentSettings, code: Code) -> Launch {
        let name = working_name(settings);
        // Only a process of its own can have a folder and an environment of its own.
        let needs_process = settings.dir.is_some() || !settings.env.is_empty();
        let isolation = self.event.isolation.max(if needs_process {
            Isolation::Process
        } else {
            Isolation::Worker
        });
        Launch {
            log: log_path(self.workspace.results(), &name),
            name,
            copy_of: None,
            game: self.game.clone(),
            code,
            is_bundled: false,
            uses_c_random: false,
            is_tuned: false,
            params: settings.params.clone(),
            dir: settings.dir.clone(),
            env: settings.env.clone(),
            python: self.event.python.clone(),
            read: settings.read.clone(),
            private: if isolation == Isolation::Sandbox {
                self.private.to_vec()
            } else {
                Vec::new()
            },
            isolation,
            memory: self.event.memory,
            time: settings.clock(self.event),
            remote: settings.remote.clone(),
            state_dir: None,
            scratch_root: self.workspace.dir().to_owned(),
            log_dialogue: self.log_dialogue,
        }
    }

    /// The file in the plugin folders that has this name, or else whose plugin gives itself it.
    pub fn find_dropped(&self, name: &str) -> Result<&Path, Refusal> {
        let files = self.catalog.dropped().iter().map(PathBuf::as_path);
        let is_plugin = |path: &&Path| Program::in_file(path).is_some();
        let mut known: Vec<(String, &Path)> =
            files.clone().filter(is_plugin).map(|path| (name_of_file(path), path)).collect();
        let is_wanted = |(known, _): &&(String, &Path)| plugins::is_same_name(known, name);
        if !known.iter().any(|one| is_wanted(&one)) {
            known.extend(files.filter_map(|path| {
                let (_, library) =
                    self.load(&AgentSettings::new(Program::dropped_in(path))).ok()?;
                Some((library?.1.name, path))
            }));
        }
        match known.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
            [] => Err(self.unknown(name, &known)),
            [(_, path)] => Ok(path),
            [(_, one), (_, other), ..] => Err(Refusal::Mistake(format!(
                "could be {} or {}. Give the path of the one that you mean as `plugin`",
                one.display(),
                other.display()
            ))),
        }
    }

    fn unknown(&self, name: &str, dropped: &[(String, &Path)]) -> Refusal {
        let mut known: Vec<&str> = dropped.iter().map(|(name, _)| name.as_str()).collect();
        known.extend(plugins::bundled_names().map(|name| -> &str { name }));
        let guess = did_you_mean(name, known);
        Refusal::Mistake(format!(
            "names the unknown plugin `{name}`.{guess} `arena list` shows the plugins. A library of \
             your own goes into plugins/, or is named by its path, as in ./libmine.so"
        ))
    }

    fn check_fit(
        &self,
        settings: &AgentSettings,
        description: &Description,
    ) -> Result<(), Refusal> {
        if let Some(why) = description.refusal(self.game) {
            return Err(Refusal::OtherGame(why));
        }
        let known = description.settings.as_ref().map_err(|why| {
            Refusal::Broken(format!("describes its `settings` in JSON that cannot be read: {why}"))
        })?;
        let Some(stray) = settings.params.keys().find(|name| !known.contains_key(*name)) else {
            return Ok(());
        };
        let names: Vec<&str> = known.keys().map(String::as_str).collect();
        Err(Refusal::Mistake(if names.is_empty() {
            format!("has no setting `{stray}`, nor any other. Remove its `params`")
        } else {
            format!(
                "has no setting `{stray}`.{} Its settings are {}",
                did_you_mean(stray, names.clone()),
                names.join(", ")
            )
        }))
    }
}

/// What an entry is called before its library has been asked.
pub(super) fn working_name(settings: &AgentSettings) -> String {
    settings.name.clone().unwrap_or_else(|| match &settings.program {
        Program::Plugin(name) => name.clone(),
        Program::Library(path) => {
            path.file_name().unwrap_or_default().to_string_lossy().into_owned()
        }
        Program::Command(command) => command.argv.join(" "),
    })
}
