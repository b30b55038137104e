//! Asks the runtime of an agent that has run out of time where it was, for its log.

use rustix::process::Signal;

/// A runtime that prints its stack on a signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// With `PYTHONFAULTHANDLER`, it prints to standard error and ends.
    Python,
    /// With `--trace-sigint`, likewise.
    Node,
    /// It prints every thread to standard output, and goes on.
    Java,
}

impl Runtime {
    /// By the name of its process.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "java" => Some(Self::Java),
            "node" | "nodejs" | "MainThread" | "node-MainThread" => Some(Self::Node),
            _ => name.starts_with("python").then_some(Self::Python),
        }
    }

    pub fn signal(self) -> Signal {
        match self {
            Self::Python => Signal::ABORT,
            Self::Node => Signal::INT,
            Self::Java => Signal::QUIT,
        }
    }
}

/// The frames of the main thread, once Java's dump has come to their end.
pub fn java_main_thread(dump: &[String]) -> Option<String> {
    let start = dump.iter().position(|line| line.starts_with("\"main\""))?;
    let length = dump[start..].iter().position(String::is_empty)?;
    let frames = dump[start..start + length].iter().filter(|line| line.starts_with("at "));
    Some(frames.map(|frame| format!("  {frame}\n")).collect())
}
