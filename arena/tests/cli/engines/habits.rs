use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{following, games, one_game, scripted};
use crate::outside::{assert_no_forfeits, forfeited, log, run, with};
use crate::support::{Folder, assert_has};

fn against_random(game: &str, agent: &Value) -> Value {
    one_game(game, [agent.clone(), json!("random")], json!({"adjudicate": {"max_moves": 1}}))
}

#[test]
fn giving_no_move_draws_only_where_a_usual_rule_does() {
    for (fen, ending) in [
        ("5k2r/9/9/9/9/9/9/9/9/R2K5 w - - 100 90", "adjudication"),
        ("5k2r/9/9/9/9/9/9/9/9/R2K5 w - - 99 90", "illegal-move"),
        ("2b2k3/9/9/9/9/9/9/9/4A4/3K5 w", "adjudication"),
        ("2b2k3/9/9/p8/9/9/9/9/4A4/3K5 w", "illegal-move"),
    ] {
        for (protocol, answer) in [("ucci", "echo nobestmove"), ("uci", "echo bestmove 0000")] {
            let folder = Folder::new();
            folder.write("book.fen", fen);
            let agent = with(scripted("e", protocol, &[("go*", answer)]), json!({"ranks": "0-9"}));
            run(
                &folder,
                &with(against_random("xiangqi", &agent), json!({"openings": {"file": "book.fen"}})),
                "",
            )
            .ok();
            let game = &games(&folder)[0];
            assert_eq!(
                (&game["ending"], game["outcome"] == "draw"),
                (&json!(ending), ending == "adjudication")
            );
        }
    }
}

#[test]
fn last_words_are_quoted_at_the_start_and_in_play() {
    let first_move = ("go depth 1", "echo bestmove h2e2");
    for (protocol, game, early, late, words) in [
        ("uci", "xiangqi", "isready", "go*", "echo info string no net here; exit 1"),
        ("ucci", "xiangqi", "ucci", "go*", "printf 'no net here'; exit 1"),
        ("uci", "chess", "go*", "ucinewgame", "echo no net here >&2; exit 1"),
        ("gtp", "go", "list_commands", "genmove*", "echo no net here; exit 1"),
    ] {
        let agent = scripted("e", protocol, &[(early, words)]);
        run(&Folder::new(), &against_random(game, &agent), "")
            .refused(&["status 1", "no net here"]);
        let agent = scripted("e", protocol, &[first_move, (late, words)]);
        let report = run(&Folder::new(), &against_random(game, &agent), "").json();
        assert_eq!(forfeited(&report, &agent, "crash", "no net here"), 1);
    }
}

#[test]
fn bounds_adjudicate_nothing() {
    for (bounds, moves) in [(["upperbound", "lowerbound"], 4), (["", ""], 2)] {
        let agents = [("a", 900, bounds[0]), ("b", -900, bounds[1])].map(|(name, score, bound)| {
            let go =
                format!("echo info score cp {score} {bound}; {}", following("a2a3 a7a6 b2b3 b7b6"));
            scripted(name, "uci", &[("go*", &go)])
        });
        let (folder, rules) = (Folder::new(), json!({"max_moves": 2, "resign": {"score": 800}}));
        run(&folder, &one_game("chess", agents, json!({"adjudicate": rules})), "").ok();
        assert_eq!(games(&folder)[0]["moves"].as_array().unwrap().len(), moves);
    }
}

#[test]
fn options_are_sent_as_their_kinds_want_them() {
    let declared = [
        "Book type string default a",
        "Ponder type check",
        "Clear type button",
        "Size type combo var S var L default S",
    ];
    let greeting = declared.map(|it| format!("echo option name {it};")).concat() + "echo uciok";
    let agent = scripted("e", "uci", &[("uci", &greeting), ("go*", "echo bestmove e2e4")]);
    let agent =
        with(agent, json!({"options": {"Book": "", "Ponder": "off", "Clear": true, "Size": "l"}}));
    let folder = Folder::new();
    assert_no_forfeits(&run(&folder, &against_random("chess", &agent), "--log-dialogue").json());
    assert_has(
        &log(&folder, &agent),
        &["name Book value \n", "Ponder value false\n", "name Clear\n", "Size value L\n"],
    );
}

#[test]
fn ucci_is_told_one_mode_and_the_report_keeps_the_warning() {
    let (folder, agent) = (Folder::new(), scripted("e", "ucci", &[("go*", "echo bestmove h2e2")]));
    let both = with(agent.clone(), json!({"limits": {"depth": 3, "nodes": 9}}));
    run(&folder, &against_random("xiangqi", &both), "").refused(&["never both"]);
    let timed = with(agent, json!({"limits": {"depth": 3}, "time": "60+1"}));
    run(&folder, &against_random("xiangqi", &timed), "--log-dialogue").ok();
    assert_has(&log(&folder, &timed), &["> go depth 3\n"]);
    assert_has(&folder.arena("report results/t").ok().out, &["e, in 1 game: UCCI's"]);
}

#[test]
fn a_program_that_hides_one_in_the_folder_is_warned_of() {
    let folder = Folder::new();
    let mut agent =
        with(scripted("e", "uci", &[("go*", "echo bestmove e2e4")]), json!({"dir": "dev"}));
    let own = folder.write("dev/sh", "#!/bin/sh\nexec /bin/sh \"$@\"\n");
    std::fs::set_permissions(own, PermissionsExt::from_mode(0o755)).unwrap();
    assert_has(&run(&folder, &against_random("chess", &agent), "").ok().err, &["write `./sh`"]);
    agent["command"][0] = json!("./sh");
    assert!(!run(&folder, &against_random("chess", &agent), "").ok().err.contains("PATH"));
}
