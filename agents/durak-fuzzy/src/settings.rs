use arena_sdk::Result;
use arena_sdk::anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::model::ModelText;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten)]
    pub model: ModelText,
    #[serde(flatten)]
    pub method: Method,
}

pub const HELP: &[(&str, &str)] = &[
    ("values", "The starting card values, six to ace, under `plain` and `trump`"),
    ("quality", "How a set of cards gets its term: mean (by degrees) or two-thirds (outright)"),
    ("memberships", "Where each term gives way to the next, as [from, to]"),
    ("lead", "Rules for the kind of card to lead"),
    ("defend", "Rules for the kind of card to defend with"),
    ("take", "Rules that decide between defending and taking"),
    ("add", "Rules for the dearest kind of card to add after a defence"),
    ("pile_on", "Rules for the dearest kind of card to add after `take`"),
    ("rule", "How it learns: tested (keeps a change on evidence) or paper"),
    ("period", "The games in a period of the paper's rule, and of the chart"),
    ("target", "The share of a period's games that it must win for the paper's rule to stop"),
    ("significance", "The most that the tested rule risks of keeping a useless change"),
    ("tune", "What the tested rule may change: any of values, memberships and tables"),
    ("control", "Play a private game without learning beside each training game, for the chart"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LearningRule {
    Tested,
    Paper,
}

/// A part of the model that learning may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Values,
    Memberships,
    Tables,
}

/// How the agent learns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    pub rule: LearningRule,
    pub period: u32,
    pub target: f64,
    pub significance: f64,
    pub tune: Vec<Part>,
    pub control: bool,
}

impl Default for Method {
    fn default() -> Self {
        Method {
            rule: LearningRule::Tested,
            period: 20,
            target: 0.7,
            significance: 0.0001,
            tune: vec![Part::Values, Part::Memberships, Part::Tables],
            control: true,
        }
    }
}

impl Method {
    pub fn check(&self) -> Result<()> {
        let Method { period, target, significance, .. } = *self;
        ensure!(period > 0, "the setting `period` is 0: a period needs at least one game");
        ensure!(
            target > 0.0 && target <= 1.0,
            "the setting `target` is {target}: give a share above 0 and up to 1, such as 0.7"
        );
        ensure!(
            significance > 0.0 && significance < 0.5,
            "the setting `significance` is {significance}: it must be above 0 and below 0.5"
        );
        ensure!(
            !self.tune.is_empty(),
            "the setting `tune` is empty: list any of values, memberships and tables"
        );
        Ok(())
    }
}
