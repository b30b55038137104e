//! PGN's tokens, without its comments, variations and annotations.

use arena_games::formats::narrow;

const RESULTS: [&str; 14] = [
    "1-0",
    "0-1",
    "1/2-1/2",
    "½-½",
    "*",
    "红胜",
    "紅勝",
    "黑胜",
    "黑勝",
    "和棋",
    "红先胜",
    "红先负",
    "红先和",
    "和局",
];

pub(super) enum Token<'a> {
    Tag {
        name: &'a str,
        value: &'a str,
    },
    /// A move number. `resumes` if dots say that Black moves next.
    Number {
        value: u32,
        resumes: bool,
    },
    Move(String),
    Result,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The line of the last token, or of the start of a fault.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>, String> {
        while let Some(first) = self.rest.chars().next() {
            match narrow(first) {
                '[' => return self.tag(first).map(Some),
                '{' => self.skip(comment_length(self.rest).ok_or("a comment has no closing }")?),
                '(' => {
                    self.skip(variation_length(self.rest).ok_or("a variation has no closing )")?)
                }
                ';' | '%' | '#' => self.skip(line_length(self.rest)),
                sign if sign.is_whitespace() || ",.…".contains(sign) => {
                    self.skip(first.len_utf8())
                }
                _ => {
                    if let Some(token) = self.word() {
                        return Ok(Some(token));
                    }
                }
            }
        }
        Ok(None)
    }

    fn skip(&mut self, bytes: usize) {
        let (skipped, rest) = self.rest.split_at(bytes);
        self.line += skipped.matches('\n').count();
        self.rest = rest;
    }

    /// Values hold quotes and brackets that nobody escaped, so a tag ends at `"]` if it can.
    fn tag(&mut self, bracket: char) -> Result<Token<'a>, String> {
        let inside = &self.rest[bracket.len_utf8()..];
        let stop = |(at, sign): &(usize, char)| *sign == '\n' || inside[*at..].starts_with("\"]");
        let end = inside.char_indices().find(stop).map_or(inside.len(), |(at, _)| at);
        let (tag, closing) = match inside[..end].trim_end().strip_suffix(']') {
            _ if inside[end..].starts_with('"') => (&inside[..end], 2),
            Some(tag) => (tag, 0),
            None => return Err("a tag has no closing ]".to_owned()),
        };
        self.skip(bracket.len_utf8() + end + closing);
        let (name, value) = tag.trim().split_once([' ', '\t', '"']).unwrap_or((tag, ""));
        Ok(Token::Tag { name, value: value.trim().trim_matches('"') })
    }

    /// `None` for an annotation.
    fn word(&mut self) -> Option<Token<'a>> {
        let ends = |sign: char| sign.is_whitespace() || "{(;,$".contains(narrow(sign));
        // No token is longer, so a run of text without spaces is not scanned again and again.
        let signs = self.rest.char_indices().take(40);
        let signs: Vec<char> =
            signs.take_while(|&(at, sign)| at == 0 || !ends(sign)).map(|(_, sign)| sign).collect();
        let plain: Vec<char> = signs.iter().copied().map(narrow).collect();
        let (length, token) = classify(&plain);
        self.skip(signs[..length].iter().map(|sign| sign.len_utf8()).sum());
        match token {
            Some(Token::Number { value, resumes }) => {
                let dots_follow = self.rest.trim_start().starts_with(['.', '…']);
                Some(Token::Number { value, resumes: resumes || dots_follow })
            }
            token => token,
        }
    }
}

/// The token at the start of `word`, and how many of its characters belong to it.
fn classify<'a>(word: &[char]) -> (usize, Option<Token<'a>>) {
    let text: String = word.iter().collect();
    if RESULTS.contains(&text.as_str()) {
        return (word.len(), Some(Token::Result));
    }
    let digits = word.iter().take_while(|sign| sign.is_ascii_digit()).count();
    let dots = word[digits..].iter().take_while(|sign| ".、…".contains(**sign)).count();
    let after = word.len() - digits - dots;
    // `25.4` is a soldier's move in WXF notation, and `25.h2e2` a number and a move.
    if let Ok(value) = text[..digits].parse()
        && (after == 0 || (dots > 0 && (after >= 3 || word[digits + dots].is_alphabetic())))
    {
        return (digits + dots, Some(Token::Number { value, resumes: dots > 1 }));
    }
    // Chinese moves are also written with no space between them.
    let direction = word.iter().take(4).position(|sign| "进進退平".contains(*sign));
    if let Some(length) = direction.map(|at| at + 2).filter(|&length| length + 4 <= word.len()) {
        return (length, Some(Token::Move(word[..length].iter().collect())));
    }
    let bare = text.trim_end_matches(['!', '?', '+', '#']);
    // `+-`, `±` and `N` judge the move before, and `e.p.` belongs to it.
    let is_remark =
        matches!(bare, "e.p." | "ep" | "N") || bare.chars().all(|it| "+-=/±∓⩲⩱∞".contains(it));
    let is_move = !is_remark && !bare.starts_with('$');
    (word.len(), is_move.then(|| Token::Move(bare.to_owned())))
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn comment_length(text: &str) -> Option<usize> {
    let closer = if text.starts_with('{') { '}' } else { '｝' };
    text.find(closer).map(|at| at + closer.len_utf8())
}

fn variation_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0usize, 0);
    loop {
        let sign = text[at..].chars().next()?;
        at += match narrow(sign) {
            '{' => comment_length(&text[at..])?,
            ';' => line_length(&text[at..]),
            _ => sign.len_utf8(),
        };
        match narrow(sign) {
            '(' => depth += 1,
            ')' if depth == 1 => return Some(at),
            ')' => depth -= 1,
            _ => {}
        }
    }
}
