use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use super::{assert_fates, gauntlet};
use crate::outside::sandbox::works;
use crate::support::{Folder, Ran, checkout};

const PROGRAM: &str = r#"#include <stdio.h>
#include <string.h>
#include "pick.h"
int main(void) {
    static char line[65536];
    while (fgets(line, sizeof line, stdin)) {
        if (strstr(line, "\"hello\"")) puts("{\"type\": \"ready\"}");
        if (strstr(line, "\"turn\"")) printf("{\"move\": \"%c\"}\n", pick(line));
        fflush(stdout);
    }
}"#;
const PICK: &str =
    "#include <string.h>\nchar pick(char *line) { return strstr(line, \"legal\")[9]; }";

const RUST_PROGRAM: &str = r##"fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match line.split_once(r#""legal":["#) {
            Some((_, legal)) => println!(r#"{{"move": {}}}"#, &legal[..3]),
            None if line.contains("hello") => println!(r#"{{"type": "ready"}}"#),
            None => {}
        }
    }
}"##;

fn plugin() -> String {
    fs::read_to_string(checkout().join("agents/sdk/examples/search.c")).unwrap()
}

#[test]
fn source_is_built_once_and_again_when_it_changes() {
    let folder = Folder::new();
    for (name, text) in [
        ("ada.c", &*plugin()),
        ("bo/src/main.c", PROGRAM),
        ("bo/src/pick.c", PICK),
        ("bo/include/pick.h", "char pick(char *line);"),
        ("bo/test_pick.c", "int main(void) { return 1; }"),
        ("bo/Makefile", "all:\n\ttouch ../../made"),
        ("cy/bot.c", "int main(void) { return missing; }"),
        ("di/agent.c", &plugin()),
        ("di/agent.so", "built on another system"),
        ("di/plot.py", ""),
        ("ed/src/main.rs", RUST_PROGRAM),
    ] {
        folder.write(&format!("in/{name}"), text);
    }
    let mut expected = ["ada", "bo", "di", "ed"].map(|name| (name, "plays")).to_vec();
    expected.push(("cy", "bot.c does not compile: bot.c:1:"));
    assert_fates(&folder.run(&gauntlet("in/*")), &expected);
    assert!(!folder.path("made").exists());
    let products = || {
        let pattern = folder.path(".arena-cache/*/arena-build/agent*");
        let found = glob::glob(pattern.to_str().unwrap()).unwrap().flatten();
        found.map(|file| file.metadata().unwrap().ino()).collect::<Vec<_>>()
    };
    let before = products();
    folder.write("in/bo/src/pick.c", format!("{PICK}\nint more;"));
    assert_eq!(folder.run(&gauntlet("in/*"))["games_played_now"], 2);
    let after = products();
    assert_eq!((before.len(), after.len()), (4, 5));
    assert!(before.iter().all(|product| after.contains(product)));
}

#[test]
fn source_cannot_include_what_an_agent_could_not_read() {
    if !works() {
        return;
    }
    let folder = Folder::new();
    let secret = folder.write("teacher/solution.c", plugin());
    folder.write("in/ada/agent.c", plugin());
    let rival = folder.path("in/ada/agent.c");
    for (name, file) in [("teachers", &secret), ("rivals", &rival)] {
        let source = format!("#include {file:?}\n#if 0\nint main() {{}}\n#endif");
        let source = folder.write(&format!("in/{name}/agent.c"), source);
        let mut outside = Command::new("cc");
        outside.arg("-fsyntax-only").arg("-I").arg(checkout().join("agents/sdk/include"));
        Ran::from(outside.arg(source).output().unwrap()).ok();
    }
    let denied = "Permission denied";
    let report = folder.run(&gauntlet("in/*"));
    assert_fates(&report, &[("ada", "plays"), ("teachers", denied), ("rivals", denied)]);
}

/// No source gets to run code in its build, so here the compiler itself makes the attempts.
#[test]
fn a_compiler_reaches_no_file_and_no_socket_that_an_agent_could_not() {
    if !works() {
        return;
    }
    let (folder, listener) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (marks, new) = (folder.write("marks.txt", "private"), folder.path("new.txt"));
    let source = format!(
        r#"#include <arpa/inet.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {{
            struct sockaddr_in to = {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}};
            int connects = !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to);
            printf("error: read %d, write %d, connect %d, variable %d, own %d\n", !!fopen({marks:?}, "r"),
                !!fopen({new:?}, "w"), connects, !!getenv("SECRET"), !!fopen("own.txt", "w"));
            return 1;
        }}"#,
        listener.local_addr().unwrap().port()
    );
    let compiler = folder.path("tools/cc");
    folder.compile("tools/cc", &[folder.write("cc.c", source).to_str().unwrap()]);
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755)).unwrap();
    folder.write("in/ada.c", plugin());
    folder.write("t.yaml", "{game: tictactoe, agents: [random, minimax, each: in/*]}");
    let mut check = folder.command("check t.yaml");
    check.env("PATH", folder.path("tools")).env("SECRET", "1");
    let said = Ran::from(check.output().unwrap()).ok().out;
    assert!(said.contains("read 0, write 0, connect 0, variable 0, own 1"), "{said}");
    assert!(!new.exists());
    let free = Command::new(compiler).current_dir(folder.path("")).env("SECRET", "1").output();
    assert!(Ran::from(free.unwrap()).out.contains("read 1, write 1, connect 1, variable 1"));
}

#[test]
fn a_missing_compiler_is_named() {
    let folder = Folder::new();
    folder.write("Bot.java", "class Bot { public static void main(String[] words) {} }");
    let mut check = folder.command("check Bot.java");
    check.env("PATH", folder.path("none")).env("XDG_CACHE_HOME", folder.path("cache"));
    Ran::from(check.output().unwrap()).refused(&["`javac`", "Install"]);
}
