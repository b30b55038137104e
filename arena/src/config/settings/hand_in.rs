use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// What is known of a match of `each` besides its agent, whether or not it can run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandIn {
    /// The agent's.
    pub name: String,
    /// The course system's number or user name, else the name of the file or folder.
    pub id: String,
    /// The file or folder that `each` matched.
    pub source: PathBuf,
    /// Whether the course system marked it as late.
    pub is_late: bool,
    /// The first few of its files.
    pub files: Vec<String>,
    /// What was chosen, if it held several versions of its agent.
    pub note: String,
    /// What the compiler said if the build failed, or what the agent said if it could not start.
    pub output: String,
}
