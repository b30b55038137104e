//! An agent's settings as JSON. The generic functions are thin, as each agent compiles them anew.

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

fn defaults<S: Default + Serialize>() -> Map<String, Value> {
    match serde_json::to_value(S::default()) {
        Ok(Value::Object(defaults)) => defaults,
        _ => Map::new(),
    }
}

/// The value of `ArenaPlugin.settings`.
pub(super) fn describe<S: Default + Serialize>(help: &[(&str, &str)]) -> String {
    describe_defaults(defaults::<S>(), help)
}

fn describe_defaults(defaults: Map<String, Value>, help: &[(&str, &str)]) -> String {
    let describe_one = |(name, default): (String, Value)| {
        let about = help.iter().find(|(helped, _)| *helped == name).map_or("", |(_, about)| about);
        (name, json!({ "default": default, "about": about }))
    };
    defaults.into_iter().map(describe_one).collect::<Value>().to_string()
}

pub(super) fn read<S: Default + Serialize + DeserializeOwned>(params: &str) -> Result<S> {
    let mut settings = S::default();
    overlay(defaults::<S>(), params, &mut |merged| {
        settings = S::deserialize(merged)?;
        Ok(())
    })?;
    Ok(settings)
}

/// Lays `params` over the defaults one at a time, so that an error of `accept` names its setting.
fn overlay(
    defaults: Map<String, Value>,
    params: &str,
    accept: &mut dyn FnMut(&Value) -> serde_json::Result<()>,
) -> Result<()> {
    let mut merged = Value::Object(defaults);
    for (name, value) in serde_json::from_str::<Map<String, Value>>(params)? {
        let mut set = |value: Value| {
            merged[&name] = value;
            accept(&merged)
        };
        // Choices are read in any letter case.
        let lowered = value.as_str().map(str::to_lowercase);
        set(value)
            .or_else(|error| lowered.and_then(|text| set(text.into()).ok()).ok_or(error))
            .map_err(|error| anyhow!("the setting `{name}`: {error}"))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::read;

    #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Style {
        #[default]
        Calm,
        Bold,
    }

    #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Settings {
        depth: u8,
        style: Style,
    }

    #[test]
    fn params_lie_over_the_defaults_in_any_letter_case() {
        let settings: Settings = read(r#"{"style": "BOLD"}"#).unwrap();
        assert_eq!(settings, Settings { depth: 0, style: Style::Bold });
    }

    #[test]
    fn a_bad_value_is_refused_by_name() {
        let error = read::<Settings>(r#"{"style": "bold", "depth": -1}"#).unwrap_err();
        assert!(error.to_string().starts_with("the setting `depth`: "), "{error}");
    }
}
