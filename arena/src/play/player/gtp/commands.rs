//! GTP's commands and responses.

use crate::play::Fault;
use crate::play::process::Connection;
use crate::play::process::quoted;
use crate::store::record::Ending;

const LONGEST_RESPONSE: usize = 1 << 16;

/// The text after `=`, or after `?` if the engine refused.
pub type Response = Result<String, String>;

/// Reads up to the empty line that ends a response.
pub fn response(connection: &mut Connection) -> Result<Response, Fault> {
    loop {
        let line = connection.line()?;
        if line.starts_with(['=', '?']) {
            let response = completed(line, || connection.line())?;
            return Ok(response.inspect_err(|refusal| connection.overhear(refusal)));
        }
        connection.log_stray(&line);
    }
}

/// Joins a response's first line to the rest.
pub fn completed(
    mut text: String,
    mut next_line: impl FnMut() -> Result<String, Fault>,
) -> Result<Response, Fault> {
    loop {
        match next_line()? {
            line if line.is_empty() => break,
            line if text.len() < LONGEST_RESPONSE => text.extend(["\n", &line]),
            _ => {}
        }
    }
    let body = text[1..].trim().to_owned();
    Ok(if text.starts_with('=') { Ok(body) } else { Err(body) })
}

pub fn ask(connection: &mut Connection, command: &str) -> Result<Response, Fault> {
    connection.send_line(command);
    response(connection)
}

/// Sends a command that the engine has to accept.
pub fn require(connection: &mut Connection, command: &str) -> Result<String, Fault> {
    connection.send_line(command);
    accepted(connection, command)
}

/// Reads the response to a command that the engine has to accept.
pub fn accepted(connection: &mut Connection, command: &str) -> Result<String, Fault> {
    response(connection)?.map_err(|why| {
        let what = if command.starts_with("play ") { "rejected the legal move" } else { "refused" };
        Fault::new(Ending::Protocol, format!("{what} {}, saying {}", quoted(command), quoted(&why)))
    })
}

#[cfg(test)]
mod tests {
    use arena_games::Rng;

    use super::*;

    #[test]
    fn a_response_of_any_lines_reads_back_and_ends_at_the_empty_one() {
        let mut rng = Rng::new(1);
        for _ in 0..500 {
            let words = ["PASS", "d4", "= x", "? y", "象 棋", "B+2.5"];
            let body: Vec<&str> = (0..=rng.below(4)).map(|_| rng.pick(&words)).collect();
            let (sign, gap) = (rng.pick(&["=", "?"]), rng.pick(&["", " ", "\t"]));
            let mut rest = body[1..].iter().chain(&["", "= next"]).map(|line| line.to_string());
            let read = completed(format!("{sign}{gap}{}", body[0]), || Ok(rest.next().unwrap()));
            let text = body.join("\n");
            assert_eq!(read, Ok(if sign == "=" { Ok(text) } else { Err(text) }));
            assert_eq!(rest.next().as_deref(), Some("= next"));
        }
    }
}
