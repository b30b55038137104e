use std::cell::RefCell;
use std::io;

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::{CParameter, get_frame_content_size};

use super::Damaged;

/// No batch or state file is larger, so a frame that claims more is damaged.
const MAX_BYTES: u64 = 1 << 30;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// One Zstandard frame, with a checksum so that damage is always noticed.
pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_compression_level(1)?;
        compressor.set_parameter(CParameter::ChecksumFlag(true))?;
        // Short matches among moves are chance: they save nothing, and cost time both ways.
        compressor.set_parameter(CParameter::MinMatch(7))?;
        compressor.compress(bytes)
    })
}

/// Replaces the content of `bytes` with that of `frame`.
pub fn decompress(frame: &[u8], bytes: &mut Vec<u8>) -> Result<(), Damaged> {
    let size = get_frame_content_size(frame).ok().flatten().filter(|&size| size <= MAX_BYTES);
    bytes.clear();
    bytes.reserve(size.ok_or(Damaged)? as usize);
    let read = DECOMPRESSOR.with_borrow_mut(|reader| reader.decompress_to_buffer(frame, bytes));
    read.map(drop).map_err(|_| Damaged)
}
