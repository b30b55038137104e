//! `arena serve` and `arena run --watch` over HTTP. `.ci/checks/page` drives them in a browser.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::Value;

use crate::support::{Folder, assert_has};

const FILE: &str = "game: tictactoe
seed: 1
games_per_match: 600
agents: [random, {name: a b, plugin: random}, {plugin: minimax, params: {depth: 1}}]";

struct Server {
    program: Child,
    place: String,
}

impl Server {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(&format!("{arguments} --port 0"));
        let mut program =
            command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        drop(command);
        let (mut reader, mut first) = (BufReader::new(reader), String::new());
        reader.read_line(&mut first).unwrap();
        std::thread::spawn(move || std::io::copy(&mut reader, &mut std::io::sink()));
        let Some((_, place)) = first.split_once("http://") else {
            panic!("{first} {:?}", program.wait());
        };
        Self { program, place: place.trim_end_matches(['/', '\n']).to_owned() }
    }

    /// The status, and all of the answer.
    fn ask(&self, request: &str, host: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.place).unwrap(), String::new());
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    fn get(&self, path: &str) -> String {
        let (status, answer) = self.ask(&format!("GET {path}"), &self.place);
        assert_eq!(status, 200, "{answer}");
        answer.split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    /// The ids of all pages of a list.
    fn ids(&self, query: &str) -> Vec<Value> {
        let (mut ids, mut next) = (Vec::new(), Some(String::new()));
        while let Some(from) = next {
            let page = self.get(&format!("/games?{query}&next={from}"));
            let page: Value = serde_json::from_str(&page).unwrap();
            ids.extend(page["games"].as_array().unwrap().iter().map(|game| game["id"].clone()));
            next = page["next"].as_str().map(str::to_owned);
        }
        ids
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

#[test]
fn a_list_holds_the_games_that_export_writes_and_each_can_be_opened() {
    let folder = Folder::new();
    folder.run(FILE);
    let server = Server::start(&folder, "serve results/t");
    for (query, flags) in [
        ("event=1", ""),
        ("agent=a+b&result=loss", "--agent 'a b' --result loss"),
        (
            "agent=minimax&against=random&result=draw",
            "--agent minimax --agent random --result draw",
        ),
        ("result=forfeit", "--result forfeit"),
    ] {
        let exported = folder.arena(&format!("export results/t {flags}")).ok().out;
        let id = |line| serde_json::from_str::<Value>(line).unwrap()["id"].clone();
        assert_eq!(server.ids(query), exported.lines().map(id).collect::<Vec<_>>(), "{query}");
    }
    let late = server.ids("agent=minimax&against=random&first=600");
    let [id] = &late[..] else { panic!("{late:?}") };
    let (id, page) = (id.as_str().unwrap(), |it| format!("replay results/t {it} --format html"));
    let served: Value = serde_json::from_str(&server.get(&format!("/game?id={id}"))).unwrap();
    assert_eq!([served], *crate::page::carried(&folder.arena(&page(id)).ok().out));
    assert_has(&server.get("/part?id=agent-1-a%2520b"), &["<h2>a b</h2>", "Worst against"]);
    assert_has(&server.get("/part?id=match-1-2"), &["Game lengths"]);
}

#[test]
fn it_only_reads_and_serves_only_the_report_to_its_own_names() {
    let folder = Folder::new();
    folder.run(&FILE.replace("600", "20"));
    let files = || -> BTreeMap<_, _> {
        let entries = fs::read_dir(folder.path("results/t")).unwrap().map(|it| it.unwrap().path());
        entries.map(|path| (path.clone(), fs::read(path).ok())).collect()
    };
    let before = files();
    let server = Server::start(&folder, "serve results/t --allow-host arena.test");
    assert!(server.place.starts_with("127.0.0.1:"));
    assert_has(&server.get("/"), &["Standings", "Latest games"]);
    for (request, host, status) in [
        ("GET /", "localhost:1", 200),
        ("HEAD /", "arena.test", 200),
        ("GET /", "other.test", 403),
        ("GET /games", "localhost.other.test", 403),
        ("POST /", "localhost", 405),
        ("DELETE /report.html", "localhost", 405),
        ("GET /results.sqlite", "localhost", 404),
        ("GET /../../t.yaml", "localhost", 404),
        ("GET /game?id=0-0", "localhost", 404),
        ("GET /game?id=21", "localhost", 404),
        ("GET /games?result=x", "localhost", 404),
        ("GET /games?next=99999999999999999999-1", "localhost", 404),
        ("GET /part?id=match-0-9", "localhost", 404),
    ] {
        assert_eq!(server.ask(request, host).0, status, "{request} for {host}");
    }
    let port = server.place.rsplit(':').next().unwrap();
    folder.arena(&format!("serve results/t --port {port}")).refused(&["Choose another --port"]);
    assert!(before == files());
    folder.arena("serve nowhere").refused(&["holds no results"]);
    folder.arena("run t.yaml --port 0").refused(&["Add --watch"]);
}

#[test]
fn a_served_page_follows_later_runs_and_keeps_students_names_to_itself() {
    let folder = Folder::new();
    folder.run(&FILE.replace("600", "20"));
    let server = Server::start(&folder, "serve results/t");
    assert_has(&server.get("/"), &["60 rated games"]);
    if !crate::support::has_python() {
        return;
    }
    let bot = "import arena_agent\narena_agent.run(lambda turn: turn.legal[0])\n";
    folder.write("class/secretname.py", bot);
    folder.write("t.yaml", "{game: tictactoe, page: {pseudonyms: true}, games_per_match: 8, agents: [random, {each: class/*}]}");
    folder.arena("run t.yaml --fresh").ok();
    let mut pages = (0..2000).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        server.get("/")
    });
    assert!(pages.any(|page| page.contains("8 rated games")));
    for path in ["/", "/games", "/game?id=1", "/part?id=match-1-1"] {
        assert!(!server.get(path).contains("secretname"), "{path}");
    }
    assert!(server.ids("agent=secretname").is_empty());
}

#[test]
fn a_watched_run_names_its_address_first_and_ends_as_any_other() {
    let folder = Folder::new();
    folder.write("t.yaml", FILE.replace("600", "20"));
    let ran = folder.arena("run t.yaml --watch --format json");
    assert!(ran.err.starts_with("Live page: http://127.0.0.1:"), "{}", ran.err);
    let again = folder.arena("run t.yaml --watch").ok();
    assert_eq!(again.err.lines().next(), ran.err.lines().next());
    assert_eq!(ran.json()["games_played_now"], 60);
}
