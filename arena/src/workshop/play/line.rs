//! Lines that a person types. On a terminal they can be edited, recalled and completed.

use std::cell::RefCell;
use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::Result;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::base::output::print;
use crate::base::text::{clipped, printable, printable_lines};

const LONGEST_LINE: u64 = 1000;
pub(super) const ECHOED_CHARS: usize = 40;

/// Ctrl-C, which reaches a line editor as a key and not as a signal.
#[derive(Debug)]
pub struct CtrlC;

impl std::fmt::Display for CtrlC {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for CtrlC {}

/// What Tab completes to.
struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..end].trim_start().to_lowercase();
        let fitting = self.0.iter().filter(|word| word.to_lowercase().starts_with(&typed));
        Ok((0, fitting.map(|word| printable(word)).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

thread_local! {
    /// Its history lasts from game to game.
    static EDITOR: RefCell<Option<Editor<Words, DefaultHistory>>> = const { RefCell::new(None) };
}

pub(super) fn say(text: &str) -> Result<()> {
    print(&(printable_lines(text) + "\n"))
}

pub(super) fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// `None` at the end of input. `words` gives the completions.
pub(super) fn read(
    prompt: &str,
    words: impl FnOnce() -> Result<Vec<String>>,
) -> Result<Option<String>> {
    let prompt = printable(prompt);
    if !is_terminal() {
        return read_plainly(&prompt);
    }
    let words = Words(words()?);
    EDITOR.with_borrow_mut(|kept| {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let editor = match kept {
            Some(editor) => editor,
            none => none.insert(Editor::with_config(config.build())?),
        };
        editor.set_helper(Some(words));
        match editor.readline(&prompt) {
            Ok(line) => Ok(Some(line.trim().to_owned())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Err(CtrlC.into()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.to_string()))
            }
            Err(error) => Err(error.into()),
        }
    })
}

/// Keeps one person's lines from the next at the same keyboard.
pub(super) fn forget() {
    EDITOR.with_borrow_mut(|kept| kept.as_mut().map(Editor::clear_history));
}

fn read_plainly(prompt: &str) -> Result<Option<String>> {
    print(prompt)?;
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&bytes).trim().to_owned();
    // A terminal has echoed it already.
    if !input.is_terminal() {
        say(&clipped(&line, ECHOED_CHARS))?;
    }
    Ok(Some(line))
}
