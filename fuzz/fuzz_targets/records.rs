//! A batch of game records is damaged, or each of its games survives being stored again.
#![no_main]

use arena::record::{decode, encode};

libfuzzer_sys::fuzz_target!(|batch: &[u8]| {
    let mut rest = batch;
    while let Ok(game) = decode(&mut rest).and_then(|stored| stored.to_record()) {
        let (mut once, mut twice) = (Vec::new(), Vec::new());
        encode(&game, &mut once);
        encode(&decode(&mut &once[..]).unwrap().to_record().unwrap(), &mut twice);
        assert_eq!(once, twice);
    }
});
