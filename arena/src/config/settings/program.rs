//! What an agent runs, and what a file's name says of that.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::text::as_name;

pub type Params = serde_json::Map<String, serde_json::Value>;

/// The program for which an event's `python` stands in.
pub const PYTHON: &str = "python3";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Program {
    /// A bundled or dropped-in plugin, by its name.
    Plugin(String),
    Library(PathBuf),
    Command(CommandSettings),
}

impl Program {
    /// The program that `file` is by its ending, if any.
    pub fn in_file(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "py" => Some(Self::Command(CommandSettings::python(file))),
            "so" | "dylib" | "dll" => Some(Self::Library(file.to_owned())),
            _ => None,
        }
    }

    /// A file of a plugin folder. The loader gets any that is no script, and says what is wrong.
    pub fn dropped_in(file: &Path) -> Self {
        Self::in_file(file).unwrap_or_else(|| Self::Library(file.to_owned()))
    }

    /// What to call it without loading it.
    pub fn name(&self) -> String {
        let argv = match self {
            Self::Plugin(name) => return name.clone(),
            Self::Library(path) => return name_of_file(path),
            Self::Command(command) => &command.argv,
        };
        match argv.iter().map(Path::new).find(|word| is_script(word)) {
            Some(script) => name_of_file(script),
            None => as_name(argv[0].rsplit('/').next().unwrap_or_default()),
        }
    }
}

/// `ada` for `ada.py`, `ada.so` and `libada.so`.
pub fn name_of_file(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let bare = stem.strip_prefix("lib").filter(|rest| !rest.is_empty() && !is_script(path));
    as_name(bare.unwrap_or(&stem))
}

/// Whether an argument is the code that an interpreter runs, rather than a file that it may write.
pub fn is_script(path: &Path) -> bool {
    const ENDINGS: &str = "py jar java class js mjs ts rb pl sh lua r jl php tcl";
    let ending = path.extension().unwrap_or_default();
    ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known))
}

/// An outside program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandSettings {
    /// As typed, and never empty. It runs without a shell.
    pub argv: Vec<String>,
    /// Where it runs: the agent's `dir`, else the tournament file's folder.
    pub cwd: PathBuf,
    pub protocol: Protocol,
    /// An engine's options, in the file's order.
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    pub ranks: Option<Ranks>,
}

impl CommandSettings {
    /// A script that speaks the JSON protocol.
    pub fn script(argv: Vec<String>, cwd: PathBuf) -> Self {
        let (protocol, limits) = (Protocol::Json, Limits::default());
        Self { argv, cwd, protocol, options: Vec::new(), limits, ranks: None }
    }

    /// A Python file, run in its own folder. `path` is absolute.
    pub fn python(path: &Path) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(path);
        Self::script(vec![PYTHON.into(), format!("./{file}")], folder.to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Json,
    Uci,
    Ucci,
    Gtp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// How a UCI or UCCI engine numbers the ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranks {
    #[serde(rename = "0-9")]
    FromZero,
    #[serde(rename = "1-10")]
    FromOne,
}

impl Ranks {
    pub(crate) fn lowest(self) -> u32 {
        u32::from(self == Self::FromOne)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_agent_is_named_after_its_code() {
        let files = ["/a/libada.so", "/a/ada.SO", "/a/ada.py", "/a/libby.py", "/a/lib.so"];
        let names = files.map(|file| Program::dropped_in(file.as_ref()).name());
        assert_eq!(names, ["ada", "ada", "ada", "libby", "lib"]);
        let names = ["Rscript -q bots/ada.R", "/usr/games/gnugo --mode gtp"].map(|line| {
            let argv = line.split(' ').map(String::from).collect();
            Program::Command(CommandSettings::script(argv, "/".into())).name()
        });
        assert_eq!(names, ["ada", "gnugo"]);
    }
}
