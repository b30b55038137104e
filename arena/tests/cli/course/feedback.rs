//! What each student is told, and what the others are not.

use std::fs;

use super::{SHELL_BOT, zip};
use crate::support::{Folder, assert_has};

const NAMES: [&str; 4] = ["Adaline", "Bogdan", "Cyrille", "Dimitra"];
const SECRETS: [&str; 4] = ["adas_print", "bos_traceback", "cys_start", "dis_source"];

/// Runs a class of four, each with a secret, and writes their feedback.
fn class(page: &str) -> Folder {
    let folder = Folder::new();
    let on_turn = |deed: &str| SHELL_BOT.replace("legal=", &format!("{deed}; legal="));
    let download = zip(&[
        ("Adaline_1_assignsubmission_file/agent.yaml", "command: [sh, bot.sh]"),
        ("Adaline_1_assignsubmission_file/bot.sh", &on_turn("echo '<script>adas_print' >&2")),
        ("Bogdan_2_assignsubmission_file/agent.yaml", "command: [sh, bot.sh]"),
        (
            "Bogdan_2_assignsubmission_file/bot.sh",
            &on_turn(r#"echo '{"move": "bos_traceback"}'; continue"#),
        ),
        ("Cyrille_3_assignsubmission_file/agent.yaml", "command: [sh, bot.sh]"),
        ("Cyrille_3_assignsubmission_file/bot.sh", "echo cys_start >&2"),
        ("Dimitra_4_assignsubmission_file/bot.c", "int main(void) { dis_source }"),
    ]);
    folder.write("class.zip", download);
    folder.run(&format!(
        "{{game: tictactoe, seed: 1, games_per_match: 4, page: {{{page}}},
          agents: [minimax, each: class.zip], marks: [{{forfeits: 0, points: 7}}]}}"
    ));
    assert_has(&folder.arena("feedback results/t --out pages").ok().err, &["4 pages"]);
    folder
}

fn read(folder: &Folder, file: &str) -> String {
    fs::read_to_string(folder.path(file)).unwrap()
}

fn page_of(folder: &Folder, student: usize) -> String {
    read(folder, &format!("pages/{}_{}.html", NAMES[student], student + 1))
}

fn found<'a>(page: &str, words: [&'a str; 4]) -> Vec<&'a str> {
    words.into_iter().filter(|word| page.contains(word)).collect()
}

#[test]
fn a_page_has_its_own_students_errors_and_nobody_elses() {
    let folder = class("");
    for (student, secret) in SECRETS.into_iter().enumerate() {
        assert_eq!(found(&page_of(&folder, student), SECRETS), [secret]);
    }
    let ada = page_of(&folder, 0);
    assert_has(
        &ada,
        &["Marks: 7 of 7", "4 – 0 – 0", "0 – 0 – 4", "minimax won", "against Bogdan ──"],
    );
    assert!(!ada.contains("<script>adas"));
    assert_has(&page_of(&folder, 1), &["Marks: 0 of 7", "8 games forfeited", "Legal moves: "]);
    assert_has(&page_of(&folder, 3), &["did not play", "Found in your hand-in: bot.c"]);
    let public = read(&folder, "results/t/report.html");
    assert_eq!((found(&public, SECRETS), found(&public, NAMES)), (vec![], NAMES.to_vec()));
    assert_has(&public, &["Bogdan forfeited 8 games"]);
    assert!(!public.contains("forfeits at most"));
    folder.arena("feedback results/t --out results/t").refused(&["holds results"]);
}

#[test]
fn the_class_sees_errors_if_asked() {
    let public = read(&class("errors: true"), "results/t/report.html");
    assert_eq!(found(&public, SECRETS), SECRETS[1..]);
}

#[test]
fn pseudonyms_leave_no_name_on_another_students_page() {
    let folder = class("pseudonyms: true");
    let public = read(&folder, "results/t/report.html");
    assert_eq!((found(&public, NAMES), found(&public, SECRETS)), (vec![], vec![]));
    let sheet = folder.arena("report results/t --format csv --table marks").ok().out;
    let pseudonyms: Vec<&str> =
        sheet.lines().skip(1).map(|it| it.rsplit(',').next().unwrap()).collect();
    assert_has(&public, &pseudonyms);
    assert_has(&public, &[&format!("{} forfeited 8 games", pseudonyms[1])]);
    for (student, name) in NAMES.into_iter().enumerate() {
        let page = page_of(&folder, student);
        assert_eq!(found(&page, NAMES), [name]);
        assert_has(&page, &[&format!("you are <b>{}", pseudonyms[student])]);
    }
    assert_has(&page_of(&folder, 0), &["4 – 0 – 0", "0 – 0 – 4"]);
}

#[test]
fn a_log_marks_each_game_in_which_something_is_printed() {
    let folder = class("");
    let log = read(&folder, "results/t/logs/Adaline.log");
    let games = folder.arena("export results/t --format csv --agent Adaline").ok().out;
    let against_minimax = games.lines().filter(|line| line.contains("minimax"));
    let ids: Vec<&str> = against_minimax.map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(ids.len(), 4);
    ids.iter().for_each(|id| assert_has(&log, &[&format!("── game {id}, seat ")]));
    assert_has(&folder.arena("run t.yaml").ok().err, &["Logs: results/t/logs"]);
}
