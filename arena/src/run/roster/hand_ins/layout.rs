//! Whose file is whose, in the names that course systems give.
//!
//! | System | A name |
//! |---|---|
//! | Moodle | `Ada Lovelace_123_assignsubmission_file/bot.py`, or without folders `…_file_bot.py` |
//! | Canvas | `lovelaceada_123_456_bot.py`, with `LATE` after the name if it was late |
//! | GitHub Classroom | `hw1-ada/` in `hw1-submissions/` |

use std::path::Path;

use super::files::{self, is_number};
use crate::base::text::as_name;
use crate::config::settings::is_script;

/// The endings of the files that are named after their author, besides scripts.
const PROGRAMS: [&str; 9] = ["so", "zip", "c", "cc", "cpp", "cxx", "rs", "cjs", "h"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Owner {
    pub(super) name: String,
    pub(super) id: String,
    pub(super) is_late: bool,
}

impl Owner {
    pub(super) fn named(name: &str) -> Self {
        Self { name: as_name(name), id: as_name(name), is_late: false }
    }
}

/// The owner of a file or folder that Moodle or Canvas named, and the name that it had before.
/// That is empty for a folder that holds the owner's files.
pub(super) fn by_course_system(name: &str) -> Option<(Owner, String)> {
    moodle(name).or_else(|| canvas(name))
}

fn moodle(name: &str) -> Option<(Owner, String)> {
    let (prefix, rest) = name.split_once("_assignsubmission_")?;
    let owner = match prefix.rsplit_once('_').filter(|(_, id)| is_number(id)) {
        Some((name, id)) => Owner { id: id.to_owned(), ..Owner::named(name) },
        None => Owner::named(prefix),
    };
    Some((owner, rest.split_once('_').map_or("", |(_plugin, file)| file).to_owned()))
}

fn canvas(name: &str) -> Option<(Owner, String)> {
    let words: Vec<&str> = name.split('_').collect();
    let is_entry = |word: &str| matches!(word, "text.html" | "link.html");
    let is_id = |at: usize| {
        let is_followed = |next: &&str| is_entry(next) || is_number(next) && at + 2 < words.len();
        (is_number(words[at]) || words[at - 1] == "anon")
            && words.get(at + 1).is_some_and(is_followed)
    };
    let at = (1..words.len()).find(|&at| is_id(at))?;
    let is_mark = |word: &&str| word.eq_ignore_ascii_case("late");
    let is_late = at > 1 && words[..at].iter().any(is_mark);
    let person: Vec<&str> =
        words[..at].iter().copied().filter(|it| !is_late || !is_mark(it)).collect();
    let file = words[at + 1 + usize::from(!is_entry(words[at + 1]))..].join("_");
    let owner = Owner { name: as_name(&person.join("_")), id: words[at].to_owned(), is_late };
    Some((owner, without_version(&file)))
}

/// Canvas adds `-1` and so on to a file that is handed in again, which would break imports.
fn without_version(file: &str) -> String {
    let plain = file.rsplit_once('.').and_then(|(stem, ending)| {
        let (plain, version) = stem.rsplit_once('-')?;
        let is_code = is_program(file) || ["yaml", "yml", "hpp", "toml"].contains(&ending);
        (is_code && is_number(version) && version.len() < 3).then(|| format!("{plain}.{ending}"))
    });
    plain.unwrap_or_else(|| file.to_owned())
}

fn is_program(file: &str) -> bool {
    is_script(file.as_ref()) || PROGRAMS.contains(&&*files::ending(file.as_ref()))
}

/// The owner of any other file or folder: its name, without a program's ending and `prefix`.
pub(super) fn by_name(name: &str, is_file: bool, prefix: &str) -> Owner {
    let stem = match Path::new(name) {
        _ if !is_file || !is_program(name) => name.to_owned(),
        path if files::ending(path) == "so" => crate::config::settings::name_of_file(path),
        path => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    Owner::named(stem.strip_prefix(prefix).filter(|rest| !rest.is_empty()).unwrap_or(&stem))
}

/// The assignment's name with its hyphen, which GitHub Classroom puts before each user's.
/// `parent` is the folder of the `repositories`.
pub(super) fn assignment_prefix(parent: &str, repositories: &[&str]) -> String {
    if let Some(assignment) = parent.strip_suffix("submissions").filter(|it| it.ends_with('-')) {
        return assignment.to_owned();
    }
    let [first, _, ..] = repositories else { return String::new() };
    let mut prefixes = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    let shared = prefixes.find(|prefix| repositories.iter().all(|one| one.starts_with(prefix)));
    shared.unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_their_owner_and_the_file_as_it_was() {
        for (name, expected) in [
            ("Ada Lovelace_12_assignsubmission_file_", "Ada Lovelace|12|"),
            ("Ada Lovelace_12_assignsubmission_file", "Ada Lovelace|12|"),
            ("Ada L_12_assignsubmission_file_my_bot.py", "Ada L|12|my_bot.py"),
            ("Default group_assignsubmission_onlinetext", "Default group|Default group|"),
            ("lovelaceada_12_345_my_bot-2.py", "lovelaceada|12|my_bot.py"),
            ("lovelaceada_LATE_12_345_7_8.txt", "lovelaceada|12|7_8.txt late"),
            ("late_12_345_weights-1.txt", "late|12|weights-1.txt"),
            ("LATE_anon_x7Qp2_345_bot.py", "anon|x7Qp2|bot.py late"),
            ("team_a_12_text.html", "team_a|12|text.html"),
        ] {
            let (Owner { name, id, is_late }, file) = by_course_system(name).unwrap();
            assert_eq!(
                format!("{name}|{id}|{file}{}", if is_late { " late" } else { "" }),
                expected
            );
        }
        for name in ["bot.py", "ada_12.py", "ada_12_bot.py", "ada_12_34", "_", ""] {
            assert_eq!(by_course_system(name), None, "{name}");
        }
    }

    #[test]
    fn the_assignment_is_no_part_of_a_user_name() {
        assert_eq!(assignment_prefix("hw-1-submissions", &["hw-1-ada-l"]), "hw-1-");
        assert_eq!(assignment_prefix("clones", &["hw-1-ada-l", "hw-1-adam"]), "hw-1-");
        assert_eq!(assignment_prefix("clones", &["ada-l", "bo"]), "");
    }
}
