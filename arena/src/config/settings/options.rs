//! A game's options, as they are typed after its name.

use super::Params;

/// Reads `stones=21,names=["a","b"]`. A value that is no JSON is text. The error is the faulty part.
pub(crate) fn options_in(text: &str) -> Result<Params, &str> {
    let (mut depth, mut is_quoted) = (0_i32, false);
    let ends_option = |c: char| {
        is_quoted ^= c == '"';
        depth +=
            i32::from(!is_quoted && "[{(".contains(c)) - i32::from(!is_quoted && "]})".contains(c));
        c == ',' && depth == 0 && !is_quoted
    };
    let options = text.split(ends_option).map(str::trim).filter(|option| !option.is_empty());
    options
        .map(|option| {
            let (name, value) = option.split_once('=').ok_or(option)?;
            let json = serde_json::from_str(value).unwrap_or_else(|_| value.trim().into());
            Ok((name.trim().to_owned(), json))
        })
        .collect()
}
