//! Which files make a new version of an agent, from one run to the next.

use std::fs::File;
use std::process::Command;
use std::time::SystemTime;

use serde_json::{Value, json};

use super::{games, league, library};
use crate::outside::Form::Script;
use crate::outside::engines::{engine, xiangqi};
use crate::outside::{assert_no_forfeits, rogue, run, with};
use crate::support::{Folder, Ran, has_python};

/// A shell script that plays the first legal move, and runs commands at these moments.
#[derive(Clone, Copy, Default)]
pub struct Bot<'a> {
    pub at_launch: &'a str,
    pub at_game: &'a str,
    /// It may change `$answer`.
    pub at_move: &'a str,
    pub at_exit: &'a str,
}

impl Bot<'_> {
    pub fn text(self) -> String {
        let Self { at_launch, at_game, at_move, at_exit } = self;
        format!(
            r#"{at_launch}
            while read -r line; do case $line in
            *'"hello"'*) echo '{{"type": "ready"}}' ;;
            *'"start"'*) {at_game} ;;
            *'"turn"'*) move=${{line#*'"legal":['}}; answer="{{\"move\": ${{move%%[],]*}}}}"
                {at_move}
                echo "$answer" ;;
            esac; done
            {at_exit}"#
        )
    }
}

fn against_random(agent: Value) -> Value {
    league(&[json!("random"), with(json!({"name": "bot"}), agent)], 4)
}

#[track_caller]
fn played(folder: &Folder, tournament: &Value) -> u64 {
    let report = run(folder, tournament, "--jobs 1").json();
    assert_no_forfeits(&report);
    report["games_played_now"].as_u64().unwrap()
}

/// Asserts that each of `files` is a part of the agent, and that `unrelated.*` is not.
#[track_caller]
fn assert_counted(folder: &Folder, tournament: &Value, files: &[&str]) {
    files
        .iter()
        .filter(|file| !folder.path(file).exists())
        .for_each(|file| _ = folder.write(file, ""));
    let games = played(folder, tournament);
    for file in files {
        let old = std::fs::read_to_string(folder.path(file)).unwrap();
        folder.write(file, format!("{old}\n# changed\n"));
        assert_eq!(played(folder, tournament), games, "{file}");
        folder.write(file, old);
    }
    for file in ["unrelated.py", "unrelated.sh", "unrelated.bin"] {
        folder.write(file, "new");
    }
    assert_eq!(played(folder, tournament), 0, "the first version's games are back");
}

#[test]
fn a_python_scripts_modules_count_even_if_it_imports_them_late() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    let choose = "def choose(turn):\n    import brain.late\n    return turn.legal[0]\n";
    folder
        .write("bot.py", format!("import early\nfrom arena_agent import run\n{choose}run(choose)"));
    let tournament = against_random(json!({"command": ["python3", "bot.py"]}));
    assert_counted(&folder, &tournament, &["early.py", "brain/late.py"]);
}

#[test]
fn a_module_that_keeps_its_size_and_time_is_not_played_from_old_bytecode() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    let choose = "lambda turn: turn.legal[brain.INDEX]";
    let imports = "import sys\nsys.dont_write_bytecode = False\nimport arena_agent, brain";
    folder.write("bot.py", format!("{imports}\narena_agent.run({choose})"));
    let [left, right] = ["+0", "-1"].map(|index| {
        let module = folder.write("brain.py", format!("INDEX = {index}"));
        File::open(module).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(played(&folder, &against_random(json!({"command": ["python3", "bot.py"]}))), 4);
        games(&folder, "results/t")
    });
    assert_ne!(left, right);
}

#[test]
fn the_files_that_an_agents_settings_name_count() {
    let folder = Folder::new();
    folder.write("bot.sh", Bot { at_launch: ". ./helper.sh", ..Bot::default() }.text());
    let script = against_random(json!({
        "command": ["sh", "bot.sh", "book.txt", "--net=nets/a.bin"],
        "params": {"tables": [{"path": "tables"}]},
        "env": {"WEIGHTS": "weights.bin", "DATA": "."},
    }));
    let files = ["helper.sh", "book.txt", "nets/a.bin", "tables/1.bin", "weights.bin"];
    assert_counted(&folder, &script, &files);

    let options = json!({"options": {"EvalFile": "net.nnue"}});
    assert_counted(&folder, &xiangqi(&[with(engine("ucci net"), options)]), &["net.nnue"]);
    let in_folder = with(library(&folder, "bot", &[]), json!({"dir": "own"}));
    assert_counted(&folder, &against_random(in_folder), &["own/data.bin"]);
}

