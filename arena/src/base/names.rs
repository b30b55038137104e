//! Names cut to a chart's room. A number stays whole, and distinct names stay distinct.

use std::collections::HashMap;

use unicode_width::UnicodeWidthChar;

use crate::base::text::{name_parts, printable};

/// Of a name's start, so much is kept even for the sake of a number at its end.
const LEAST_HEAD: usize = 3;

/// `text` in at most `columns`. The middle goes, as long names tend to differ at their ends.
pub fn shortened(text: &str, columns: usize) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    let width = |letters: &[char]| -> usize {
        letters.iter().map(|letter| letter.width().unwrap_or(1).max(1)).sum()
    };
    if width(&letters) <= columns {
        return letters.into_iter().collect();
    }
    let is_numeral =
        |at: usize| letters.get(at).is_some_and(|it| it.is_ascii_digit() || *it == '.');
    let splits_number = |at: usize| at > 0 && is_numeral(at - 1) && is_numeral(at);
    let starts = || (letters.len().saturating_sub(columns)..=letters.len()).rev();
    let half = starts().take_while(|&at| width(&letters[at..]) <= columns.saturating_sub(1) / 2);
    let half = half.last().unwrap_or(letters.len());
    let wider = starts().find(|&at| at <= half && !splits_number(at));
    let tail = wider.filter(|&at| at == half || width(&letters[at..]) + LEAST_HEAD < columns);
    let tail = tail.or_else(|| (half..letters.len()).find(|&at| !splits_number(at)));
    let tail = &letters[tail.unwrap_or(letters.len())..];
    let room = columns.saturating_sub(1 + width(tail));
    let head = (0..=room.min(letters.len()))
        .rfind(|&at| width(&letters[..at]) <= room && !splits_number(at));
    letters[..head.unwrap_or(0)].iter().chain(&['…']).chain(tail).collect()
}

/// Each name in about `columns`. Those that would read alike show where they differ.
pub fn distinct<'a>(names: impl IntoIterator<Item = &'a str>, columns: usize) -> Vec<String> {
    let names: Vec<&str> = names.into_iter().collect();
    let mut labels: Vec<String> = names.iter().map(|name| shortened(name, columns)).collect();
    let clashes = |labels: &[String]| {
        let groups = alike(labels).into_iter();
        groups
            .filter(|group| group.iter().any(|&at| names[at] != names[group[0]]))
            .collect::<Vec<_>>()
    };
    for group in clashes(&labels) {
        let parts: Vec<Vec<&str>> = group.iter().map(|&at| name_parts(names[at])).collect();
        let fewest = parts.iter().map(Vec::len).min().unwrap_or(0);
        let same = |from_end: bool| {
            let part = |of: usize, at: usize| {
                parts[of][if from_end { parts[of].len() - 1 - at } else { at }]
            };
            (0..fewest)
                .take_while(|&at| (1..parts.len()).all(|of| part(of, at) == part(0, at)))
                .count()
        };
        // The part before the difference tends to name it.
        let (start, end) = (same(false).saturating_sub(1), same(true).min(fewest - same(false)));
        for (&at, parts) in group.iter().zip(&parts) {
            let head = if start > 1 {
                parts[0].chars().take(8).chain(['…']).collect()
            } else {
                parts[..start].concat()
            };
            let middle = shortened(&parts[start..parts.len() - end].concat(), 2 * columns);
            labels[at] = printable(&format!("{head}{middle}{}", if end > 0 { "…" } else { "" }));
        }
    }
    for at in clashes(&labels).into_iter().flatten() {
        labels[at] = printable(names[at]);
    }
    labels
}

/// The places of each label that stands more than once.
fn alike(labels: &[String]) -> Vec<Vec<usize>> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    labels.iter().enumerate().for_each(|(at, label)| places.entry(label).or_default().push(at));
    places.into_values().filter(|group| group.len() > 1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_both_ends_and_whole_numbers() {
        assert_eq!(shortened("minimax", 7), "minimax");
        assert_eq!(shortened("tictactoe-td(epsilon=0.05)", 11), "ticta…0.05)");
        assert_eq!(shortened("象棋象棋象棋", 9), "象棋…象棋");
        assert_eq!(shortened("checkpoint-1200000", 12), "chec…1200000");
        assert_eq!(shortened("run123456-of-the-best", 12), "run…-best");
    }

    #[test]
    fn names_that_differ_in_the_middle_stay_distinct() {
        let names =
            ["0.1", "0.25"].map(|it| format!("tictactoe-td(alpha={it},epsilon=0.05,gamma=1)"));
        let labels = distinct(names.iter().map(String::as_str).chain(["random"]), 20);
        assert_eq!(labels, ["tictacto…alpha=0.1,…", "tictacto…alpha=0.25,…", "random"]);
        let unbroken = ["a", "b"].map(|it| format!("{0}{it}{0}", "x".repeat(40)));
        assert_eq!(distinct(unbroken.iter().map(String::as_str), 20), unbroken);
    }
}
