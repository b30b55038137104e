use anyhow::{Context, Result, ensure};
use arena_games::{Position, Seat};

use super::{MoveNotes, Stage, StoredMatch, seats};
use crate::base::text::{printable, printable_lines};
use crate::store::record::{Ending, GameId, GameRecord, SeatResult};

/// A stored game with its match: all that a record, the viewer or a replay tells of it.
pub struct Played<'a> {
    pub of: &'a StoredMatch<'a>,
    /// The game's place in its match, from 0.
    pub index: u64,
    pub record: GameRecord,
}

impl<'a> Played<'a> {
    pub fn id(&self) -> GameId {
        GameId::new(self.of.plan, self.index)
    }

    /// The agents in the first two seats.
    pub fn names(&self) -> [&'a str; 2] {
        let [a, b] = self.of.sides;
        if !self.record.seats.is_empty() {
            let agents = self.agents();
            return [agents[0], agents[1 % agents.len()]];
        }
        if self.of.plan.seat_of_a(self.index) == Seat::First { [a, b] } else { [b, a] }
    }

    /// The agent in each seat.
    pub fn agents(&self) -> Vec<&'a str> {
        let name = |seat: &SeatResult| self.of.agents.get(seat.agent).copied().unwrap_or("?");
        match &self.record.seats[..] {
            [] => self.names().into(),
            seats => seats.iter().map(name).collect(),
        }
    }

    /// Each seat's return. A built-in game gives 1 for a win and -1 for a loss.
    pub fn returns(&self) -> Vec<f64> {
        seats::returns(&self.record)
    }

    /// The agent that finished ahead of all others, if one did.
    pub fn winner(&self) -> Option<&'a str> {
        let agents = self.agents();
        let leader = agents[*seats::leaders(&self.record).first()?];
        let has_won = seats::reward(&self.record, |seat| agents[seat] == leader) > 0;
        (has_won && agents.len() > 1).then_some(leader)
    }

    /// The number, from 1, that it shares with the other games on its deal.
    pub fn pair(&self) -> Option<u64> {
        let settings = &self.of.event.settings;
        let games = match self.of.stage {
            Stage::Rated => settings.games_per_trial(self.of.agents.len()),
            _ if settings.seat_count() == 2 => 2,
            _ => settings.seat_count() as u64,
        };
        (settings.paired && self.of.stage != Stage::Training).then(|| self.index / games.max(1) + 1)
    }

    /// The first two seats' time on the clock.
    pub fn seconds(&self) -> [f64; 2] {
        let seconds = self.seconds_by_seat();
        [seconds[0], seconds.get(1).copied().unwrap_or_default()]
    }

    pub fn seconds_by_seat(&self) -> Vec<f64> {
        let seconds = |micros: u64| micros as f64 / 1e6;
        match &self.record.seats[..] {
            [] => self.record.micros.map(seconds).into(),
            seats => seats.iter().map(|seat| seconds(seat.micros)).collect(),
        }
    }

    /// The seats' moves as text, without what chance did. Those of a built-in game that this arena
    /// lacks are written `#code`.
    pub fn moves(&self) -> Vec<String> {
        if self.record.seats.is_empty() {
            return self.of.rules.move_texts(&self.record.moves);
        }
        self.record.history.moves().map(|(_, text)| text.to_owned()).collect()
    }

    /// Whether its seats and history fit its event and its moves.
    pub(crate) fn is_coherent(&self) -> bool {
        let GameRecord { seats, history, moves, .. } = &self.record;
        if self.of.event.settings.outside.is_none() {
            return seats.is_empty() || !self.of.game().is_built_in();
        }
        seats.len() == self.of.event.settings.seat_count()
            && seats.iter().all(|seat| seat.agent < self.of.agents.len())
            && history.moves().all(|(seat, _)| seat < seats.len())
            && history.moves().count() == moves.len()
    }

    /// For each move: its agent's evaluation and explanation, or nothing.
    pub fn remarks(&self) -> Vec<String> {
        self.notes().iter().map(MoveNotes::in_words).collect()
    }

    pub(crate) fn notes(&self) -> Vec<MoveNotes> {
        MoveNotes::of(&self.record)
    }

    /// The start of a built-in game.
    pub fn start(&self) -> Result<Box<dyn Position>> {
        ensure!(self.of.game().is_built_in(), "the rules of {} are not built in", self.of.game());
        self.of.game().position(&self.record.position).ok().with_context(|| self.unplayable())
    }

    /// Plays a built-in game through. `visit` gets each move's seat and the position after it.
    pub fn replay(&self, mut visit: impl FnMut(Seat, &dyn Position)) -> Result<Box<dyn Position>> {
        let mut position = self.start()?;
        for &code in &self.record.moves {
            let mover = position.status().to_move().filter(|_| position.play(code).is_some());
            visit(mover.with_context(|| self.unplayable())?, &*position);
        }
        Ok(position)
    }

    /// The board's count, such as `B+2.5`, if the game was played to its `end`.
    pub fn count(&self, end: &dyn Position) -> Option<String> {
        let (ending, dead) = (self.record.ending, &self.record.details.dead_stones);
        let is_counted = ending == Ending::Rules || !ending.is_forfeit() && !dead.is_empty();
        Some(end.as_stones().filter(|_| is_counted)?.count(dead).1)
    }

    /// How the game ended, as a sentence.
    pub fn ending(&self, end: &dyn Position) -> String {
        self.ending_with(Some(end))
    }

    pub(super) fn ending_with(&self, end: Option<&dyn Position>) -> String {
        let count = end.and_then(|end| self.count(end)).map(|count| format!(" ({count})"));
        let rule =
            end.and_then(|end| end.as_pieces()?.deciding_rule()).map(|it| format!(" by {it}"));
        let GameRecord { outcome, ending, details, seats, .. } = &self.record;
        if !seats.is_empty() && self.of.event.settings.has_tables() {
            return self.ending_at_table();
        }
        let Some(seat) = outcome.winner() else {
            let of_game = end.and_then(Position::drawing_rule);
            let of_game = of_game.or((!seats.is_empty()).then_some("equal returns"));
            let how = match ending {
                Ending::Rules => rule.or(of_game.map(|it| format!(" by {it}"))).unwrap_or_default(),
                _ => " by adjudication".to_owned(),
            };
            return sentence(format!("A draw{how}"), &details.reason);
        };
        let [winner, loser] = [seat, seat.other()].map(|seat| self.names()[seat.index()]);
        let how = match ending {
            Ending::Rules => count.or(rule).unwrap_or_default(),
            Ending::Resignation => " by resignation".to_owned(),
            Ending::Adjudication => " by adjudication".to_owned(),
            fault => format!(", as {loser} forfeited ({})", fault.name()),
        };
        sentence(format!("{winner} won{how}"), &details.reason)
    }

    fn ending_at_table(&self) -> String {
        let (agents, names) = (self.agents(), self.of.event.settings.info().seat_names);
        let who = |seat: usize| match agents.iter().filter(|&&agent| agent == agents[seat]).count()
        {
            1 => agents[seat].to_owned(),
            _ => format!("{} ({})", agents[seat], names[seat]),
        };
        let mut sentences = vec![seats::lead_in_words(&self.record, who)];
        for (seat, SeatResult { ending, reason, .. }) in self.record.seats.iter().enumerate() {
            sentences.push(match ending {
                Ending::Rules | Ending::Adjudication => continue,
                Ending::Resignation => format!("{} resigned.", who(seat)),
                fault => sentence(format!("{} forfeited ({})", who(seat), fault.name()), reason),
            });
        }
        if sentences.len() > 1 {
            sentences.push("A seat that leaves is played on at random.".to_owned());
        }
        let sentences = sentences.iter().map(|text| format!("{}.", text.trim_end_matches('.')));
        printable(&sentences.collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn unplayable(&self) -> String {
        format!("game {} does not follow this version's rules, or is damaged", self.id())
    }
}

fn sentence(what: String, reason: &str) -> String {
    printable_lines(&if reason.is_empty() { what + "." } else { format!("{what}: {reason}") })
}
