//! Who loses on time, and what is said of time off the clock.

use serde_json::{Value, json};

use super::{aimed, league, library, notes};
use crate::outside::Form::{BareScript, Library, Script};
use crate::outside::{assert_no_forfeits, forfeits, gauntlet, rogue, run, sandbox, with};
use crate::support::{Folder, assert_has};

fn with_clock(tournament: Value, clock: &str) -> Value {
    with(tournament, json!({"time": {"move": clock}, "isolation": "process"}))
}

#[test]
fn a_starved_agent_plays_again_with_a_warning_and_never_forfeits() {
    // A bare script's start is on the clock of its first move.
    let agent = aimed(rogue(BareScript, "starve", "start"), 700);
    let ran = run(&Folder::new(), &with_clock(gauntlet(&[agent]), "200ms"), "");
    assert_has(&ran.err, &["starved of processor time", "played again"]);
    let report = ran.json();
    assert_no_forfeits(&report);
    assert_has(&notes(&report), &["2 games were played again", "late moves stood"]);
}

#[test]
fn a_sleeper_and_a_spinner_lose_and_the_reason_tells_them_apart() {
    let agents = [("hang", Library), ("hang", Script), ("spin", Library), ("spin", Script)]
        .map(|(deed, form)| rogue(form, deed, "move"));
    let report = run(&Folder::new(), &with_clock(gauntlet(&agents), "200ms"), "").json();
    for agent in &agents {
        let lost = forfeits(&report, agent);
        assert_eq!(lost.iter().map(|(games, ..)| games).sum::<u64>(), 2, "{agent}");
        for (_, kind, reason) in lost {
            let used =
                reason.split("used ").nth(1).and_then(|rest| rest.split_once(" of processor time"));
            let milliseconds = used.unwrap().0.strip_suffix("ms").map_or(0, |n| n.parse().unwrap());
            assert_eq!(
                (kind, milliseconds >= 100),
                ("time", agent["params"]["deed"] == "spin"),
                "{reason}"
            );
        }
    }
}

fn seconds_off_clock(report: &Value, agent: &Value) -> f64 {
    let row = report["timing"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["agent"] == agent["name"])
        .unwrap();
    row["seconds_off_clock"].as_f64().unwrap()
}

#[test]
fn time_off_the_clock_is_in_the_report_with_a_note() {
    let folder = Folder::new();
    let agents = [
        library(&folder, "shared", &["ON_START=usleep(1100000)"]),
        aimed(rogue(Library, "dawdle", "end"), 1100),
        aimed(rogue(Script, "dawdle", "start"), 1100),
    ];
    let report = run(&folder, &gauntlet(&agents), "--jobs 3").json();
    assert_no_forfeits(&report);
    for agent in &agents {
        // It slept for 2.2 s, less what a busy machine is blamed for.
        assert!(seconds_off_clock(&report, agent) > 1.0, "{agent}: {report}");
    }
    assert_has(&notes(&report), &["shared used ", "off the clock"]);
    assert!(!notes(&report).contains("random used"));
}

#[test]
fn an_agent_that_is_held_up_off_the_clock_is_not_said_to_think() {
    let agents = [Library, Script].map(|form| aimed(rogue(form, "starve", "start"), 800));
    let report = run(&Folder::new(), &with_clock(gauntlet(&agents), "500ms"), "--jobs 2").json();
    assert_no_forfeits(&report);
    assert!(!notes(&report).contains("off the clock"), "{}", notes(&report));
}

#[test]
fn only_the_sandbox_bounds_an_explanation_by_the_clock() {
    let folder = Folder::new();
    let script = r#"while read -r line; do case $line in
        *'"hello"'*) echo '{"type": "ready", "features": ["explain"]}' ;;
        *'"turn"'*) move=${line#*'"legal":['} && echo "{\"move\": ${move%%[],]*}}" ;;
        *'"type":"explain"'*) sleep "$1"; set -- 0; echo '{"type": "explanation", "text": "so"}' ;;
        esac; done"#;
    folder.write("sly.sh", script);
    let at = |level, nap| {
        let agents = [json!("random"), json!({"name": "sly", "command": ["sh", "sly.sh", nap]})];
        let tournament = with(with_clock(league(&agents, 2), "1s"), json!({"isolation": level}));
        run(&folder, &tournament, "--jobs 1").json()
    };
    let report = at("process", "2");
    assert_no_forfeits(&report);
    assert_has(&notes(&report), &["sly used ", "off the clock"]);
    if sandbox::works() {
        let report = at("sandbox", "8");
        let lost = forfeits(&report, &json!("sly"));
        assert!(
            matches!(lost[..], [(2, "time", why)] if why.contains("off the clock")),
            "{lost:?}"
        );
    }
}
