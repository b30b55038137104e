//! The bridged games of the packages that are installed.

use serde::{Deserialize, Serialize};

use crate::config::settings::{AgentSettings, Bridge, Params, Program};
use crate::play::first_line;
use crate::run::roster::Prober;

#[derive(Serialize, Deserialize)]
pub struct InstalledGame {
    pub name: String,
    pub about: String,
    pub hidden: bool,
    pub options: Params,
}

/// Empty where there is no Python, as where it has neither package.
pub fn installed(prober: &Prober) -> Vec<InstalledGame> {
    let ask = || {
        let command = Bridge::list_command(prober.workspace.dir());
        let (launch, _) = prober.load(&AgentSettings::new(Program::Command(command))).ok()?;
        serde_json::from_str(&first_line(&launch).ok()?).ok()
    };
    ask().unwrap_or_default()
}
