//! A file of any size as UTF-8, decoded a piece at a time.

use std::io::{self, BufRead, BufReader, Read};

use arena_text::Hints;
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

const PIECE_BYTES: u64 = 1 << 20;
/// A piece ends with a line. UTF-16 and UTF-32 are one piece, as a byte does not show their lines.
const MAX_PIECE_BYTES: u64 = 256 << 20;

pub struct Text {
    source: BufReader<Box<dyn Read>>,
    piece: String,
    taken: usize,
    /// What an SGF file says of itself.
    declared: Option<&'static Encoding>,
    is_first: bool,
}

impl Text {
    pub fn new(source: Box<dyn Read>) -> Self {
        let source = BufReader::new(source);
        Self { source, piece: String::new(), taken: 0, declared: None, is_first: true }
    }

    /// The text that comes next, without taking it.
    pub fn peek(&mut self) -> io::Result<&str> {
        self.fill_buf()?;
        Ok(&self.piece[self.taken..])
    }

    fn next_piece(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.source.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes)?;
        let is_first = std::mem::take(&mut self.is_first);
        let decode = |bytes: &[u8], declared| {
            let candidates = &[WINDOWS_1252, GBK, BIG5, SHIFT_JIS, EUC_KR];
            arena_text::decode(bytes, Hints { declared, candidates, score })
        };
        let mut rest = self.source.by_ref().take(MAX_PIECE_BYTES);
        if is_first {
            let start = &bytes[..bytes.len().min(4096)];
            if is_binary(&decode(start, None)) {
                return Err(io::Error::other(
                    "this is a binary file. Unpack an archive first, and save a database as PGN or CSV",
                ));
            }
            self.declared = declared(start);
        }
        if is_first && bytes.iter().take(4).any(|&byte| byte == 0 || byte == 0xFF) {
            rest.read_to_end(&mut bytes)?;
        } else {
            rest.read_until(b'\n', &mut bytes)?;
        }
        if rest.limit() == 0 {
            return Err(io::Error::other(
                "a line, or a whole file in UTF-16, has over 256 MB. Save it as UTF-8, in lines",
            ));
        }
        self.piece = decode(&bytes, self.declared);
        // Joined files have a byte order mark each, and DOS ended a file with Ctrl-Z.
        for (old, new) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\u{1a}", "")] {
            if self.piece.contains(old) {
                self.piece = self.piece.replace(old, new);
            }
        }
        self.taken = 0;
        Ok(())
    }
}

impl BufRead for Text {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.piece.len() {
            self.next_piece()?;
        }
        Ok(&self.piece.as_bytes()[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

fn is_binary(sample: &str) -> bool {
    let is_odd =
        |sign: &char| sign.is_ascii_control() && !sign.is_whitespace() && *sign != '\u{1a}';
    sample.chars().filter(is_odd).count() * 50 > sample.chars().count()
}

fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let value = &start[start.windows(3).position(|three| three == b"CA[")? + 3..];
    // A label that could be read byte by byte is not in UTF-16, whatever it says.
    let label = value.split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// The words for moves and for a win tell the Asian encodings apart. Else PGN's own Latin-1 wins,
/// unless it gives runs of accents that no language has.
fn score(text: &str, is_valid: bool) -> usize {
    let is_latin = |sign: char| ('\u{80}'..'\u{3000}').contains(&sign);
    let mut runs = text.split(|sign| !is_latin(sign));
    let is_plausible = is_valid && runs.all(|run| run.len() < 8);
    let words = ["进", "進", "退", "平", "胜", "勝", "불계승", "집승", "반승"];
    let found: usize = words.iter().map(|word| text.matches(word).count()).sum();
    2 * found + usize::from(is_plausible)
}
