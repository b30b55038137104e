//! Whatever an engine, a script or a hosted library says is read without a panic, and reads the
//! same in whatever pieces it arrives.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| arena::fuzzing::hear_replies(bytes));
