//! The fuzz targets' one way in.

use crate::grades::Grades;
use crate::patterns::{Growth, xml};
use crate::player::Policy;
use crate::sgf;
use crate::solver::EyeShapes;

/// Panics unless what is read as SGF, patterns, grades, eye shapes or a policy can be written and read again.
pub fn read_files(bytes: &[u8]) {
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
    if let Ok(shapes) = EyeShapes::read(&text) {
        assert_eq!(EyeShapes::read(&shapes.to_string()).unwrap(), shapes);
    }
    if let Ok(policy) = Policy::read(&text) {
        Policy::read(&policy.to_string()).unwrap();
    }
    if let Ok(grades) = Grades::read(&text) {
        assert_eq!(Grades::read(&grades.to_string()).unwrap(), grades);
    }
}
