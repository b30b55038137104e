use serde_json::Value;

use crate::{Options, RuleError};

/// The board and the piece set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Size {
    /// Four cells, and four pieces of two attributes. Any two cells form a line.
    Two = 2,
    #[default]
    Four = 4,
}

impl Size {
    /// The length of a row, which is also the number of attributes.
    #[inline]
    pub fn side(self) -> usize {
        self as usize
    }

    #[inline]
    pub(super) fn cells(self) -> u16 {
        if self == Size::Two { 0x0033 } else { 0xffff }
    }

    #[inline]
    pub(super) fn pieces(self) -> u16 {
        if self == Size::Two { 0x000f } else { 0xffff }
    }
}

/// Quarto's variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct QuartoOptions {
    pub size: Size,
    /// Whether 2x2 blocks win as well as lines.
    pub squares: bool,
}

impl Options for QuartoOptions {
    fn entries(&self) -> Vec<(&'static str, Value)> {
        vec![("size", self.size.side().into()), ("squares", self.squares.into())]
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
        let refuse =
            |choices| RuleError::new(format!("quarto's `{name}` is {choices}, not `{value}`"));
        match (name, value) {
            ("size", "2") => self.size = Size::Two,
            ("size", "4") => self.size = Size::Four,
            ("size", _) => return Err(refuse("2 or 4")),
            _ => self.squares = value.parse().map_err(|_| refuse("true or false"))?,
        }
        Ok(())
    }
}
