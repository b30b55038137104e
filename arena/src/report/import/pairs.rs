//! Finds a match's pairs, and numbers its games as a run would have.

use std::collections::HashMap;

use super::pool::{Game, Key};

/// A match is paired if at least so many of each four games have a partner.
const PAIRED_OF_FOUR: usize = 3;
/// Uneven use of the openings may stretch a match's numbers to this many for each game.
const MAX_STRETCH: u64 = 16;
/// The ratings take games of one number for one deal. Matches that share no deals begin at so many
/// different numbers, or a field of short matches would seem to have had only a few.
const STAGGER: u64 = 64;

/// Two games, as indices: the earlier and the later.
type Pair = [u32; 2];

pub struct Numbering {
    /// Whether `a` is the player with the lower number. `a` has the first seat in the even games.
    pub a_is_lower: bool,
    /// Each game's number and its index, by rising number.
    pub games: Vec<(u64, u32)>,
    pub pairs: u64,
    /// Set if openings come round again.
    pub book_size: Option<u64>,
    /// They do, but too unevenly to count each once.
    pub ignores_repeats: bool,
}

/// Each opening's place among all matches', so that they number their deals alike.
pub type Openings = HashMap<Key, u32>;

/// The records say who is `a`, unless `a_is_lower` does.
pub fn number(
    games: &[Game],
    a_is_lower: Option<bool>,
    place: usize,
    openings: &mut Openings,
) -> Numbering {
    let mut pairs = find(games);
    if 4 * 2 * pairs.len() < PAIRED_OF_FOUR * games.len() {
        pairs.clear();
    }
    // Testers give their first engine the first seat first, though games may end out of turn.
    let lower_leads = |index: u32| games[index as usize].lower_leads;
    let led = pairs.iter().filter(|pair| lower_leads(pair[0])).count();
    let a_is_lower = a_is_lower.unwrap_or(2 * led >= pairs.len());
    let seat = |index: u32| u64::from(lower_leads(index) != a_is_lower);
    let deals = deals(games, &pairs, place as u64 % STAGGER, openings);

    let mut numbered = Vec::with_capacity(games.len());
    let mut is_single = vec![true; games.len()];
    for (pair, deal) in pairs.iter().zip(&deals.of_pairs) {
        for &index in pair {
            is_single[index as usize] = false;
            numbered.push((2 * deal + seat(index), index));
        }
    }
    let mut next = [deals.end; 2];
    for index in (0..games.len() as u32).filter(|&index| is_single[index as usize]) {
        let deal = next[seat(index) as usize];
        numbered.push((2 * deal + seat(index), index));
        next[seat(index) as usize] += 1;
        // Beside pairs, two single games must not make another.
        if !pairs.is_empty() {
            next = [deal + 1; 2];
        }
    }
    numbered.sort_unstable();
    let Deals { book_size, ignores_repeats, .. } = deals;
    Numbering { a_is_lower, games: numbered, pairs: pairs.len() as u64, book_size, ignores_repeats }
}

/// Two games with the seats swapped are a pair if they are alone in a round and start alike, or
/// else if they have one opening, or else if they are neighbours with the same first moves.
fn find(games: &[Game]) -> Vec<Pair> {
    let (mut pairs, mut is_free) = (Vec::new(), vec![true; games.len()]);
    let game = |index: u32| &games[index as usize];
    // What all games have in common shows nothing.
    let varies = |key: fn(&Game) -> Key| {
        games.len() <= 2 || games.iter().any(|game| key(game) != key(&games[0]))
    };
    let sorted = |is_free: &[bool], key: fn(&Game) -> (Key, Key)| {
        let has_key = |&index: &u32| is_free[index as usize] && key(game(index)).0.is_some();
        let mut order: Vec<u32> = (0..games.len() as u32).filter(has_key).collect();
        order.sort_by_key(|&index| key(game(index)));
        order
    };
    let mut join = |is_free: &mut [bool], one: u32, other: u32| {
        if game(one).lower_leads != game(other).lower_leads {
            (is_free[one as usize], is_free[other as usize]) = (false, false);
            pairs.push([one.min(other), one.max(other)]);
        }
    };

    let by_round: fn(&Game) -> (Key, Key) = |game| (game.round, game.opening);
    let order = sorted(&is_free, by_round);
    for round in order.chunk_by(|&one, &other| by_round(game(one)) == by_round(game(other))) {
        if let &[one, other] = round {
            join(&mut is_free, one, other);
        }
    }
    if varies(|game| game.opening) {
        let order = sorted(&is_free, |game| (game.opening, None));
        for alike in order.chunk_by(|&one, &other| game(one).opening == game(other).opening) {
            let (led, followed): (Vec<u32>, Vec<u32>) =
                alike.iter().partition(|&&index| game(index).lower_leads);
            led.into_iter().zip(followed).for_each(|(one, other)| join(&mut is_free, one, other));
        }
    } else if varies(|game| game.first_moves) {
        for other in 1..games.len() as u32 {
            let (one, first_moves) = (other - 1, game(other).first_moves);
            let are_free = is_free[one as usize] && is_free[other as usize];
            if are_free && first_moves.is_some() && first_moves == game(one).first_moves {
                join(&mut is_free, one, other);
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

struct Deals {
    of_pairs: Vec<u64>,
    /// The first that is free.
    end: u64,
    book_size: Option<u64>,
    ignores_repeats: bool,
}

/// An opening's later visits come a whole book apart, so that the judge counts it once.
fn deals(games: &[Game], pairs: &[Pair], stagger: u64, openings: &mut Openings) -> Deals {
    let count = pairs.len() as u64;
    let in_order = |ignores_repeats| Deals {
        of_pairs: (stagger..stagger + count).collect(),
        end: stagger + count,
        book_size: None,
        ignores_repeats,
    };
    let opening = |pair: &Pair| games[pair[0] as usize].opening;
    if pairs.iter().any(|pair| opening(pair).is_none())
        || pairs.iter().all(|pair| opening(pair) == opening(&pairs[0]))
    {
        return in_order(false);
    }
    let mut place = |pair: &Pair| {
        let next = openings.len() as u32;
        *openings.entry(opening(pair)).or_insert(next)
    };
    let mut order: Vec<(u32, u32)> = pairs.iter().map(&mut place).zip(0..).collect();
    order.sort_unstable();
    let visits = || order.chunk_by(|one, other| one.0 == other.0);
    let size = visits().count() as u64;
    let passes = visits().map(<[_]>::len).max().unwrap_or(0) as u64;
    if size * passes > MAX_STRETCH * count {
        return in_order(true);
    }
    let mut of_pairs = vec![0; pairs.len()];
    for (slot, visits) in (0..).zip(visits()) {
        for (pass, &(_, pair)) in (0..).zip(visits) {
            of_pairs[pair as usize] = pass * size + slot;
        }
    }
    let book_size = (passes > 1).then_some(size);
    Deals { of_pairs, end: size * passes, book_size, ignores_repeats: false }
}
