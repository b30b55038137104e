//! Whatever an engine, a script or a hosted library says is read without a panic, and reads the
//! same in whatever pieces it arrives.
//!
//! These parsers are private to the host, so their files are compiled in here.
#![no_main]
#![allow(dead_code)]

use arena::{error, record, seat, settings, text};
use arena_games::{GameSpec, Seat};
use seat::{Fault, Turn};
use settings::Ranks;

#[path = "../../arena/src/seat/outside/inbox.rs"]
mod inbox;

#[path = "../../arena/src/seat/outside"]
mod parsers {
    const MILLISECONDS: &str = "usemillisec";

    #[path = "gtp/commands.rs"]
    pub mod gtp;
    #[path = "uci/identity.rs"]
    pub mod identity;
    #[path = "script/messages.rs"]
    pub mod messages;
    #[path = "uci/notation.rs"]
    pub mod notation;
    #[path = "script/simulate.rs"]
    pub mod simulate;
    #[path = "hosted/wire.rs"]
    pub mod wire;
}

/// Stands in for the pipe to a program.
mod link {
    pub struct Link(pub std::vec::IntoIter<String>);

    impl Link {
        pub fn line(&mut self) -> Result<String, crate::Fault> {
            self.0.next().ok_or_else(|| crate::refusal("ended"))
        }

        pub fn log_stray(&mut self, _: &str) {}

        pub fn send_line(&mut self, _: &str) {}
    }
}

fn refusal(reason: impl std::fmt::Display) -> Fault {
    Fault::new(record::Ending::Error, reason)
}

fn quoted(text: &str) -> &str {
    text
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = lines_of(bytes, 3);
    assert_eq!(lines, lines_of(bytes, usize::MAX));
    hear_engine(&lines);
    lines.iter().take(4).for_each(|line| hear_script(line));
    let mut link = link::Link(lines.into_iter());
    while parsers::gtp::response(&mut link).is_ok() {}
    let mut frames = inbox::Inbox::default();
    frames.push(bytes);
    for frame in std::iter::from_fn(|| frames.frame().ok()?).chain([bytes.to_vec()]) {
        parsers::wire::Answer::read(&frame);
        parsers::wire::Request::read(&frame);
    }
});

fn lines_of(bytes: &[u8], piece: usize) -> Vec<String> {
    let (mut inbox, mut lines) = (inbox::Inbox::default(), Vec::new());
    for piece in bytes.chunks(piece) {
        inbox.push(piece);
        lines.extend(std::iter::from_fn(|| inbox.line()));
    }
    lines
}

fn hear_engine(lines: &[String]) {
    let mut identity = parsers::identity::Identity::default();
    let mut info = parsers::notation::Info::default();
    for (line, ranks) in lines.iter().flat_map(|l| [(l, Ranks::FromZero), (l, Ranks::FromOne)]) {
        identity.hear(line);
        let _ = identity.checked("Hash", line);
        parsers::notation::read_move(line, ranks);
        info.update(line, ranks);
        info.evaluation();
        info.explanation();
    }
}

fn hear_script(line: &str) {
    if serde_json::from_str::<parsers::messages::Said>(line).is_err() {
        return;
    }
    for position in ["tictactoe", "durak"].map(|game| game.parse::<GameSpec>().unwrap().start()) {
        let (seat, time) = (Seat::from_index(0), &Default::default());
        let turn = Turn { seat, position: &*position, view: &[], legal: &[], moves: &[], time };
        parsers::simulate::answer(line, &turn, || false);
    }
}
