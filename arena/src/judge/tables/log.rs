//! What the report tells of a table's games besides their results.

use anyhow::Result;

use super::games::Games;
use super::sheet::Sheets;
use crate::judge::comparison::Place;
use crate::judge::incidents::IncidentLog;
use crate::judge::log::Lengths;
use crate::judge::survey::Effort;
use crate::judge::variety::Variety;
use crate::judge::{Forfeits, TableReport};
use crate::store::manifest::EventPlan;
use crate::store::record::{SeatResult, StoredGame};

pub(super) struct TableLog {
    pub report: TableReport,
    /// Whether it has all the games that it needs.
    pub is_over: bool,
    pub lengths: Lengths,
    pub variety: Variety,
    /// By agent.
    pub efforts: Vec<Effort>,
    /// By agent: the games in which it forfeited.
    pub forfeited: Vec<u64>,
    /// The sum of each seat's returns.
    pub seat_returns: Vec<f64>,
}

impl TableLog {
    /// Reads a table into its log and its sheet, up to the `end` that a test has given it.
    pub fn read(
        event: &EventPlan,
        games: &impl Games,
        sheets: &mut Sheets,
        table: usize,
        end: Option<u64>,
    ) -> Result<Self> {
        let (pairing, agents) = (&event.matches[table], event.matches[table].table.len());
        let names = pairing.table.iter().map(|&agent| event.agents[agent].name.clone());
        let mut log = Self {
            report: TableReport {
                agents: names.collect(),
                first_losses: vec![None; agents],
                ..TableReport::default()
            },
            is_over: false,
            lengths: Lengths::default(),
            variety: Variety::new(event),
            efforts: vec![Effort::default(); agents],
            forfeited: vec![0; agents],
            seat_returns: vec![0.0; sheets.seats],
        };
        let (wanted, mut returns) =
            (end.or(pairing.plan.games).unwrap_or(u64::MAX), vec![0.0; agents]);
        games.scan(&pairing.plan.key, 0..wanted, |number, game| {
            let Some(seats) = sheets.record(table, number, game)? else { return Ok(()) };
            log.record(number, game, &seats);
            for (sum, seat) in log.seat_returns.iter_mut().zip(&seats) {
                *sum += sheets.valuation.value(seat);
            }
            let finishes =
                (0..agents).filter_map(|column| sheets.finish(Place { table, column }, number));
            let best = finishes.clone().map(|(half_points, _)| half_points).max();
            for (column, (half_points, value)) in finishes.enumerate() {
                returns[column] += value;
                if Some(half_points) < best && !game.ending.is_forfeit() {
                    log.report.first_losses[column].get_or_insert(number);
                }
            }
            Ok(())
        })?;
        let (sheet, count) = (&sheets.tables[table], log.report.games);
        log.variety.finish();
        log.is_over = count == wanted || sheet.retired.is_some();
        log.report.end = sheet.end();
        log.report.mean_returns =
            returns.iter().filter(|_| count > 0).map(|sum| sum / count as f64).collect();
        Ok(log)
    }

    fn record(&mut self, number: u64, game: &StoredGame, seats: &[SeatResult]) {
        let (moves, incidents) = (game.moves.count(), game.incidents().unwrap_or_default());
        self.report.games += 1;
        self.lengths.add(moves, 1);
        self.variety.record_outside(seats, game);
        for (index, seat) in seats.iter().enumerate() {
            self.efforts[seat.agent].add(&Effort {
                micros: seat.micros,
                moves: (moves - game.opening_plies) as f64 / seats.len() as f64,
                incidents: IncidentLog::of_seat(&incidents, index),
            });
            // Of an agent's copies, only the first to forfeit in a game is counted.
            let is_earlier =
                |other: &SeatResult| other.agent == seat.agent && other.ending.is_forfeit();
            if seat.ending.is_forfeit() && !seats[..index].iter().any(is_earlier) {
                self.record_forfeit(number, seat);
            }
        }
    }

    fn record_forfeit(&mut self, number: u64, seat: &SeatResult) {
        let TableReport { agents, forfeits, .. } = &mut self.report;
        let (agent, kind) = (&agents[seat.agent], seat.ending);
        self.forfeited[seat.agent] += 1;
        match forfeits.iter_mut().find(|known| known.agent == *agent && known.kind == kind) {
            Some(known) => known.games += 1,
            None => {
                let (agent, reason) = (agent.clone(), seat.reason.clone());
                forfeits.push(Forfeits { agent, kind, games: 1, first_game: number, reason });
            }
        }
    }
}
