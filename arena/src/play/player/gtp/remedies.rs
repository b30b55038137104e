//! How each known engine is set to the arena's rules.

/// `name` is the engine's answer to `name`.
pub fn for_rules(name: &str) -> &'static str {
    match name {
        "GNU Go" => "Start it with `--chinese-rules --positional-superko --capture-all-dead`",
        "" => {
            "Set it to the arena's rules, and to capture dead stones before it passes. GNU Go, for \
             one, needs `--chinese-rules --positional-superko --capture-all-dead`"
        }
        _ if name.starts_with("Pachi") => "Add `pass_all_alive` to its engine arguments",
        _ if name.starts_with("KataGo") => {
            "In its configuration set `koRule=POSITIONAL`, `scoringRule=AREA`, `taxRule=NONE`, \
             `multiStoneSuicideLegal=false`, `hasButton=false` and `friendlyPassOk=false`, and no `rules`"
        }
        _ => {
            "Set it to area scoring, positional superko and no suicide, and to capture dead stones \
             before it passes"
        }
    }
}
