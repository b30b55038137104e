//! Whatever `go-patterns` reads of SGF, patterns or grades, it can write and read again.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| agent_go_patterns::fuzzing::read_files(bytes));
