//! A file that is saved during a run never mixes two versions' games.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::files::Bot;
use super::live::Live;
use super::{games, league};
use crate::outside::{run, with};
use crate::support::{Folder, Ran, assert_has};

const GAMES: u64 = 8;
const RESIGNS: &str = r#"answer='{"resign": true}'"#;

/// The agent waits at its third game until the test lets it go on. It reads its helpers anew for
/// each move, and resigns if one says so.
fn set_up(folder: &Folder) -> Value {
    let bot = Bot {
        at_game: "echo >> games; while [ $(wc -l < games) -ge 3 ] && [ ! -e go ]; do \
                  echo $$ >> waits; until [ -e go ] || [ -e step ]; do sleep 0.02; done; \
                  [ -e go ] || { rm step; break; }; done",
        at_move: ". ./helper.sh; . \"./$1\"; eval \"$(./a.out)\"",
        ..Bot::default()
    };
    folder.write("bot.sh", bot.text());
    folder.write("helper.sh", ":");
    folder.write("net.bin", ":");
    fs::set_permissions(folder.write("a.out", ":"), Permissions::from_mode(0o755)).unwrap();
    let bot = json!({"name": "bot", "command": ["sh", "bot.sh", "net.bin"]});
    with(league(&[json!("random"), bot], GAMES), json!({"time": "none"}))
}

fn waits(folder: &Folder) -> Vec<String> {
    fs::read_to_string(folder.path("waits")).unwrap_or_default().lines().map(Into::into).collect()
}

/// Saves a version of `file` that resigns, and returns the old one.
fn save(folder: &Folder, file: &str) -> String {
    let old = fs::read_to_string(folder.path(file)).unwrap();
    let new = match file {
        "bot.sh" => old.replace("echo \"$answer\"", &format!("{RESIGNS}; echo \"$answer\"")),
        "a.out" => format!("cat <<'END'\n{RESIGNS}\nEND"),
        _ => RESIGNS.to_owned(),
    };
    folder.write(file, new);
    old
}

fn resignations(folder: &Folder) -> u64 {
    games(folder, "results/t").values().filter(|game| game.1 == "resignation").count() as u64
}

fn go_on(folder: &Folder, live: Live) -> Ran {
    folder.write("go", "");
    live.finish()
}

#[test]
fn a_file_that_is_saved_during_the_run_stops_it_and_the_versions_stay_apart() {
    for file in ["bot.sh", "helper.sh", "net.bin", "a.out"] {
        let folder = Folder::new();
        let tournament = set_up(&folder);
        let mut live = Live::start(&folder, &tournament, "--jobs 1");
        assert!(live.wait_until(|_| !waits(&folder).is_empty()));
        let old = save(&folder, file);
        let ran = go_on(&folder, live);
        assert_eq!(ran.code, Some(1), "{file}: {ran:?}");
        assert_has(&ran.err, &[&format!("{file} changed while `bot` was playing")]);

        assert_eq!(run(&folder, &tournament, "").json()["games_played_now"], GAMES, "{file}");
        assert_eq!(resignations(&folder), GAMES, "{file}");
        folder.write(file, old);
        run(&folder, &tournament, "").ok();
        assert_eq!(resignations(&folder), 0, "{file}");
    }
}

/// Lets the agent play one game, and waits until it stands before the next.
fn step(folder: &Folder, live: &mut Live) -> bool {
    let before = waits(folder).len();
    folder.write("step", "");
    live.wait_until(|_| waits(folder).len() > before)
}

#[test]
fn a_file_that_is_saved_and_put_back_leaves_no_game_of_the_other_version() {
    // The arena looks at the files when a batch ends, which may come before they are put back.
    for (file, until_it_looks) in [("helper.sh", false), ("net.bin", false), ("net.bin", true)] {
        let folder = Folder::new();
        let tournament = set_up(&folder);
        let mut live = Live::start(&folder, &tournament, "--jobs 1");
        assert!(live.wait_until(|_| !waits(&folder).is_empty()));
        let old = save(&folder, file);
        while until_it_looks && waits(&folder).first() == waits(&folder).last() {
            assert!(step(&folder, &mut live), "{:?}", live.finish());
        }
        step(&folder, &mut live);
        folder.write(file, old);
        let ran = go_on(&folder, live);
        assert!(!ran.err.contains("seems to write"), "{ran:?}");
        run(&folder, &tournament, "").ok();
        assert_eq!((resignations(&folder), games(&folder, "results/t").len()), (0, 8), "{file}");
    }
}
