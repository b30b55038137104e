use std::fs;

use serde_json::json;

use super::list;
use crate::support::{Folder, assert_has, has_python};

const BOT: &str = "import json, sys
for message in map(json.loads, sys.stdin):
    if message['type'] == 'hello':
        print(json.dumps({'type': 'ready'}), flush=True)
    elif message['type'] == 'turn':
        legal, weight = message['legal'], int(open(sys.argv[1]).read())
        print(json.dumps({'move': legal[weight % len(legal)]}), flush=True)
";

#[test]
fn checkpoints_sort_by_step_and_a_new_one_costs_only_its_own_games() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("bot.py", BOT);
    for step in [100, 20, 3] {
        folder.write(&format!("ckpt/step-{step}.npz"), step.to_string());
    }
    let yaml = "{game: tictactoe, schedule: gauntlet, games_per_match: 4, \
                agents: [random, {each: 'ckpt/*.npz', command: [python3, bot.py, '{}']}]}";
    let report = folder.run(yaml);
    let opponents = list(&report["events"][0]["matches"]).iter().map(|played| &played["b"]);
    assert_eq!(opponents.collect::<Vec<_>>(), ["step-3", "step-20", "step-100"]);

    folder.write("ckpt/step-1k.npz", "4");
    folder.write("ckpt/step-3.npz", "7");
    let report = folder.run(yaml);
    assert_eq!(report["games_played_now"], 8);
    let run = &report["events"][0]["progressions"][0];
    let steps: Vec<_> = list(&run["points"]).iter().map(|point| &point["step"]).collect();
    assert_eq!(json!([run["name"], steps]), json!(["step-*", [3.0, 20.0, 100.0, 1000.0]]));
    folder.arena("report results/t --figures f").ok();
    let figure = fs::read_to_string(folder.path("f/tictactoe-rating-by-step.svg")).unwrap();
    assert_has(&figure, &["<svg xmlns=", ">Step</text>"]);
}

#[test]
fn names_stay_text_in_latex_and_in_figures() {
    let folder = Folder::new();
    folder.run(
        "{game: tictactoe, games_per_match: 4, schedule: knockout, events: [{name: '../a_b'}], \
         agents: [random, {name: '<i>&50%', plugin: random}]}",
    );
    let latex = folder.arena("report results/t --format latex").ok().out;
    assert_has(
        &latex,
        &[r"\subsection*{../a\_b}", r"\begin{tabular}", r"\textless{}i\textgreater{}\&50\%"],
    );
    let paths = folder.arena("report results/t --figures f").ok().out;
    assert_eq!(paths, "f/a-b-ratings.svg\nf/a-b-win-table.svg\nf/a-b-bracket.svg\n");
    for path in paths.lines() {
        assert!(!fs::read_to_string(folder.path(path)).unwrap().contains("<i>"));
    }
}
