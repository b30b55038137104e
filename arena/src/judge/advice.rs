//! What to do about the slips that beginners make, for `arena check` and the feedback pages.

use crate::store::record::Ending;

/// Words of a failure's reason, and the advice for it. The first that fits is given.
const BY_REASON: [(&str, &str); 8] = [
    ("EOFError", NO_KEYBOARD),
    ("NoSuchElementException: No line", NO_KEYBOARD),
    ("without ending the line", NO_KEYBOARD),
    (
        "that is no JSON message",
        "Standard output is for the arena's messages alone. Print with print(..., file=sys.stderr), \
         System.err or console.error, or use the helper that `arena new` writes, which does that for you.",
    ),
    (
        "No module named",
        "Hand in every file of your own that it imports. Other packages are there only if the \
         tournament's `python` has them.",
    ),
    ("Permission denied", IN_THE_SANDBOX),
    ("Operation not permitted", IN_THE_SANDBOX),
    (
        "status 0 while starting up",
        "It ended before it answered the arena. An agent must go on reading the arena's messages: \
         in Python, end the file with run(choose).",
    ),
];

const NO_KEYBOARD: &str = "An agent has no keyboard: its input is the arena's messages. Remove \
                           input() and the like, and choose from the legal moves.";
const IN_THE_SANDBOX: &str = "In the sandbox an agent can read only its own folder, write only in \
                              TMPDIR, and reach no network. Open your files by relative paths.";

/// `ending` is `None` for an agent that did not start.
pub fn advice(ending: Option<Ending>, reason: &str) -> Option<&'static str> {
    let by_reason = BY_REASON.iter().find(|(words, _)| reason.contains(words));
    by_reason.map(|(_, advice)| *advice).or(match ending {
        Some(Ending::Time) if reason.contains("used 0ns") => Some(
            "It was waiting, not computing. Remove any input() or sleep, and flush each line that \
             it writes to the arena.",
        ),
        Some(Ending::Time) => Some(
            "Look for an endless loop, or search less deeply. For Python, Java and JavaScript, its \
             log shows where it was.",
        ),
        Some(Ending::IllegalMove) => {
            Some("Answer with one of the legal moves, spelt as it is there.")
        }
        Some(Ending::Memory) => Some("Look for a list or a table that grows without end."),
        _ => None,
    })
}
