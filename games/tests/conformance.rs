//! What every game promises, checked on seeded random games.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::HashSet;

use arena_games::{GameSpec, MAX_LEGAL_MOVES, Position, Rng, Seat, Status, ViewBuffer};

/// Every registered game is checked with its defaults. These options are checked as well.
const VARIANTS: &[&str] = &[
    "go:size=5,komi=0",
    "go:size=10",
    "go:size=13",
    "quarto:size=2",
    "quarto:squares",
    "chess:chess960",
];

fn specs() -> impl Iterator<Item = GameSpec> {
    GameSpec::all().chain(VARIANTS.iter().map(|text| text.parse().unwrap()))
}

fn dealt(spec: &GameSpec, rng: &mut Rng) -> Box<dyn Position> {
    spec.position(&spec.start().deal(rng).unwrap_or_default()).unwrap()
}

/// Checks every position of each game's random games, the final ones included.
fn each_position(budget: usize, check: impl Fn(&GameSpec, &dyn Position, &mut Rng)) {
    for spec in specs() {
        let (mut rng, mut checked) = (Rng::new(1), 0);
        while checked < budget {
            let mut position = dealt(&spec, &mut rng);
            loop {
                check(&spec, &*position, &mut rng);
                checked += 1;
                if position.status().outcome().is_some() {
                    break;
                }
                let code = rng.pick(&position.legal_moves());
                assert_eq!(position.play(code), Some(position.status()), "{spec}");
            }
        }
    }
}

fn view(position: &dyn Position, seat: Seat) -> Vec<u8> {
    let mut buffer = ViewBuffer::default();
    position.write_view(seat, &mut buffer);
    buffer.bytes().to_vec()
}

#[test]
fn a_game_has_distinct_moves_until_it_ends() {
    each_position(5000, |spec, position, _| {
        let legal = position.legal_moves();
        assert_eq!(legal.is_empty(), position.status().outcome().is_some(), "{spec}");
        assert_eq!(legal.iter().collect::<HashSet<_>>().len(), legal.len(), "{spec}");
        let mut room = [u32::MAX; MAX_LEGAL_MOVES];
        let count = position.list_legal(&mut room);
        assert_eq!(room[..count], legal, "{spec}");
    });
}

#[test]
fn only_listed_moves_are_accepted() {
    each_position(1000, |spec, position, rng| {
        let legal = position.legal_moves();
        let neighbours = legal.iter().map(|code| code + 1);
        let strays: Vec<u32> =
            (0..40).map(|bits| (rng.next_u64() >> (63 - bits % 32)) as u32).collect();
        for code in neighbours.chain(strays).chain(legal.clone()) {
            let mut next = position.boxed_clone();
            assert_eq!(next.play(code).is_some(), legal.contains(&code), "{spec}: {code}");
            assert!(legal.contains(&code) || next.key() == position.key(), "{spec}: {code}");
            assert!(!position.move_text(code).is_empty());
        }
    });
}

#[test]
fn moves_read_back_in_any_letter_case() {
    each_position(1000, |spec, position, _| {
        for code in position.legal_moves() {
            let text = position.move_text(code);
            for typed in [text.to_uppercase(), text.to_lowercase(), text] {
                assert_eq!(position.parse_move(&typed), Ok(code), "{spec}");
            }
        }
    });
}

#[test]
fn a_sample_looks_the_same_and_comes_from_the_view_alone() {
    each_position(2000, |spec, position, rng| {
        for seat in Seat::BOTH {
            let seed = rng.next_u64();
            let [mut sample, mut resample] = [spec.start(), spec.start()];
            sample.sample_from(position, seat, &mut Rng::new(seed));
            assert_eq!(view(&*sample, seat), view(position, seat), "{spec}");
            assert_eq!(sample.view_json(seat), position.view_json(seat), "{spec}");
            let text: serde_json::Value = position.view_json_text(seat).parse().unwrap();
            assert_eq!(text, position.view_json(seat), "{spec}");
            assert_eq!(sample.draw(Some(seat)), position.draw(Some(seat)), "{spec}");
            assert_eq!(sample.status(), position.status(), "{spec}");
            if position.status() == Status::ToMove(seat) {
                assert_eq!(sample.legal_moves(), position.legal_moves(), "{spec}");
            }
            resample.sample_from(&*sample, seat, &mut Rng::new(seed));
            assert_eq!(resample.draw(None), sample.draw(None), "{spec}");
        }
    });
}

#[test]
fn a_view_restores_to_itself() {
    each_position(2000, |spec, position, rng| {
        if let Status::ToMove(seat) = position.status() {
            let mut restored = spec.start();
            restored.restore_view(&view(position, seat), rng);
            assert_eq!(view(&*restored, seat), view(position, seat), "{spec}");
        }
    });
}

#[test]
fn junk_is_refused_without_a_panic() {
    let alphabet: Vec<char> = "0123456789abcehkrxoKTw /.-é将\0".chars().collect();
    for spec in specs() {
        let mut rng = Rng::new(2);
        assert!(spec.position("?").is_err() && spec.start().parse_move("").is_err(), "{spec}");
        for _ in 0..3000 {
            let text: String = (0..rng.below(12)).map(|_| rng.pick(&alphabet)).collect();
            let refusals = [spec.position(&text).err(), spec.start().play_line(&text).err()];
            assert!(refusals.iter().flatten().all(|why| !why.to_string().is_empty()));
        }
    }
}

#[test]
fn a_spec_reads_back() {
    for spec in specs() {
        assert_eq!(spec.to_string().to_uppercase().parse(), Ok(spec.clone()));
        assert_eq!(spec.brief().parse(), Ok(spec));
    }
}

#[test]
fn playing_allocates_nothing() {
    for spec in specs() {
        let mut rng = Rng::new(3);
        for _ in 0..20 {
            let (mut position, mut sample) = (dealt(&spec, &mut rng), spec.start());
            let (mut codes, mut buffer) = ([0; MAX_LEGAL_MOVES], ViewBuffer::default());
            let before = ALLOCATIONS.get();
            while let Status::ToMove(seat) = position.status() {
                position.write_view(seat, &mut buffer);
                sample.sample_from(&*position, seat, &mut rng);
                let count = position.write_legal(&mut codes);
                position.play(rng.pick(&codes[..count]));
            }
            sample.play_out(&mut rng);
            assert_eq!(ALLOCATIONS.get(), before, "{spec}");
        }
    }
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;