#[test]
fn what_an_agent_writes_is_no_new_version() {
    let bot = Bot::default();
    for bot in [
        Bot { at_launch: "echo $$ >> $1", ..bot },
        Bot { at_launch: "echo $$ > $1", ..bot },
        Bot { at_move: "echo $$ >> $1", ..bot },
        Bot { at_game: "echo $$ $line > $1", ..bot },
        Bot { at_game: "echo $$ $line > draft.$$; mv draft.$$ $1", ..bot },
        Bot { at_game: "echo old > $1", ..bot },
        Bot { at_game: "mktemp made.XXXXXX > /dev/null", ..bot },
        Bot { at_exit: "echo $$ > $1", ..bot },
        Bot { at_exit: "[ -z \"$move\" ] || echo $$ > $1", ..bot },
    ] {
        for (place, exists) in
            [("dir", true), ("dir", false), ("argument", true), ("argument", false)]
        {
            let (folder, case) = (Folder::new(), format!("{place} {exists}: {}", bot.text()));
            folder.write("own/bot.sh", format!("set -- ${{1:-memory.txt}}\n{}", bot.text()));
            let tournament = against_random(match place {
                "dir" => json!({"command": ["sh", "bot.sh"], "dir": "own"}),
                _ => json!({"command": ["sh", "own/bot.sh", "own/memory.txt"]}),
            });
            if exists {
                folder.write("own/memory.txt", "old\n");
            }
            let first = run(&folder, &tournament, "--jobs 1");
            assert!(
                first.code == Some(0) && first.err.matches("seems to write").count() <= 4,
                "{case}\n{first:?}"
            );
            assert_eq!(played(&folder, &tournament), 0, "{case}");
        }
    }
}

#[test]
fn nor_is_what_it_writes_as_it_makes_way_for_other_agents() {
    let folder = Folder::new();
    let at_exit = "[ -z \"$move\" ] || echo $$ > memory.txt";
    folder.write("own/bot.sh", Bot { at_exit, ..Bot::default() }.text());
    folder.write("own/memory.txt", "old\n");
    let mut agents = vec![json!({"name": "bot", "command": ["sh", "bot.sh"], "dir": "own"})];
    let rival = |name| with(rogue(Script, "none", "move"), json!({"name": name}));
    agents.extend(["a", "b", "c", "d", "e"].map(rival));
    assert_eq!(played(&folder, &league(&agents, 4)), 60);
    assert_eq!(played(&folder, &league(&agents, 4)), 0);
}

#[test]
fn the_runs_own_output_is_no_part_of_an_agent() {
    let folder = Folder::new();
    folder.write("bot.sh", Bot::default().text());
    let tournament = against_random(json!({"command": ["sh", "bot.sh"], "dir": "."}));
    assert_eq!(played(&folder, &tournament), 4);
    for (ending, file) in [
        ("> a.json 2> a.txt", "a.txt"),
        (">> b.txt 2>&1", "b.txt"),
        (">> b.txt 2>&1", "b.txt"),
        ("2>&1 | tee c.txt", "c.txt"),
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" run t.yaml {ending}"), env!("CARGO_BIN_EXE_arena")]);
        Ran::from(shell.current_dir(folder.path("")).output().unwrap()).ok();
        let said = std::fs::read_to_string(folder.path(file)).unwrap();
        assert!(said.contains("4 were already stored") && !said.contains("Played 4"), "{said}");
    }
    assert_eq!(played(&folder, &tournament), 0);
}

#[test]
fn a_list_of_written_files_in_format_1_keeps_an_agents_hash() {
    let folder = Folder::copy_of("tests/frozen/written-1");
    assert!(!folder.arena("run t.yaml").ok().err.contains("seems to write"));
    let manifest =
        arena::store::Store::open(&folder.path("results/t")).unwrap().manifest().unwrap();
    let expected = std::fs::read_to_string(folder.path("hash.txt")).unwrap();
    assert_eq!(manifest.events[0].agents[1].hash, expected.trim());
}

#[test]
fn an_edited_list_is_still_read_and_added_to_but_never_hides_code() {
    let folder = Folder::new();
    folder.write("own/bot.sh", Bot { at_launch: "echo $$ > made", ..Bot::default() }.text());
    let line = |file| json!({"format": 1, "file": file, "counts_as": null});
    folder.write("own/.arena-written", format!("\u{feff}{}\r\n{}", line("data"), line("bot.sh")));
    let tournament = against_random(json!({"command": ["sh", "bot.sh"], "dir": "own"}));
    assert_counted(&folder, &tournament, &["own/bot.sh"]);
    folder.write("own/data", "new");
    assert_eq!(played(&folder, &tournament), 0);
}
