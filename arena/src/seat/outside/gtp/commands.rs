//! GTP's commands and responses.

use super::super::link::Link;
use super::super::quoted;
use crate::record::Ending;
use crate::seat::Fault;

const LONGEST_RESPONSE: usize = 1 << 16;

/// The text after `=`, or after `?` if the engine refused.
pub type Response = Result<String, String>;

/// Reads up to the empty line that ends a response.
pub fn response(link: &mut Link) -> Result<Response, Fault> {
    let mut text = loop {
        let line = link.line()?;
        if line.starts_with(['=', '?']) {
            break line;
        }
        link.log_stray(&line);
    };
    loop {
        match link.line()? {
            line if line.is_empty() => break,
            line if text.len() < LONGEST_RESPONSE => text.extend(["\n", &line]),
            _ => {}
        }
    }
    let body = text[1..].trim().to_owned();
    Ok(if text.starts_with('=') { Ok(body) } else { Err(body) })
}

pub fn ask(link: &mut Link, command: &str) -> Result<Response, Fault> {
    link.send_line(command);
    response(link)
}

/// Sends a command that the engine has to accept.
pub fn require(link: &mut Link, command: &str) -> Result<String, Fault> {
    link.send_line(command);
    accepted(link, command)
}

/// Reads the response to a command that the engine has to accept.
pub fn accepted(link: &mut Link, command: &str) -> Result<String, Fault> {
    response(link)?.map_err(|why| {
        let what = if command.starts_with("play ") { "rejected the legal move" } else { "refused" };
        Fault::new(Ending::Protocol, format!("{what} {}, saying {}", quoted(command), quoted(&why)))
    })
}
