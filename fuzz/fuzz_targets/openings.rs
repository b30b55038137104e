//! Whatever a book yields can be played, in any game.
#![no_main]

use arena_games::GameSpec;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in GameSpec::all() {
        let Ok(book) = arena::openings::from_bytes(bytes, &game, None) else { continue };
        for opening in book.openings {
            let mut position = game.position(&opening.position).unwrap();
            assert!(opening.moves.iter().all(|&code| position.play(code).is_some()));
            assert!(!position.legal_moves().is_empty());
        }
    }
});
