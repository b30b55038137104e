//! Whatever `go-patterns` reads of SGF, patterns or grades, it can write and read again.
#![no_main]

// The agent builds only as a plugin, so its readers are compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../../agents/go-patterns/src"]
mod agent {
    pub mod grades;
    pub mod patterns;
    pub mod position;
    pub mod problem;
    pub mod sgf;
    pub mod tactics;
    pub mod text;
}

use agent::{grades, patterns, position, problem, sgf, tactics, text};
use grades::Grades;
use patterns::{Growth, xml};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for problem in sgf::read(bytes).into_iter().flatten() {
        let Some(answers) = problem.answers else { continue };
        let again =
            sgf::read(sgf::write(&problem.question, &answers).as_bytes()).remove(0).unwrap();
        assert_eq!(again.question.position.board, problem.question.position.board);
        assert_eq!(again.answers, Some(answers));
    }
    let text = String::from_utf8_lossy(bytes);
    if let Ok(document) = xml::read(&text) {
        let again = xml::read(&xml::write(document.patterns.iter(), Growth::Outer)).unwrap();
        assert_eq!(again.patterns, document.patterns);
    }
    if let Ok(grades) = Grades::read(&text) {
        assert_eq!(Grades::read(&grades.to_string()).unwrap(), grades);
    }
});
