//! Where an agent's standard error goes, and its dialogue if that is asked for.

use crate::play::log::Log;
use crate::play::{Code, Launch};

const RECENT_BYTES: usize = 4096;
/// In lines and characters. An engine explains itself at more length than a crash does.
const LAST_PRINTS: (usize, usize) = (3, 240);
const LAST_SAYINGS: (usize, usize) = (5, 420);

pub struct Stderr {
    log: Log,
    /// Tells this process's lines from those of the agent's other processes in the same log.
    dialogue_label: Option<String>,
    /// Where it runs. Python names files by their whole paths, which would crowd out the error.
    folder: Option<String>,
    recent: Vec<u8>,
    /// Lines of the protocol that may turn out to be last words.
    overheard: Vec<u8>,
    /// The game in hand. It is written above what is printed in it, if anything is.
    title: String,
    /// The log's length after this process's last print under that title.
    marked_to: Option<u64>,
    is_within_line: bool,
}

impl Stderr {
    pub fn new(launch: &Launch, process: u32) -> Self {
        let path = &launch.log;
        Self {
            log: if launch.log_dialogue { Log::for_dialogue(path) } else { Log::new(path) },
            dialogue_label: launch.log_dialogue.then(|| format!("[{process}]")),
            folder: match &launch.code {
                Code::Command(command) => Some(command.cwd.display().to_string()),
                Code::Library(_) => None,
            },
            recent: Vec::new(),
            overheard: Vec::new(),
            title: String::new(),
            marked_to: None,
            is_within_line: false,
        }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.title);
        self.marked_to = None;
    }

    /// The title comes again if another of the agent's processes has printed in between.
    fn append(&mut self, bytes: &[u8]) {
        let is_marked =
            self.marked_to.is_some() && (self.is_within_line || self.marked_to == self.log.end());
        if self.title.is_empty() || is_marked {
            self.log.append(bytes);
        } else {
            let line_break = if self.is_within_line { "\n" } else { "" };
            self.log.append(
                &[format!("{line_break}── {} ──\n", self.title).as_bytes(), bytes].concat(),
            );
        }
        self.marked_to = self.log.end();
        self.is_within_line = !bytes.ends_with(b"\n");
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        self.append(bytes);
        keep_end(&mut self.recent, bytes);
    }

    pub fn overhear(&mut self, line: &str) {
        keep_end(&mut self.overheard, line.as_bytes());
        self.overheard.push(b'\n');
    }

    /// `arrow` is `>` for a line to the agent and `<` for one from it.
    pub fn add_dialogue(&mut self, arrow: char, line: &str) {
        if let Some(label) = &self.dialogue_label {
            self.append(format!("{label} {arrow} {line}\n").as_bytes());
        }
    }

    /// What came before a good answer says nothing about a later crash.
    pub fn forget_recent(&mut self) {
        self.recent.clear();
        self.overheard.clear();
    }

    /// The last lines said and printed, in one line. What was only overheard is now logged in full.
    pub fn last_words(&mut self) -> String {
        let overheard = std::mem::take(&mut self.overheard);
        if !overheard.is_empty() {
            self.append(&overheard);
        }
        let (lines, characters) = if overheard.is_empty() { LAST_PRINTS } else { LAST_SAYINGS };
        let mut text =
            String::from_utf8_lossy(&[overheard, self.recent.clone()].concat()).into_owned();
        if let Some(folder) = &self.folder {
            text = text
                .replace(&format!("File \"{folder}/"), "File \"")
                .replace("File \"./", "File \"");
        }
        // Python underlines the place of an error, and Java lists frames below its message.
        let tells = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("at ");
        let told: Vec<&str> = text.lines().map(str::trim).filter(tells).collect();
        let words = told[told.len().saturating_sub(lines)..].join(" | ");
        match words.char_indices().nth_back(characters) {
            Some((cut, _)) => format!("…{}", &words[cut..]),
            None => words,
        }
    }
}

fn keep_end(kept: &mut Vec<u8>, bytes: &[u8]) {
    kept.extend_from_slice(&bytes[bytes.len().saturating_sub(RECENT_BYTES)..]);
    kept.drain(..kept.len().saturating_sub(RECENT_BYTES));
}
