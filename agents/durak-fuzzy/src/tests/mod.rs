mod inference;
mod learning;
mod settings;

use serde_json::Value;

use crate::model::Model;
use crate::settings::Settings;

/// The model that `params` give, or the refusal.
fn model(params: Value) -> Result<Model, String> {
    let mut all = serde_json::to_value(Settings::default()).unwrap();
    all.as_object_mut().unwrap().extend(params.as_object().unwrap().clone());
    let settings: Settings = serde_json::from_value(all).map_err(|error| error.to_string())?;
    let checked = settings.method.check().and_then(|()| settings.model.try_into());
    checked.map_err(|error| format!("{error:#}"))
}
