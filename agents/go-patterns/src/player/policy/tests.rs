use super::Policy;

/// Never edit it: states hold this format.
const FORMAT_1: &str = include_str!("../../../../../tests/stores/policy-1/policy.txt");

fn refusal(text: &str) -> String {
    Policy::read(text).err().expect("it is refused").to_string()
}

#[test]
fn format_1_is_read_whole_and_written_again() {
    assert_eq!(Policy::read(FORMAT_1).unwrap().to_string(), FORMAT_1);
    let as_saved_on_windows = FORMAT_1.replace('\n', " \r\n") + "\r\n";
    assert_eq!(Policy::read(&as_saved_on_windows).unwrap().to_string(), FORMAT_1);
}

#[test]
fn a_pattern_that_is_turned_is_the_same_pattern() {
    let read = |view| Policy::read(&format!("format 1 games 0\nprior shape {view} 1 1")).unwrap();
    assert_eq!(read("xO./.*./###").to_string(), read("#../#*O/#.x").to_string());
    assert_ne!(read("xO./.*./###").to_string(), read("xo./.*./###").to_string());
}

#[test]
fn a_damaged_line_or_a_later_format_is_named() {
    assert!(refusal("format 2 games 0").contains("1: format 2 is newer"));
    assert!(refusal("").starts_with("1: this is not a heading"));
    for line in [
        "prior shape xO./.*./## 1 1",
        "prior shape xO./.*./##? 1 1",
        "prior ladder 90 1 1",
        "prior ladder 00 NaN 1",
        "prior ladder 00 1 -1",
        "search ladder 00 1 1",
        "prior ladder 00 1",
    ] {
        assert!(refusal(&format!("format 1 games 0\n\n{line}")).starts_with("3: "), "{line}");
    }
}
