//! A library's options: the user's over its defaults, and how `open` gets them.

use std::ffi::{CStr, CString, c_char};

use arena_game_sdk::abi::ArenaGameSetup;
use serde_json::{Value, json};

use super::failure::fail;
use crate::config::settings::Params;

/// Each of `defaults` with its value, which must be of the default's type.
pub(super) fn merged(defaults: Option<&str>, given: &Params) -> Result<Params, String> {
    let mut options: Params = serde_json::from_str(defaults.unwrap_or("{}"))
        .map_err(|why| format!("its `options` are no JSON object: {why}"))?;
    for (name, default) in &mut options {
        let Some(value) = given.get(name) else { continue };
        *default = match (kind(default), value) {
            (_, Value::Number(number)) if default.is_string() => number.to_string().into(),
            (_, Value::Number(number)) if default.is_f64() => json!(number.as_f64()),
            (wanted, _) if default.is_null() || wanted == kind(value) => value.clone(),
            (wanted, _) => {
                return Err(format!(
                    "the option `{name}` must be {wanted}, not {value}. Its default is {default}"
                ));
            }
        };
    }
    Ok(options)
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(_) if value.is_f64() => "a number",
        Value::Number(_) => "a whole number",
        Value::String(_) => "a text",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}

/// The ABI's struct comes first, so that `option` finds the rest from its address.
#[repr(C)]
pub(super) struct Setup {
    abi: ArenaGameSetup,
    _json: CString,
    texts: Vec<(String, CString)>,
}

impl Setup {
    pub(super) fn new(options: &Params) -> Self {
        let text = |value: &Value| {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            CString::new(text.replace('\0', " ")).unwrap_or_default()
        };
        let json = text(&json!(options));
        let size = size_of::<ArenaGameSetup>();
        Self {
            abi: ArenaGameSetup { size, options: json.as_ptr(), option, fail },
            _json: json,
            texts: options.iter().map(|(name, value)| (name.clone(), text(value))).collect(),
        }
    }

    pub(super) fn as_ptr(&self) -> *const ArenaGameSetup {
        std::ptr::from_ref(self).cast()
    }
}

unsafe extern "C" fn option(setup: *const ArenaGameSetup, name: *const c_char) -> *const c_char {
    // SAFETY: the game hands back what `open` was given, with a text.
    let (setup, name) = unsafe { (&*setup.cast::<Setup>(), CStr::from_ptr(name)) };
    let found = setup.texts.iter().find(|(known, _)| known.as_bytes() == name.to_bytes());
    found.map_or(std::ptr::null(), |(_, text)| text.as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_takes_its_defaults_type() {
        let merge = |given: Value| {
            let defaults = r#"{"size": 9, "komi": 7.5, "name": "x", "any": null}"#;
            merged(Some(defaults), given.as_object().unwrap()).map(Value::from)
        };
        assert_eq!(
            merge(json!({"komi": 6, "name": 5, "any": [1], "stray": 1})),
            Ok(json!({"size": 9, "komi": 6.0, "name": "5", "any": [1]}))
        );
        assert!(merge(json!({"size": 9.5})).unwrap_err().contains("must be a whole number"));
    }
}
