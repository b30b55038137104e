//! Any bytes are a tournament, or are refused as bad input.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match arena::file::from_bytes(bytes, "/league/t.yaml".as_ref()) {
        Ok(tournament) => assert!(!tournament.events.is_empty()),
        Err(error) => assert!(arena::error::is_bad_input(&error)),
    }
});
