//! The JSON Schema of tournament files, for editors.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::keys::{EventKeys, IGNORED_PREFIXES, TopKeys};

/// The schema as text, in draft 7, which editors support best.
pub fn schema() -> String {
    let mut generator = SchemaSettings::draft07().into_generator();
    let event = EventKeys::json_schema(&mut generator);
    let mut root = generator.into_root_schema_for::<TopKeys>().to_value();
    if let (Some(top), Some(Value::Object(defaults))) =
        (root["properties"].as_object_mut(), event.get("properties"))
    {
        top.extend(defaults.clone());
    }
    let ignored = IGNORED_PREFIXES.map(|prefix| prefix.replace('.', "\\.").replace('$', "\\$"));
    root["patternProperties"] = json!({ format!("^({})", ignored.join("|")): true });
    root["title"] = "arena tournament file".into();
    format!("{root:#}\n")
}
