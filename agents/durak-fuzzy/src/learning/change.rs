use arena_sdk::Rng;
use arena_sdk::games::durak::Card;
use serde::{Deserialize, Serialize};

use crate::membership::Memberships;
use crate::model::{Model, Question};
use crate::scale::Scale;
use crate::settings::Part;

/// Smaller steps change too few moves for their effect to show.
const STEPS: [f64; 6] = [-4.0, -2.0, -1.0, 1.0, 2.0, 4.0];
/// The paper's table, `take`, stays as it is given.
const TUNED_TABLES: [Question; 4] =
    [Question::Lead, Question::Defend, Question::Add, Question::PileOn];

/// One edit of a model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Shifts the values from place `first` to place `last`.
    Values {
        first: usize,
        last: usize,
        by: f64,
    },
    Membership {
        ramp: usize,
        by: f64,
    },
    Rule {
        table: Question,
        rule: usize,
        conclusion: usize,
    },
}

impl Change {
    pub fn random(part: Part, model: &Model, rng: &mut Rng) -> Change {
        match part {
            Part::Values => {
                let (card, by) = (rng.below(Scale::PLACES), rng.pick(&STEPS));
                let six = card - card % Card::RANKS;
                let ace = six + Card::RANKS - 1;
                // A card that pushes along all those in its way leaves their order as it was.
                let in_its_way = if by < 0.0 { (six, card) } else { (card, ace) };
                let (first, last) = rng.pick(&[(card, card), in_its_way, (six, ace)]);
                Change::Values { first, last, by }
            }
            Part::Memberships => {
                let ramp = rng.below(Memberships::NAMES.len());
                Change::Membership { ramp, by: rng.pick(&STEPS) }
            }
            Part::Tables => {
                let table = rng.pick(&TUNED_TABLES);
                let (rules, choices) = (&model[table].rules, model[table].words.conclusions.len());
                let rule = rng.below(rules.len());
                let conclusion = (rules[rule].conclusion + 1 + rng.below(choices - 1)) % choices;
                Change::Rule { table, rule, conclusion }
            }
        }
    }

    pub fn apply(self, model: &mut Model) {
        match self {
            Change::Values { first, last, by } => {
                (first..=last).for_each(|place| model.values.shift(place, by));
            }
            Change::Membership { ramp, by } => model.memberships.ramps()[ramp].shift(by),
            Change::Rule { table, rule, conclusion } => {
                model[table].rules[rule].conclusion = conclusion;
            }
        }
    }

    /// Whether the two could do the same job, so that on trial together each would hide the other.
    pub fn rivals(self, other: Change) -> bool {
        match (self, other) {
            (Change::Values { first: a, last: b, by }, Change::Values { first, last, by: too }) => {
                a <= last && first <= b && (a == b) == (first == last) && (by < 0.0) == (too < 0.0)
            }
            (Change::Membership { ramp: a, by }, Change::Membership { ramp, by: too }) => {
                a == ramp && (by < 0.0) == (too < 0.0)
            }
            _ => self == other,
        }
    }

    /// Whether all that it names is in `model`. Only a damaged state has a change that isn't.
    pub fn fits(self, model: &Model) -> bool {
        match self {
            Change::Values { first, last, .. } => first <= last && last < Scale::PLACES,
            Change::Membership { ramp, .. } => ramp < Memberships::NAMES.len(),
            Change::Rule { table, rule, conclusion } => {
                rule < model[table].rules.len() && conclusion < model[table].words.conclusions.len()
            }
        }
    }

    pub fn text(self, model: &Model) -> String {
        match self {
            Change::Values { first, last, by } if first == last => {
                format!("{} {by:+.2}", Scale::name(first))
            }
            Change::Values { first, last, by } => {
                format!("{} to {} {by:+.2}", Scale::name(first), Scale::name(last))
            }
            Change::Membership { ramp, by } => format!("{} {by:+.2}", Memberships::NAMES[ramp]),
            Change::Rule { table, rule, conclusion } => {
                let conclusion = model[table].words.conclusions[conclusion];
                format!("rule {} of `{}` concludes {conclusion}", rule + 1, table.name())
            }
        }
    }
}
