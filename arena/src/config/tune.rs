//! Reading an agent's `tune`.

use super::error::{FileResult, quoted};
use super::keys::{AgentKeys, TuneKeys};
use super::read::{Located, as_section, refuse, value};
use super::values::{Real, engine_option};
use crate::config::settings::AgentSettings;
use crate::config::settings::tuning::{Tunable, float};

/// Reads `tune`, and starts `agent` at its values.
pub(super) fn read(agent: &mut AgentSettings, keys: &AgentKeys) -> FileResult<Vec<Tunable>> {
    let Some(listed) = &keys.tune else { return Ok(Vec::new()) };
    if listed.0.is_empty() {
        return Err(
            listed.error(format!("`tune` lists no setting. Write `{{epsilon: {EXAMPLE}}}`"))
        );
    }
    refuse(&keys.each, "`tune` is for one agent, and `each` makes many. Keep one")?;
    refuse(&keys.vary, "`tune` is for one agent, and `vary` makes many. Keep one")?;
    let frozen = "an agent with `tune` doesn't learn. Train it first, and give it that `state`";
    refuse(&as_section(&keys.train), frozen)?;
    refuse(&keys.learn.clone().filter(|learn| learn.value), frozen)?;
    let settings = listed.0.iter().map(|(name, keys)| tunable(name, keys));
    let settings: Vec<Tunable> = settings.collect::<FileResult<_>>()?;
    settings.iter().for_each(|setting| setting.set(agent, &setting.start));
    Ok(settings)
}

const EXAMPLE: &str = "{start: 0.1, min: 0, max: 1}";

fn tunable(name: &str, keys: &Located<TuneKeys>) -> FileResult<Tunable> {
    engine_option(name, "", keys.line)?;
    let wrong = |why: &str| keys.error(format!("in `tune`, {} {why}", quoted(name)));
    let (Some(Real(start)), Some(Real(min)), Some(Real(max))) =
        (value(&keys.start), value(&keys.min), value(&keys.max))
    else {
        return Err(wrong(&format!("needs `start`, `min` and `max`, as in `{EXAMPLE}`")));
    };
    let [at, low, high] = [&start, &min, &max].map(float);
    if low >= high {
        return Err(wrong("needs a `min` below its `max`"));
    }
    if !(low..=high).contains(&at) {
        return Err(wrong(&format!("needs a `start` from {min} to {max}")));
    }
    let [c_end, r_end] = [&keys.c_end, &keys.r_end].map(|key| Some(float(&key.as_ref()?.0)));
    if c_end.is_some_and(|c_end| c_end <= 0.0 || c_end > high - low) {
        return Err(wrong("needs a `c_end` above 0, and at most `max` less `min`"));
    }
    if r_end.is_some_and(|r_end| r_end <= 0.0) {
        return Err(wrong("needs an `r_end` above 0, such as 0.002"));
    }
    let whole = value(&keys.whole);
    let tunable = Tunable { name: name.to_owned(), start, min, max, c_end, r_end, whole };
    if whole == Some(true) && !tunable.is_typed_whole() {
        return Err(wrong("is `whole`, so write its `start`, `min` and `max` without a point"));
    }
    Ok(tunable)
}
