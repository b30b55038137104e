//! From the signs of WXF and Chinese notation to what they describe.

use super::{Description, Kind, Place, Way};

/// Simplified, traditional and variant characters, in the order of [`Kind::ALL`].
const PIECES: [&str; 7] = ["帅帥将將", "仕士", "相象", "马馬傌㐷", "车車俥伡", "炮砲包礮", "兵卒"];

/// The ASCII character for a full-width one, as Chinese keyboards type them. Others stay.
///
/// ```
/// let plain: String = "Ｃ２＝５".chars().map(arena_games::xiangqi::notation::narrow).collect();
/// assert_eq!(plain, "C2=5");
/// ```
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        '−' | '–' => '-',
        _ => character,
    }
}

pub(super) fn description(text: &str) -> Option<Description> {
    let signs: Vec<char> = text.chars().collect();
    let [subject @ .., way_sign, amount_sign] = &signs[..] else { return None };
    let (way, amount) = (way(*way_sign)?, number(*amount_sign)?);
    let describe = |kind, file, place| Some(Description { kind, file, place, way, amount });
    match *subject {
        [first, second] => match (kind(first), kind(second), number(second)) {
            // C2=5
            (Some(kind), _, Some(file)) => describe(Some(kind), Some(file), None),
            // C+=5
            (Some(kind), ..) => describe(Some(kind), None, Some(place(second)?)),
            // +C=5
            (None, Some(kind), _) => describe(Some(kind), None, Some(place(first)?)),
            // 25=4, the second soldier of file 5
            (None, None, file) => describe(None, Some(file?), Some(place(first)?)),
        },
        // +P5=4
        [first, second, third] => {
            describe(Some(kind(second)?), Some(number(third)?), Some(place(first)?))
        }
        _ => None,
    }
}

fn kind(sign: char) -> Option<Kind> {
    let chinese = PIECES.iter().position(|signs| signs.contains(sign));
    chinese.map(|index| Kind::ALL[index]).or_else(|| Kind::from_letter(sign))
}

fn number(sign: char) -> Option<usize> {
    let position = |digits: &str| digits.chars().position(|digit| digit == sign);
    position("123456789").or_else(|| position(super::write::NUMERALS)).map(|index| index + 1)
}

fn way(sign: char) -> Option<Way> {
    match sign {
        '+' | '进' | '進' => Some(Way::Forward),
        '-' | '退' => Some(Way::Backward),
        '=' | '.' | '平' => Some(Way::Sideways),
        _ => None,
    }
}

fn place(sign: char) -> Option<Place> {
    match sign {
        '+' | '前' => Some(Place::Front),
        '=' | '.' | '中' => Some(Place::Middle),
        '-' | '后' | '後' => Some(Place::Rear),
        'a'..='e' => Some(Place::Nth(sign as usize - 'a' as usize + 1)),
        _ => number(sign).map(Place::Nth),
    }
}
