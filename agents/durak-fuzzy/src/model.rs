//! All that decides a move: the values, the membership functions and the five rule tables.

use std::ops::{Index, IndexMut};

use arena_sdk::Result;
use arena_sdk::anyhow::{Context, Error};
use serde::{Deserialize, Serialize};

use crate::membership::{Memberships, Quality};
use crate::rule::{LIMIT, PLAY, TAKE};
use crate::scale::Scale;
use crate::table::Table;

/// The first rule is the paper's example.
const LEAD_RULES: &[&str] = &[
    "if hand is good and stock is good and opponent is bad then good",
    "if hand is good and opponent is bad then medium",
    "if stock is ending then bad",
    "if opponent is good then bad",
    "otherwise bad",
];
const DEFEND_RULES: &[&str] = &[
    "if hand is good and stock is good then medium",
    "if stock is ending then bad",
    "if opponent is bad then bad",
    "otherwise bad",
];
/// After its first rule, the paper's table row by row. That table speaks of drawing a card.
const TAKE_RULES: &[&str] = &[
    "if stock is ending then defend",
    "if taken is bad then defend",
    "if taken is medium and defended is bad then take",
    "if taken is medium and defended is medium or good then defend",
    "if taken is good then take",
];
const ADD_RULES: &[&str] = &[
    "if stock is ending then good",
    "if stock is good then medium",
    "if stock is bad then bad",
    "if opponent is good then bad",
    "if hand is bad then bad",
    "otherwise medium",
];
const PILE_ON_RULES: &[&str] = &[
    "if stock is ending then medium",
    "if stock is good then medium",
    "if hand is good and opponent is good then medium",
    "otherwise bad",
];

/// What a rule table decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Lead,
    Defend,
    Take,
    Add,
    PileOn,
}

impl Question {
    pub const ALL: [Question; 5] = [Self::Lead, Self::Defend, Self::Take, Self::Add, Self::PileOn];

    /// The name of its table's setting.
    pub fn name(self) -> &'static str {
        ["lead", "defend", "take", "add", "pile_on"][self as usize]
    }
}

/// A model as users write it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelText {
    #[serde(deserialize_with = "crate::scale::rows_or_list")]
    pub values: Scale,
    pub quality: Quality,
    pub memberships: Memberships,
    pub lead: Vec<String>,
    pub defend: Vec<String>,
    pub take: Vec<String>,
    pub add: Vec<String>,
    pub pile_on: Vec<String>,
}

impl Default for ModelText {
    fn default() -> Self {
        let [lead, defend, take, add, pile_on] =
            [LEAD_RULES, DEFEND_RULES, TAKE_RULES, ADD_RULES, PILE_ON_RULES]
                .map(|rules| rules.iter().map(|&rule| rule.to_owned()).collect());
        let (values, quality, memberships) = Default::default();
        ModelText { values, quality, memberships, lead, defend, take, add, pile_on }
    }
}

/// A checked model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "ModelText", into = "ModelText")]
pub struct Model {
    pub values: Scale,
    pub quality: Quality,
    pub memberships: Memberships,
    tables: [Table; 5],
}

impl Default for Model {
    fn default() -> Self {
        ModelText::default().try_into().expect("the default model is valid")
    }
}

impl TryFrom<ModelText> for Model {
    type Error = Error;

    fn try_from(text: ModelText) -> Result<Model> {
        let ModelText { values, quality, memberships, .. } = text;
        values.check().context("the setting `values`")?;
        memberships.check().context("the setting `memberships`")?;
        let table = |question: Question, rules: &[String], words| {
            Table::parse(rules, words).with_context(|| format!("the setting `{}`", question.name()))
        };
        let tables = [
            table(Question::Lead, &text.lead, &PLAY)?,
            table(Question::Defend, &text.defend, &PLAY)?,
            table(Question::Take, &text.take, &TAKE)?,
            table(Question::Add, &text.add, &LIMIT)?,
            table(Question::PileOn, &text.pile_on, &LIMIT)?,
        ];
        Ok(Model { values, quality, memberships, tables })
    }
}

impl From<Model> for ModelText {
    fn from(Model { values, quality, memberships, tables }: Model) -> ModelText {
        let [lead, defend, take, add, pile_on] = tables.map(|table| table.texts());
        ModelText { values, quality, memberships, lead, defend, take, add, pile_on }
    }
}

impl Index<Question> for Model {
    type Output = Table;

    fn index(&self, question: Question) -> &Table {
        &self.tables[question as usize]
    }
}

impl IndexMut<Question> for Model {
    fn index_mut(&mut self, question: Question) -> &mut Table {
        &mut self.tables[question as usize]
    }
}
