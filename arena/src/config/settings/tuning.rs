//! The settings that `arena tune` searches, and their ranges.

use serde_json::{Number, Value};

use super::{AgentSettings, EventSettings, Place, Program, Protocol};

/// An agent with `tune`, and its event.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub event: EventSettings,
    /// With each setting at its `start`.
    pub agent: AgentSettings,
    pub place: Place,
    pub settings: Vec<Tunable>,
}

#[derive(Clone, Debug)]
pub struct Tunable {
    pub name: String,
    /// These three are as typed: with or without a point.
    pub start: Number,
    pub min: Number,
    pub max: Number,
    pub c_end: Option<f64>,
    pub r_end: Option<f64>,
    pub whole: Option<bool>,
}

impl Tunable {
    pub fn is_typed_whole(&self) -> bool {
        [&self.start, &self.min, &self.max].iter().all(|number| !number.is_f64())
    }

    /// Sets it among an engine's options, or any other agent's `params`.
    pub fn set(&self, agent: &mut AgentSettings, number: &Number) {
        match &mut agent.program {
            Program::Command(engine) if engine.protocol != Protocol::Json => {
                // JSON would write a small number with an exponent.
                let text = float(number).to_string();
                let is_same =
                    |(name, _): &&mut (String, String)| name.eq_ignore_ascii_case(&self.name);
                match engine.options.iter_mut().find(is_same) {
                    Some((_, value)) => *value = text,
                    None => engine.options.push((self.name.clone(), text)),
                }
            }
            _ => drop(agent.params.insert(self.name.clone(), Value::Number(number.clone()))),
        }
    }
}

pub fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or_default()
}
