//! The weights of features. A move's log-odds are the sum of its features' weights.

use std::collections::HashMap;
use std::f32::consts::LOG2_E;

use foldhash::fast::FixedState;

use super::feature::{Feature, NARROW_FEATURES};

/// With a fixed hasher, sums over a map are the same in every run.
pub type FeatureMap<T> = HashMap<Feature, T, FixedState>;

/// Weights are looked up as whole numbers, in this many steps to a doubling of the odds.
const STEPS: i32 = 256;
pub const STEPS_A_UNIT: f32 = STEPS as f32 * LOG2_E;
pub const MAX_WEIGHT: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight {
    pub value: f32,
    /// The sum of its squared gradients. The more there is, the less a new game moves the weight.
    pub evidence: f32,
}

#[derive(Clone)]
pub struct Table {
    narrow: Box<[i16; NARROW_FEATURES]>,
    wide: FeatureMap<i16>,
    /// By canonical feature.
    learned: FeatureMap<Weight>,
}

impl Table {
    pub fn new() -> Self {
        Self {
            narrow: vec![0; NARROW_FEATURES].try_into().expect("it has that length"),
            wide: FeatureMap::default(),
            learned: FeatureMap::default(),
        }
    }

    /// Whether a wide view has a weight.
    #[inline]
    pub fn knows(&self, feature: Feature) -> bool {
        self.wide.contains_key(&feature)
    }

    pub fn value(&self, feature: Feature) -> f32 {
        self.steps(feature) as f32 / STEPS_A_UNIT
    }

    /// The exponential of the sum of the weights, to within 6%.
    #[inline]
    pub fn odds(&self, features: &[Feature]) -> f32 {
        Self::exponential(features.iter().map(|&feature| self.steps(feature)).sum())
    }

    /// The same for features that are all narrow, and `extra` steps.
    #[inline(always)]
    pub fn narrow_odds<const N: usize>(&self, features: [Feature; N], extra: i32) -> f32 {
        let steps = |feature: &Feature| i32::from(self.narrow[feature.number() % NARROW_FEATURES]);
        Self::exponential(features.iter().map(steps).sum::<i32>() + extra)
    }

    #[inline(always)]
    fn exponential(steps: i32) -> f32 {
        let exponent = steps.clamp(-60 * STEPS, 60 * STEPS) + 127 * STEPS;
        f32::from_bits((exponent * ((1 << 23) / STEPS)) as u32)
    }

    #[inline]
    fn steps(&self, feature: Feature) -> i32 {
        self.narrow
            .get(feature.number())
            .map_or_else(|| self.wide_steps(feature), |&steps| steps.into())
    }

    fn wide_steps(&self, feature: Feature) -> i32 {
        self.wide.get(&feature).map_or(0, |&steps| steps.into())
    }

    /// Gives a weight to this image of a feature alone, and does not count it as learned.
    pub fn assume(&mut self, feature: Feature, value: f32) {
        let steps = (value * STEPS_A_UNIT).round() as i16;
        match self.narrow.get_mut(feature.number()) {
            Some(place) => *place = steps,
            None => drop(self.wide.insert(feature, steps)),
        }
    }

    pub fn weight(&self, canonical: Feature) -> Weight {
        let assumed = || Weight { value: self.value(canonical), evidence: 0.0 };
        self.learned.get(&canonical).copied().unwrap_or_else(assumed)
    }

    pub fn learn(&mut self, feature: Feature, weight: Weight) {
        let images = feature.images();
        images.iter().for_each(|&image| self.assume(image, weight.value));
        self.learned.insert(images.into_iter().fold(feature, Feature::min), weight);
    }

    /// In order.
    pub fn learned(&self) -> Vec<(Feature, Weight)> {
        let mut all: Vec<_> = self.learned.iter().map(|(&feature, &it)| (feature, it)).collect();
        all.sort_by_key(|&(feature, _)| feature);
        all
    }
}
