use serde_json::{Value, json};

use super::{MAX_SIZE, MIN_SIZE};
use crate::{Options, RuleError};

/// The size of the board and the komi.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoOptions {
    size: u8,
    komi: f32,
}

impl GoOptions {
    #[inline]
    pub fn size(self) -> usize {
        self.size.into()
    }

    #[inline]
    pub fn komi(self) -> f32 {
        self.komi
    }
}

impl Default for GoOptions {
    fn default() -> Self {
        Self { size: 9, komi: 7.5 }
    }
}

impl Options for GoOptions {
    fn entries(&self) -> Vec<(&'static str, Value)> {
        vec![("size", json!(self.size)), ("komi", json!(self.komi))]
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
        let refusal = |wanted| RuleError::new(format!("go's `{name}` is {wanted}, not `{value}`"));
        if name == "size" {
            let size = value.parse().ok();
            self.size = size
                .filter(|&size| (MIN_SIZE..=MAX_SIZE).contains(&usize::from(size)))
                .ok_or_else(|| refusal("a whole number from 5 to 19"))?;
        } else {
            let komi = value.parse::<f64>().ok();
            let komi = komi
                .filter(|komi| komi.abs() <= 361.0 && (2.0 * komi).fract() == 0.0)
                .ok_or_else(|| refusal("a multiple of 0.5 from -361 to 361, such as 7.5"))?;
            // Adding zero turns -0 into 0, so that equal games print alike.
            self.komi = komi as f32 + 0.0;
        }
        Ok(())
    }
}
