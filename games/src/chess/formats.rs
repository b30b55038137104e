//! Chess as engines and PGN have it.

use std::fmt::Write;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color, Piece};

use super::moves::is_castling;
use super::{Chess, Move, SEAT_NAMES, fen, rules};
use crate::algebraic::{Algebraic, ambiguous};
use crate::formats::{MoveReader, PgnTags, Pieces};
use crate::{Game, MoveCode, RuleError, Seat};

impl Pieces for Chess {
    fn fen(&self) -> String {
        self.fen()
    }

    /// Every Chess960 engine reads the rooks' files, and not all read `KQkq`.
    fn fen_for_engine(&self, _: &str) -> String {
        fen::write(&self.board, self.chess960)
    }

    fn move_number(&self) -> u16 {
        self.board.fullmove_number()
    }

    fn pgn_tags(&self) -> PgnTags {
        let trailing: &[_] = if self.chess960 { &[("Variant", "Chess960")] } else { &[] };
        PgnTags { leading: &[], seats: ["White", "Black"], trailing }
    }

    fn pgn_move(&self, code: u32) -> Option<String> {
        let mv = Move::from_code(code).filter(|&mv| self.is_legal(mv))?;
        Some(display_san_move(&self.board, mv.on(&self.board, self.chess960)).to_string())
    }

    fn move_reader(&self) -> Box<dyn MoveReader> {
        Box::new(Reader { board: self.board.clone(), chess960: self.chess960 })
    }

    fn deciding_rule(&self) -> Option<&'static str> {
        self.ruling().map(|(_, rule)| rule)
    }

    fn can_mate(&self, seat: Seat) -> bool {
        rules::can_mate(&self.board, Color::index(seat.index()))
    }

    fn uci_variant(&self) -> &'static str {
        "chess"
    }

    fn uci_switch(&self) -> Option<(&'static str, bool)> {
        Some(("UCI_Chess960", self.chess960))
    }

    fn write_uci_move(&self, out: &mut String, code: u32, _: u32) {
        let _ = Move::from_code(code).map(|mv| write!(out, "{mv}"));
    }

    fn read_uci_move(&self, text: &str, _: u32) -> Option<u32> {
        text.parse().ok().map(Move::code)
    }
}

struct Reader {
    board: Board,
    chess960: bool,
}

impl Reader {
    /// The legal moves that `text` could mean. `None` if it is in no notation.
    fn fitting(&self, text: &str) -> Option<Vec<cozy_chess::Move>> {
        let (board, mut legal) = (&self.board, Vec::new());
        board.generate_moves(|moves| {
            legal.extend(moves);
            false
        });
        let plain: String =
            text.trim_end_matches(['+', '#', '!', '?']).chars().map(letter).collect();
        let plain = plain.trim_end_matches("e.p.").trim_end_matches("ep");
        let castling = plain.to_uppercase().replace('0', "O").replace('-', "");
        if let "OO" | "OOO" = &*castling {
            legal.retain(|&mv| is_castling(board, mv) && (mv.to > mv.from) == (castling == "OO"));
            return Some(legal);
        }
        // `E2E4` is coordinates too. `B2c3` is a bishop's move, which is why its own reading comes first.
        let said = Algebraic::read(plain)
            .or_else(|| Algebraic::read(&plain.parse::<Move>().ok()?.to_string()))?;
        legal.retain(|&mv| self.fits(&said, mv));
        Some(legal)
    }

    fn fits(&self, said: &Algebraic, mv: cozy_chess::Move) -> bool {
        let piece = self.board.piece_on(mv.from);
        let is_its_piece = match said.piece {
            Some(letter) => piece.map(char::from) == Some(letter.to_ascii_lowercase()),
            None => said.has_origin() || piece == Some(Piece::Pawn),
        };
        is_its_piece
            && said.ends_on(char::from(mv.to.rank()))
            && said.promotion == mv.promotion.map(char::from)
            && (said.fits(&Move::of(&self.board, mv, self.chess960).to_string())
                || said.has_origin() && said.fits(&mv.to_string()))
    }
}

/// The letter for a figurine, and a plain dash for a typographer's.
fn letter(sign: char) -> char {
    match sign {
        '♔'..='♟' => char::from(b"KQRBNP"[(sign as usize - '♔' as usize) % 6]),
        _ => crate::formats::narrow(sign),
    }
}

impl MoveReader for Reader {
    fn play(&mut self, text: &str) -> Result<u32, RuleError> {
        let fitting = self.fitting(text).ok_or_else(|| {
            RuleError::new(format!("`{text}` is not a move in SAN (Nf3) or UCI's notation (g1f3)"))
        })?;
        let named = |mv| Move::of(&self.board, mv, self.chess960);
        match fitting[..] {
            [mv] => {
                let code = named(mv).code();
                self.board.play_unchecked(mv);
                Ok(code)
            }
            [] => {
                let mover = SEAT_NAMES[self.board.side_to_move() as usize];
                let fen = fen::write(&self.board, false);
                Err(RuleError::new(format!("`{text}` is not legal for {mover} in {fen}")))
            }
            [one, other, ..] => {
                Err(ambiguous(text, &named(one).to_string(), &named(other).to_string()))
            }
        }
    }
}
