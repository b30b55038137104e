//! Xiangqi as engines and PGN have it.

use super::{Board, Xiangqi, notation};
use crate::formats::{MoveReader, PgnTags, Pieces};
use crate::{MoveCode, RuleError};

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

    fn pgn_tags(&self) -> &'static PgnTags {
        &PgnTags {
            leading: &[("Game", "Chinese Chess")],
            seats: ["Red", "Black"],
            trailing: &[("Variant", "xiangqi"), ("Format", "ICCS")],
        }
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
