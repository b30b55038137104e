//! The hashes that name agents, states and matches. Stored results are found by them, so what
//! goes into one never changes between releases.

use serde_json::Value;

/// 128 bits of BLAKE3 over `parts` as compact JSON with sorted keys, in hexadecimal.
pub fn of(parts: &impl serde::Serialize) -> String {
    let mut json: Value = serde_json::to_value(parts).expect("what is hashed is plain data");
    json.sort_all_objects();
    of_bytes(json.to_string().as_bytes())
}

pub fn of_bytes(bytes: &[u8]) -> String {
    short(blake3::hash(bytes))
}

pub fn of_reader(reader: impl std::io::Read) -> std::io::Result<String> {
    Ok(short(blake3::Hasher::new().update_reader(reader)?.finalize()))
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}
