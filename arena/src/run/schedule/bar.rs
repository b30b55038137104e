use std::collections::HashSet;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::feed::Feed;
use crate::base::output::{note, warn};
use crate::base::text::printable;

const WITH_AN_END: &str =
    "{bar:20} {percent:>3}% {human_pos}/{human_len} games, {eta} left  {wide_msg}\n{prefix}";
const WITHOUT_AN_END: &str = "{spinner} {human_pos} games in {elapsed}  {wide_msg}\n{prefix}";

/// A log gets a line after a quarter of the time so far, within these bounds.
const LOG_PAUSE: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(60)];

/// What is being played.
#[derive(Default)]
pub(super) struct Status {
    pub title: String,
    /// How the match stands, in lines, if it is one to follow.
    pub figures: Vec<String>,
}

/// Progress on standard error. It is drawn only on a terminal. Elsewhere a match's figures are
/// written now and then. Warnings are always written.
pub(super) struct Bar {
    bar: ProgressBar,
    has_an_end: Option<bool>,
    warned_of: HashSet<String>,
    next_line: Instant,
    /// In a run of rounds: the games of later ones, and how things stand.
    round: Option<(u64, String)>,
    feed: Option<Feed>,
}

impl Bar {
    pub(super) fn new(games_left: Option<u64>) -> Self {
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        let next_line = Instant::now() + LOG_PAUSE[0];
        let mut bar = Self {
            bar,
            has_an_end: None,
            warned_of: HashSet::new(),
            next_line,
            round: None,
            feed: Feed::if_wanted(),
        };
        bar.show(games_left, Status::default);
        bar
    }

    pub(super) fn begin_round(&mut self, games_after: u64, status: String) {
        self.round = Some((games_after, status));
    }

    pub(super) fn advance(&self, games: u64) {
        self.bar.inc(games);
    }

    /// `games_left` falls by more than is played when a match stops early.
    pub(super) fn show(&mut self, games_left: Option<u64>, status: impl FnOnce() -> Status) {
        if let Some(feed) = &mut self.feed {
            let left = games_left.map(|left| left + self.round.as_ref().map_or(0, |round| round.0));
            return feed.tell(self.bar.position(), left, || match (&self.round, status()) {
                (Some((_, title)), _) => title.clone(),
                (None, Status { title, figures }) => [vec![title], figures].concat().join(", "),
            });
        }
        if self.bar.is_hidden() {
            return self.log(status);
        }
        if self.has_an_end.replace(games_left.is_some()) != Some(games_left.is_some()) {
            let template = if games_left.is_some() { WITH_AN_END } else { WITHOUT_AN_END };
            self.bar.set_style(
                ProgressStyle::with_template(template).expect("the templates are valid"),
            );
        }
        let (games_after, Status { title, figures }) = match &self.round {
            Some((games, title)) => (*games, Status { title: title.clone(), figures: Vec::new() }),
            None => (0, status()),
        };
        self.bar.set_length(self.bar.position() + games_left.unwrap_or(0) + games_after);
        self.bar.set_prefix(figures.join("\n"));
        self.bar.set_message(printable(&title));
    }

    fn log(&mut self, status: impl FnOnce() -> Status) {
        if Instant::now() < self.next_line {
            return;
        }
        let Status { title, figures } = status();
        if !figures.is_empty() {
            note(&format!("{title}: {}", figures.join(", ")));
            let [least, most] = LOG_PAUSE;
            self.next_line = Instant::now() + (self.bar.elapsed() / 4).clamp(least, most);
        }
    }

    /// Warns, unless it has of this `topic`, or of these very words if there is none.
    pub(super) fn warn_once(&mut self, warning: &str, topic: Option<&str>) {
        if self.warned_of.insert(topic.unwrap_or(warning).to_owned()) {
            self.bar.suspend(|| warn(warning));
        }
    }
}
