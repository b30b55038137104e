use super::assert_has;
use crate::support::{Folder, Ran};

fn with_flawed_plugin() -> Folder {
    let folder = Folder::new();
    folder.compile("flawed.so", &["-shared", "-fPIC", "flawed.c"]);
    folder
}

#[test]
fn a_sound_agent_passes_every_check() {
    let out = with_flawed_plugin().arena("check flawed.so --games 4").ok().out;
    assert_eq!(out.matches("  ok ").count(), 7, "{out}");
    assert!(out.ends_with("No faults found.\n"), "{out}");
}

#[test]
fn each_flaw_fails_its_own_check_and_its_commands_reproduce_it() {
    let folder = with_flawed_plugin();
    for (flaw, finding, has_position) in [
        ("refuses", "loads: it ", false),
        ("illegal-as-second", "plays legally from both seats: it played the illegal move", true),
        ("crashes-in-game-3", "plays legally from both seats: it crashed with SIGSEGV", true),
        ("hangs --time 1s", "keeps time", true),
        ("unseeded", "repeats itself under one seed", true),
        ("remembers", "stays unchanged when frozen: it chose", true),
        ("counts-when-frozen", "stays unchanged when frozen: `heard`", false),
        ("saves-half", "saves and loads its state: it chose", true),
        ("never-loads-count", "saves and loads its state: it saved what", false),
        ("explains-at-random", "explains its moves", true),
    ] {
        let ran = folder.arena(&format!("check flawed.so --games 6 --param flaw={flaw}"));
        assert_eq!(ran.code, Some(1), "{flaw}: {ran:?}");
        let finding = format!("FAIL  {finding}");
        assert_has(&ran.out, &[&finding]);
        let command = |name: &str| {
            let mut commands =
                ran.out.lines().filter_map(|line| line.trim().strip_prefix("arena "));
            commands.find(|command| command.starts_with(name))
        };
        assert_has(&folder.arena(command("check").unwrap()).out, &[&finding]);
        assert_eq!(command("rules").is_some(), has_position, "{}", ran.out);
        if let Some(command) = command("rules") {
            assert_has(&folder.arena(command).ok().out, &["To move"]);
        }
    }
}

#[test]
fn an_agent_that_goes_by_the_clock_need_not_repeat() {
    let check = "check flawed.so --games 2 --param flaw=unseeded --goes-by-clock";
    assert_has(&with_flawed_plugin().arena(check).ok().out, &["note  repeats"]);
}

#[test]
fn debugging_starts_from_a_given_line_in_the_arenas_own_process() {
    let folder = with_flawed_plugin();
    let check = |flaw| -> Ran {
        let flags = format!("--game quarto --moves 0110 --debug --param flaw={flaw}");
        let mut command = folder.command(&format!("check flawed.so {flags}"));
        command.env("TMPDIR", folder.path("")).output().unwrap().into()
    };
    assert_has(&check("illegal-as-second").out, &["In game 2", "rules quarto --moves 0110\n"]);
    assert_eq!(check("crashes-in-game-3").code, None);
}

#[test]
fn a_file_gets_its_plan_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write(
        "t.yaml",
        "name: League
events:
  - {game: quarto, games_per_match: 10, agents: [random, mcts, {name: two, plugin: minimax, params: {depth: 2}}]}
  - {game: tictactoe, stop: decided, agents: [random, {plugin: tictactoe-td, train: {games: 5000}, state: td}]}",
    );
    let out = folder.arena("check t.yaml").ok().out;
    assert_has(
        &out,
        &[
            "quarto: 3 agents in a round robin, 3 matches, 30 games\n",
            "  two     plugin minimax, depth=2\n",
            "In all: 2 events, up to 100,030 games, after up to 5,000 training games.\n",
        ],
    );
    assert_has(&folder.arena("check two --from t.yaml --games 2").ok().out, &["two at quarto"]);
    folder.arena("check twoo --from t.yaml").refused(&["Did you mean `two`?"]);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn bad_input_is_no_finding() {
    let folder = Folder::new();
    folder.write("t.yaml", "{game: quarto, agents: [random, durak-greedy]}");
    for (arguments, words) in [
        ("t.yaml", "does not play quarto"),
        ("t.yaml --debug", "--from"),
        ("missing.yaml", "no such file"),
        ("missing.so", "does not exist"),
        ("minimx", "Did you mean `minimax`?"),
        ("minimax --game durak", "does not play durak"),
        ("minimax --param dept=1", "Did you mean `depth`?"),
        ("minimax --param depth", "has no value"),
    ] {
        folder.arena(&format!("check {arguments}")).refused(&[words]);
    }
}
