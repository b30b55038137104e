use std::collections::HashSet;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::output::warn;
use crate::base::text::printable;

const WITH_AN_END: &str =
    "{bar:20} {percent:>3}% {human_pos}/{human_len} games, {eta} left  {wide_msg}";
const WITHOUT_AN_END: &str = "{spinner} {human_pos} games in {elapsed}  {wide_msg}";

/// Progress on standard error. It is drawn only on a terminal, and warnings are always written.
pub(super) struct Bar {
    bar: ProgressBar,
    has_an_end: Option<bool>,
    warned_of: HashSet<String>,
}

impl Bar {
    pub(super) fn new(games_left: Option<u64>) -> Self {
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        let mut bar = Self { bar, has_an_end: None, warned_of: HashSet::new() };
        bar.show(games_left, String::new);
        bar
    }

    pub(super) fn advance(&self, games: u64) {
        self.bar.inc(games);
    }

    /// `games_left` falls by more than is played when a match stops early.
    pub(super) fn show(&mut self, games_left: Option<u64>, status: impl FnOnce() -> String) {
        if self.bar.is_hidden() {
            return;
        }
        if self.has_an_end.replace(games_left.is_some()) != Some(games_left.is_some()) {
            let template = if games_left.is_some() { WITH_AN_END } else { WITHOUT_AN_END };
            self.bar.set_style(
                ProgressStyle::with_template(template).expect("the templates are valid"),
            );
        }
        self.bar.set_length(self.bar.position() + games_left.unwrap_or(0));
        self.bar.set_message(printable(&status()));
    }

    /// Warns, unless it has of this `topic`, or of these very words if there is none.
    pub(super) fn warn_once(&mut self, warning: &str, topic: Option<&str>) {
        if self.warned_of.insert(topic.unwrap_or(warning).to_owned()) {
            self.bar.suspend(|| warn(warning));
        }
    }
}
