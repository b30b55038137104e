//! Steps of AdaGrad (Duchi et al., 2011).

use crate::player::policy::{Feature, FeatureMap, MAX_WEIGHT, Table, Weight};

/// Keeps the first steps of a new weight short.
const FIRST_EVIDENCE: f32 = 0.5;

#[derive(Default)]
pub struct Gradient(FeatureMap<f32>);

impl Gradient {
    pub fn add(&mut self, features: &[Feature], slope: f32) {
        features.iter().for_each(|&feature| *self.0.entry(feature).or_default() += slope);
    }

    pub fn climb(self, table: &mut Table, rate: f32) {
        let mut merged = Self::default();
        self.0.into_iter().for_each(|(feature, slope)| merged.add(&[feature.canonical()], slope));
        for (feature, slope) in merged.0 {
            let Weight { value, evidence } = table.weight(feature);
            let evidence = evidence + slope * slope;
            let value = value + rate * slope / (FIRST_EVIDENCE + evidence).sqrt();
            table.learn(feature, Weight { value: value.clamp(-MAX_WEIGHT, MAX_WEIGHT), evidence });
        }
    }
}
