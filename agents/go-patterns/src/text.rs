//! Small pieces of messages.

/// The place that follows `before` in a text, as `line:column`.
pub fn line_and_column(before: &str) -> String {
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    format!("{}:{}", before.split('\n').count(), last_line.chars().count() + 1)
}

/// `1 problem` or `2 problems`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
