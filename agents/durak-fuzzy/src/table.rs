//! A rule table, and Mamdani inference over it: `and` is the minimum and `or` the maximum.

use arena_sdk::Result;
use arena_sdk::anyhow::{Context, bail, ensure};

use crate::membership::Degrees;
use crate::rule::{Rule, Vocabulary};

/// Each combination of terms belongs to the first rule that covers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub words: &'static Vocabulary,
    pub rules: Vec<Rule>,
    owners: [[[u8; 4]; 4]; 4],
}

impl Table {
    /// Refuses a table that leaves a case open, or has a rule that could never fire.
    pub fn parse(texts: &[String], words: &'static Vocabulary) -> Result<Table> {
        ensure!(
            !texts.is_empty(),
            "the rule table is empty: give it a rule, such as `otherwise {}`",
            words.conclusions[0]
        );
        let [a, b, c] = words.inputs.each_ref().map(|input| input.terms.len());
        let mut open: Vec<[usize; 3]> =
            (0..a * b * c).map(|at| [at / (b * c), at / c % b, at % c]).collect();
        let mut table = Table { words, rules: Vec::new(), owners: Default::default() };
        for (place, text) in texts.iter().enumerate() {
            table.push(text, &mut open).with_context(|| format!("rule {}, {text:?}", place + 1))?;
        }
        if let Some(terms) = open.first() {
            let case = words.inputs.iter().zip(terms);
            let case =
                case.map(|(input, &term)| format!("{} is {}", input.name, input.terms[term]));
            bail!(
                "no rule says what to do if {}: add one, or end with `otherwise {}`",
                case.collect::<Vec<_>>().join(" and "),
                words.conclusions[0]
            );
        }
        Ok(table)
    }

    /// Adds a rule, and gives it the `open` combinations that it covers.
    fn push(&mut self, text: &str, open: &mut Vec<[usize; 3]>) -> Result<()> {
        let rule = Rule::parse(text, self.words)?;
        let before = open.len();
        for [a, b, c] in open.extract_if(.., |terms| rule.covers(*terms)) {
            self.owners[a][b][c] = self.rules.len() as u8;
        }
        ensure!(
            open.len() < before,
            "the rules above it cover all its cases: move it up or remove it"
        );
        self.rules.push(rule);
        Ok(())
    }

    pub fn texts(&self) -> Vec<String> {
        self.rules.iter().map(|rule| rule.text(self.words)).collect()
    }

    /// The support for each conclusion: the strength of its strongest rule.
    pub fn infer(&self, inputs: &[Degrees; 3]) -> Degrees {
        let mut support = Degrees::default();
        self.fire(inputs, |rule, strength| {
            let conclusion = &mut support[self.rules[rule].conclusion];
            *conclusion = conclusion.max(strength);
        });
        support
    }

    /// How strongly each rule fires.
    pub fn strengths(&self, inputs: &[Degrees; 3]) -> Vec<f64> {
        let mut strengths = vec![0.0f64; self.rules.len()];
        self.fire(inputs, |rule, strength| strengths[rule] = strengths[rule].max(strength));
        strengths
    }

    /// Visits each combination of terms that is at all true, as its rule and its truth.
    fn fire(&self, inputs: &[Degrees; 3], mut visit: impl FnMut(usize, f64)) {
        let true_terms = |input: usize| (0..4).zip(inputs[input]).filter(|&(_, truth)| truth > 0.0);
        for (a, first) in true_terms(0) {
            for (b, second) in true_terms(1) {
                for (c, third) in true_terms(2) {
                    visit(self.owners[a][b][c].into(), first.min(second).min(third));
                }
            }
        }
    }
}
