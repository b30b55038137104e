use serde_json::{Value, json};

use super::games;
use crate::outside::{assert_no_forfeits, run, with};
use crate::support::{Folder, Ran, assert_has};

fn answers(arguments: &str, commands: &str) -> Ran {
    let folder = Folder::new();
    let input = std::fs::File::open(folder.write("input", commands)).unwrap();
    folder.command(&format!("engine {arguments}")).stdin(input).output().unwrap().into()
}

#[test]
fn an_agent_plays_the_same_games_through_each_protocol_as_directly() {
    for (game, protocol, agent, param, value) in [
        ("chess", "uci", "mcts", "simulations", 5),
        ("chess:chess960=true", "uci", "minimax", "depth", 1),
        ("xiangqi", "uci", "xiangqi-database", "depth", 2),
        ("xiangqi", "ucci", "minimax", "depth", 2),
        ("go:size=7,komi=0.5", "gtp", "go-patterns", "simulations", 5),
    ] {
        let played = |entry: Value| {
            let (folder, rules) = (Folder::new(), json!({"max_moves": 15}));
            let event =
                json!({"game": game, "seed": 7, "games_per_match": 4, "agents": [entry, "random"]});
            let event = with(event, json!({"openings": {"random_moves": 2}, "adjudicate": rules}));
            assert_no_forfeits(&run(&folder, &event, "--jobs 1").json());
            games(&folder).iter().map(|game| game["moves"].clone()).collect::<Vec<_>>()
        };
        // The controller sets the game's options.
        let plain = game.split(':').next().unwrap();
        let arguments = format!(
            "engine {agent} --game {plain} --protocol {protocol} --seed 7 --param {param}={value}"
        );
        let command: Vec<&str> =
            [env!("CARGO_BIN_EXE_arena")].into_iter().chain(arguments.split(' ')).collect();
        let served = played(json!({"name": agent, "protocol": protocol, "command": command}));
        assert_eq!(served, played(json!({"plugin": agent, "params": {param: value}})), "{game}");
    }
}

#[test]
fn uci_plays_on_past_unclaimed_draws_and_gives_no_move_for_nonsense() {
    let shuffles = "g1f3 g8f6 f3g1 f6g8 ".repeat(3);
    let commands = format!(
        "uci\r\nxyzzy\nposition startpos moves {shuffles} f2f3 e7e5 g2g4\ngo infinite\nisready\nstop\n\
         position fen 7k/8/6K1/8/8/8/8/R7 w - - 120 90\ngo wtime -5 btime 9 searchmoves a1a2\n\
         position startpos moves e2e5\ngo\nquit\nisready\n"
    );
    let said = answers("minimax --game chess --param depth=2", &commands).ok().out;
    assert_has(
        &said,
        &[
            "id name minimax",
            "uciok",
            "score mate 1",
            "readyok\nbestmove d8h4\n",
            "bestmove a1a2\n",
        ],
    );
    assert!(said.contains("`e2e5` is not legal") && said.ends_with("bestmove (none)\n"), "{said}");
}

#[test]
fn gtp_takes_numbers_comments_handicaps_and_moves_out_of_turn() {
    let commands = "1 boardsize 5 # small\nboardsize 99\nkomi 0.50\nset_free_handicap a2 b1\nplay W a1\n\
                    play b c3\nplay b pass\nplay w pass\nplay w d4\nundo\n\n2 final_score\nplay\nfly\n\
                    known_command undo\nclear_board\nundo\nquit\n";
    let said = answers("random --game go", commands).ok().out;
    let expected = "=1 |? unacceptable size|= |= |? illegal move|= |= |= |= |= |=2 B+24.5|? syntax error|\
                    ? unknown command|= true|= |? cannot undo|= |";
    assert_eq!(said.replace("\n\n", "|"), expected);
}

#[test]
fn gtp_places_handicaps_where_its_specification_does() {
    let commands = "boardsize 19\nfixed_handicap 7\nfixed_handicap 2\nplay w d10\n\
                    boardsize 9\nfixed_handicap 3\nboardsize 8\nfixed_handicap 5\nfixed_handicap 1\n\
                    place_free_handicap 5\n";
    let said = answers("random --game go", commands).ok().out;
    let expected = "= |= D4 Q16 D16 Q4 D10 Q10 K10|? board not empty|? illegal move|= |= C3 G7 C7|= |\
                    ? invalid number of stones|? invalid number of stones|= C3 F6 C6 F3|";
    assert_eq!(said.replace("\n\n", "|"), expected);
}

#[test]
fn a_protocol_or_an_agent_that_does_not_fit_the_game_is_refused() {
    answers("random --game chess --protocol gtp", "").refused(&["GTP is for go"]);
    answers("random --game othello", "").refused(&["UCI is for xiangqi or chess"]);
    answers("go-patterns --game chess", "").refused(&["chess"]);
}
