//! Xiangqi as engines and PGN have it.

use super::{Board, Kind, Move, Xiangqi, notation};
use crate::formats::{MoveReader, PgnTags, Pieces};
use crate::{Game, MoveCode, Outcome, RuleError};

impl Pieces for Xiangqi {
    fn fen(&self) -> String {
        self.fen()
    }

    /// Sjaak reads horses and elephants only as H and E.
    fn fen_for_engine(&self, name: &str) -> String {
        let fen = self.fen();
        let Some((board, rest)) = fen.split_once(' ').filter(|_| name.starts_with("Sjaak")) else {
            return fen;
        };
        let board = board.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
        format!("{board} {rest}")
    }

    fn move_number(&self) -> u16 {
        self.move_number()
    }

    fn pgn_tags(&self) -> PgnTags {
        PgnTags {
            leading: &[("Game", "Chinese Chess")],
            seats: ["Red", "Black"],
            trailing: &[("Variant", "xiangqi"), ("Format", "ICCS")],
        }
    }

    /// ICCS as its makers write it: `H2-E2`.
    fn pgn_move(&self, code: u32) -> Option<String> {
        let mv = Move::from_code(code).filter(|&mv| self.is_legal(mv))?;
        Some(format!("{}-{}", mv.from(), mv.to()).to_uppercase())
    }

    fn deciding_rule(&self) -> Option<&'static str> {
        let outcome = self.status.outcome()?;
        Some(if self.board.legal_moves().is_empty() {
            if self.board.in_check() { "checkmate" } else { "stalemate" }
        } else if outcome != Outcome::Draw {
            "the rule against perpetual check and chase"
        } else if self.history.since_first_of_three(self.board.key()).is_some() {
            "threefold repetition"
        } else {
            "the sixty-move rule"
        })
    }

    fn draw_claim(&self) -> Option<&'static str> {
        let attackers = [Kind::Horse, Kind::Chariot, Kind::Cannon, Kind::Soldier];
        if attackers.iter().all(|&kind| self.board.of_kind(kind).is_empty()) {
            return Some("neither side has a piece that can cross the river");
        }
        (self.quiet_plies() >= 100).then_some("fifty moves have passed without a capture")
    }

    fn has_ucci(&self) -> bool {
        true
    }

    fn move_reader(&self) -> Box<dyn MoveReader> {
        Box::new(self.board.clone())
    }

    fn uci_variant(&self) -> &'static str {
        "xiangqi"
    }

    fn write_uci_move(&self, out: &mut String, code: u32, lowest_rank: u32) {
        for point in [code >> 8, code & 0xff] {
            out.push(char::from(b'a' + (point % 9) as u8));
            match point / 9 + lowest_rank {
                10 => out.push_str("10"),
                rank => out.extend(char::from_digit(rank, 10)),
            }
        }
    }

    fn read_uci_move(&self, text: &str, lowest_rank: u32) -> Option<u32> {
        let point = |text: &str| {
            let (file, rank) = text.split_at_checked(1)?;
            let file = "abcdefghi".find(&file.to_ascii_lowercase())? as u32;
            let rank = rank.parse::<u32>().ok()?.checked_sub(lowest_rank)?;
            (rank < 10).then(|| 9 * rank + file)
        };
        let (from, to) = text.split_at(text.rfind(|c: char| c.is_ascii_alphabetic())?);
        Some(point(from)? << 8 | point(to)?)
    }
}

impl MoveReader for Board {
    fn play(&mut self, text: &str) -> Result<u32, RuleError> {
        let mv = notation::read(self, text)?;
        Board::play(self, mv);
        Ok(mv.code())
    }
}
