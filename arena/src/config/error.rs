/// What is wrong with a file, and where. The message names the cause and the remedy.
#[derive(Debug)]
pub struct FileError {
    pub line: Option<usize>,
    pub message: String,
}

pub type FileResult<T> = Result<T, FileError>;

impl FileError {
    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    /// An error of the whole file.
    pub fn of_file(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }
}

/// Users' text in backticks, short enough for one line of a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", crate::base::text::printable(&crate::base::text::clipped(text, 80)))
}
