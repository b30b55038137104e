//! What changes with the reader: a terminal, a pipe, or one that has left.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::pty::{self, OpenptFlags};
use serde_json::Value;

use crate::support::{Folder, Ran};

const FILE: &str = "game: tictactoe\nseed: 1\nagents: [minimax, random]";
const GREEN: &str = "\u{1b}[32m";

struct Terminal {
    screen: File,
    program: Child,
}

impl Terminal {
    fn start(mut command: Command) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let screen = pty::openpt(flags).unwrap();
        pty::unlockpt(&screen).unwrap();
        let line = || pty::ioctl_tiocgptpeer(&screen, flags).unwrap();
        command.env("TERM", "xterm").stdin(line()).stdout(line()).stderr(line());
        Self { program: command.spawn().unwrap(), screen: screen.into() }
    }

    /// All that is shown until `words` appear, or the program has gone.
    fn read_until(&mut self, words: &str) -> String {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(words.as_bytes()) && self.screen.read_exact(&mut byte).is_ok() {
            shown.push(byte[0]);
        }
        String::from_utf8_lossy(&shown).into_owned()
    }

    fn finish(mut self) -> String {
        let shown = self.read_until("\0");
        assert_eq!(self.program.wait().unwrap().code(), Some(0), "{shown}");
        shown
    }
}

#[test]
fn only_a_terminal_gets_progress_and_colour_and_no_color_is_respected() {
    let folder = Folder::new();
    folder.write("t.yaml", FILE);
    let shown = |no_color: &str| {
        let mut command = folder.command("run t.yaml --fresh");
        command.env("NO_COLOR", no_color);
        Terminal::start(command).finish()
    };
    let (coloured, plain) = (shown(""), shown("1"));
    assert!(coloured.contains(GREEN) && coloured.contains("/200 games"), "{coloured}");
    assert!(!plain.contains(GREEN) && plain.contains("minimax is better"), "{plain}");

    let piped = folder.arena("run t.yaml --fresh").ok();
    assert!(!piped.out.contains('\u{1b}'));
    let (told, headline) = piped.err.split_once("minimax vs random: Elo +").unwrap();
    assert_eq!(told, "Report: results/t/report.html\nPlayed 200 games; 0 were already stored.\n");
    assert!(headline.lines().count() == 2 && !headline.contains('\u{1b}'), "{headline}");
}

#[test]
fn replay_steps_by_keys_on_a_terminal() {
    let folder = Folder::new();
    folder.run(FILE);
    let games = folder.arena("export results/t").ok().out;
    let game: Value = serde_json::from_str(games.lines().next().unwrap()).unwrap();
    let id = game["id"].as_str().unwrap();
    let mut terminal = Terminal::start(folder.command(&format!("replay results/t {id}")));
    assert!(terminal.read_until("q quit").contains("The start"));
    for (key, title) in [("n\n", "Move 1 of"), ("", "Move 2 of"), ("gq\n", "The start")] {
        terminal.screen.write_all(key.as_bytes()).unwrap();
        let shown = terminal.read_until("q quit");
        assert!(shown.contains(title), "{key:?}: {shown}");
    }
    terminal.finish();
}

#[test]
fn play_edits_lines_and_marks_the_last_move_on_a_terminal() {
    let folder = Folder::new();
    for (no_color, marked) in [("", "\u{1b}[1;31;7mX\u{1b}[0m"), ("1", "[X]")] {
        let mut command = folder.command("play tictactoe --against human");
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::start(command);
        let mut after = |keys: &str, prompt: &str| {
            terminal.screen.write_all(keys.as_bytes()).unwrap();
            terminal.read_until(prompt)
        };
        after("", "Move for x: ");
        // The left arrow and Backspace leave the 5.
        let shown = after("95\u{1b}[D\u{7f}\r", "Move for o: ");
        assert!(shown.contains(marked) && shown.contains("| 9"), "{shown:?}");
        after("und\t\r", "Took back 1 move.");
        after("", "Move for x: ");
        after("\u{3}", "\0");
        assert_eq!(terminal.program.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = Folder::new();
    folder.run(FILE);
    for arguments in [
        "run t.yaml",
        "report results/t --format html",
        "export results/t --format csv",
        "export results/t --format jsonl",
        "check t.yaml",
        "list",
        "rules go",
        "stats --wins 3 --losses 1",
        "play tictactoe --against random",
        "schema",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(folder.command(arguments).stdout(writer).output().unwrap()).ok();
        let usual = ["Report: ", "Played ", "minimax vs random: ", "W-D-L "];
        let is_usual = |line: &str| usual.iter().any(|start| line.starts_with(start));
        assert!(ran.err.lines().all(is_usual), "{arguments}: {ran:?}");
    }
}
