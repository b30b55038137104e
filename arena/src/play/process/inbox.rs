//! Cuts what an agent writes into messages, however it arrives, in bounded memory.

pub const LONGEST_MESSAGE: usize = 4 << 20;

/// A frame claims to be longer than [`LONGEST_MESSAGE`].
#[derive(Debug, PartialEq, Eq)]
pub struct Oversized;

#[derive(Default)]
pub struct Inbox {
    bytes: Vec<u8>,
    /// Where the next message begins.
    start: usize,
    /// How far past `start` there is no line break.
    searched: usize,
    /// Set while the rest of an overlong line is dropped.
    skipping: bool,
}

impl Inbox {
    pub fn push(&mut self, mut bytes: &[u8]) {
        if self.skipping {
            let Some(end) = line_break(bytes) else { return };
            (bytes, self.skipping) = (&bytes[end + 1..], false);
        }
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend_from_slice(bytes);
    }

    /// The next line, without the space around it. Of an overlong one, only its beginning.
    pub fn line(&mut self) -> Option<String> {
        let unread = &self.bytes[self.start..];
        let (length, used) = match line_break(&unread[self.searched..]) {
            Some(at) => (self.searched + at, self.searched + at + 1),
            None if unread.len() > LONGEST_MESSAGE => (LONGEST_MESSAGE, unread.len()),
            None => {
                self.searched = unread.len();
                return None;
            }
        };
        let line = String::from_utf8_lossy(&unread[..length.min(LONGEST_MESSAGE)]);
        let line = line.trim_start_matches('\u{feff}').trim().to_owned();
        self.skipping = unread[used - 1] != b'\n';
        (self.start, self.searched) = (self.start + used, 0);
        Some(line)
    }

    /// Text that has come without a line break after it.
    pub fn unfinished_line(&self) -> Option<String> {
        let text = str::from_utf8(&self.bytes[self.start..][..self.searched]).ok()?.trim();
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// The next frame, which follows its length in four bytes.
    pub fn frame(&mut self) -> Result<Option<Vec<u8>>, Oversized> {
        let Some((length, rest)) = self.bytes[self.start..].split_first_chunk() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes(*length) as usize;
        if length > LONGEST_MESSAGE {
            return Err(Oversized);
        }
        Ok(rest.get(..length).map(Vec::from).inspect(|_| self.start += 4 + length))
    }
}

fn line_break(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&byte| byte == b'\n')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn lines_in(bytes: &[u8], piece: usize) -> (Vec<String>, usize) {
        let (mut inbox, mut lines, mut most_held) = (Inbox::default(), Vec::new(), 0);
        for piece in bytes.chunks(piece) {
            inbox.push(piece);
            most_held = most_held.max(inbox.bytes.len());
            lines.extend(std::iter::from_fn(|| inbox.line()));
        }
        (lines, most_held)
    }

    #[test]
    fn an_overlong_line_is_cut_and_the_next_is_whole() {
        let flood = format!("info {}\r\nbestmove h2e2\r\n", "x".repeat(2 * LONGEST_MESSAGE));
        let (lines, most_held) = lines_in(flood.as_bytes(), 1 << 16);
        assert_eq!((lines.len(), lines[0].len()), (2, LONGEST_MESSAGE));
        assert_eq!(lines[1], "bestmove h2e2");
        assert!(most_held <= LONGEST_MESSAGE + (1 << 16));
    }

    #[test]
    fn a_frame_waits_for_its_last_byte_and_a_huge_one_is_refused() {
        let mut inbox = Inbox::default();
        inbox.push(b"\x02\0\0\0a");
        assert_eq!(inbox.frame(), Ok(None));
        inbox.push(b"bjunk");
        assert_eq!(inbox.frame(), Ok(Some(b"ab".to_vec())));
        assert_eq!(inbox.frame(), Err(Oversized));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn lines_survive_any_pieces_and_either_ending(
            lines in prop::collection::vec("[a-z象{}]{0,9}", 0..9),
            ending in "\r?\n",
            piece in 1..20_usize,
        ) {
            let text: String = lines.iter().map(|line| format!("{line}{ending}")).collect();
            prop_assert_eq!(lines_in(text.as_bytes(), piece).0, lines);
        }
    }
}
