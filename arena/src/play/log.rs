//! An agent's log file, which stops growing at a cap.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// Appends to a file that other instances and processes may share. The file and its folder are
/// made on the first write. A log that can't be written costs no game, so failures are dropped.
pub struct Log {
    path: PathBuf,
    cap: u64,
    file: OnceLock<Option<File>>,
    full: AtomicBool,
}

impl Log {
    const CAP: u64 = 1 << 20;
    const DIALOGUE_CAP: u64 = 256 << 20;

    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), cap: Self::CAP, file: OnceLock::new(), full: false.into() }
    }

    /// A log with room for every line of many games.
    pub fn for_dialogue(path: impl Into<PathBuf>) -> Self {
        Self { cap: Self::DIALOGUE_CAP, ..Self::new(path) }
    }

    pub fn append(&self, bytes: &[u8]) {
        if bytes.is_empty() || self.full.load(Ordering::Relaxed) {
            return;
        }
        let file = self.file.get_or_init(|| self.open().ok());
        let has_room = file.as_ref().is_some_and(|file| self.write(file, bytes).unwrap_or(false));
        self.full.store(!has_room, Ordering::Relaxed);
    }

    /// Its length, once this has written to it.
    pub fn end(&self) -> Option<u64> {
        Some(self.file.get()?.as_ref()?.metadata().ok()?.len())
    }

    fn open(&self) -> io::Result<File> {
        // Only the last folder: results that were moved away must not come back in part.
        let _ = self.path.parent().map(fs::create_dir);
        File::options().create(true).append(true).open(&self.path)
    }

    /// Returns whether there is room for more.
    fn write(&self, mut file: &File, bytes: &[u8]) -> io::Result<bool> {
        let room = self.cap.saturating_sub(file.metadata()?.len()) as usize;
        if bytes.len() < room {
            return file.write_all(bytes).map(|()| true);
        }
        if room > 0 {
            let notice = format!("\n[the log is cut here, at {} MiB]\n", self.cap >> 20);
            file.write_all(&[&bytes[..room], notice.as_bytes()].concat())?;
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instances_share_one_cap_and_a_silent_agent_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("logs/bot.log");
        let logs = [Log::new(&path), Log::new(&path)];
        logs[0].append(b"");
        assert!(!path.parent().unwrap().exists());
        for log in logs.iter().cycle().take(10) {
            log.append(&[b'x'; 300_000]);
        }
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.split_at(1 << 20).1, "\n[the log is cut here, at 1 MiB]\n");
    }
}
