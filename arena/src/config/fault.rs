/// What is wrong with a file, and where. The message names the cause and the remedy.
#[derive(Debug)]
pub struct Fault {
    pub line: Option<usize>,
    pub message: String,
}

pub type Checked<T> = Result<T, Fault>;

impl Fault {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    /// A fault of the whole file.
    pub fn nowhere(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }
}

/// Users' text in backticks, short enough for one line of a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", crate::base::text::printable(&crate::base::text::clipped(text, 80)))
}
