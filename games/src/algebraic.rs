//! Algebraic notation, short or long, as chess and xiangqi share it: `Nbd7`, `exd8=Q+`, `Ch2-e2`.

use crate::RuleError;

/// What such a move says. Files and ranks are kept as their characters.
pub(crate) struct Algebraic {
    pub piece: Option<char>,
    file: Option<char>,
    rank: Option<char>,
    to: [char; 2],
    /// In lower case.
    pub promotion: Option<char>,
}

impl Algebraic {
    pub fn read(text: &str) -> Option<Self> {
        let mut signs: Vec<char> =
            text.chars().filter(|sign| !"x:-=+#!?".contains(*sign)).collect();
        let promotion = signs.pop_if(|sign| sign.is_ascii_alphabetic());
        let rank = signs.pop_if(|sign| sign.is_ascii_digit())?;
        let to = [signs.pop_if(|sign| sign.is_ascii_lowercase())?, rank];
        let rank = signs.pop_if(|sign| sign.is_ascii_digit());
        let file = signs.pop_if(|sign| sign.is_ascii_lowercase());
        let piece = signs.pop_if(|sign| sign.is_ascii_uppercase());
        let promotion = promotion.map(|letter| letter.to_ascii_lowercase());
        signs.is_empty().then_some(Self { piece, file, rank, to, promotion })
    }

    /// Whether it names its first square in full, and so needs no piece's letter.
    pub fn has_origin(&self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    /// A quick test before [`Self::fits`].
    pub fn ends_on(&self, rank: char) -> bool {
        self.to[1] == rank
    }

    /// Whether it fits a move between these squares, written as `e2e4`.
    pub fn fits(&self, squares: &str) -> bool {
        let wanted = [self.file, self.rank, Some(self.to[0]), Some(self.to[1])];
        squares.chars().zip(wanted).all(|(sign, wanted)| wanted.is_none_or(|it| it == sign))
    }
}

pub(crate) fn ambiguous(text: &str, one: &str, other: &str) -> RuleError {
    RuleError::new(format!("`{text}` could be {one} or {other}: say which piece moves"))
}
