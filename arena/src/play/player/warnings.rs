use crate::base::text::{clipped, printable};

const MAX_WARNINGS: usize = 10;

/// An agent's warnings for the user: each once, fit to print, and only so many.
#[derive(Default)]
pub struct Warnings {
    all: Vec<String>,
    taken: usize,
}

impl Warnings {
    pub fn add(&mut self, text: &str) {
        let text = printable(&clipped(text, 500));
        if self.all.len() < MAX_WARNINGS && !self.all.contains(&text) {
            self.all.push(text);
        }
    }

    pub fn all(&self) -> &[String] {
        &self.all
    }

    /// The ones that are new since the last call.
    pub fn take(&mut self) -> Vec<String> {
        self.all[std::mem::replace(&mut self.taken, self.all.len())..].to_vec()
    }
}
