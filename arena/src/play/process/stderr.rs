//! Where an agent's standard error goes, and its dialogue if that is asked for.

use crate::play::Launch;
use crate::play::log::Log;

const RECENT_BYTES: usize = 4096;
const LAST_LINES: usize = 3;
const LAST_CHARACTERS: usize = 240;

pub struct Stderr {
    log: Log,
    /// Tells this process's lines from those of the agent's other processes in the same log.
    dialogue_label: Option<String>,
    recent: Vec<u8>,
}

impl Stderr {
    pub fn new(launch: &Launch, process: u32) -> Self {
        let path = &launch.log;
        Self {
            log: if launch.log_dialogue { Log::for_dialogue(path) } else { Log::new(path) },
            dialogue_label: launch.log_dialogue.then(|| format!("[{process}]")),
            recent: Vec::new(),
        }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.log.append(bytes);
        self.recent.extend_from_slice(&bytes[bytes.len().saturating_sub(RECENT_BYTES)..]);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_BYTES));
    }

    /// `arrow` is `>` for a line to the agent and `<` for one from it.
    pub fn add_dialogue(&self, arrow: char, line: &str) {
        if let Some(label) = &self.dialogue_label {
            self.log.append(format!("{label} {arrow} {line}\n").as_bytes());
        }
    }

    /// What came before a good answer says nothing about a later crash.
    pub fn forget_recent(&mut self) {
        self.recent.clear();
    }

    /// The last lines printed, in one line.
    pub fn last_words(&self) -> String {
        let text = String::from_utf8_lossy(&self.recent);
        // Python underlines the place of an error, and Java lists frames below its message.
        let tells = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("at ");
        let lines: Vec<&str> = text.lines().map(str::trim).filter(tells).collect();
        let words = lines[lines.len().saturating_sub(LAST_LINES)..].join(" | ");
        match words.char_indices().nth_back(LAST_CHARACTERS) {
            Some((cut, _)) => format!("…{}", &words[cut..]),
            None => words,
        }
    }
}
