use arena_games::xiangqi::{Board, Kind, Move, Piece, START_FEN, Square, SquareSet};
use arena_games::{Game, MoveCode, Outcome, Rng, Seat};
use serde_json::{Value, json};

use crate::{each_random_position, played, shared};

fn agrees_with_cases(lines: &str) -> usize {
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let fen = case["position"].as_str().filter(|fen| !fen.is_empty()).unwrap_or(START_FEN);
        let game = played(fen, case["moves"].as_str().unwrap());
        let mut legal: Vec<String> = game.legal_moves().iter().map(Move::to_string).collect();
        legal.sort();
        assert_eq!(json!(legal), case["legal"], "{line}");
        assert_eq!(json!(game.status().to_move().map(Seat::index)), case["to_move"], "{line}");
        assert_eq!(json!(game.status().outcome().map(Outcome::name)), case["outcome"], "{line}");
    }
    lines.lines().count()
}

#[test]
fn a_sample_of_cases_from_pyffish_agrees() {
    assert!(agrees_with_cases(include_str!("../data/xiangqi.jsonl")) >= 20);
}

#[test]
#[ignore = "reads $SHARED"]
fn every_reference_case_agrees() {
    assert!(agrees_with_cases(&shared("reference/xiangqi.jsonl")) > 200);
    assert!(agrees_with_cases(&shared("public/xiangqi/repetitions.jsonl")) > 20);
}

#[test]
fn perft_from_the_start_has_its_known_values() {
    let counts = [0, 1, 2, 3, 4].map(|depth| played(START_FEN, "").perft(depth));
    assert_eq!(counts, [1, 44, 1920, 79_666, 3_290_240]);
}

#[test]
#[ignore = "reads $SHARED"]
fn published_perft_counts_agree_to_depth_five() {
    let mut checked = 0;
    for line in shared("public/xiangqi/perft.epd").lines() {
        let (fen, counts) = line.split_once(";D").unwrap();
        for (depth, count) in counts.split(";D").filter_map(|entry| entry.trim().split_once(' ')) {
            if let depth @ ..=5 = depth.parse().unwrap() {
                assert_eq!(played(fen, "").perft(depth).to_string(), count, "{fen} {depth}");
                checked += 1;
            }
        }
    }
    assert!(checked > 30);
}

/// The rules word for word, with no tables.
struct Plain([Option<Piece>; 90]);

impl Plain {
    fn at(&self, file: i32, rank: i32) -> Option<Piece> {
        self.0[(rank * 9 + file) as usize]
    }

    fn screens(&self, from: Square, files: i32, ranks: i32) -> Option<usize> {
        let at = |n| self.at(from.file() + n * files.signum(), from.rank() + n * ranks.signum());
        (files == 0 || ranks == 0).then(|| (1..(files + ranks).abs()).filter_map(at).count())
    }

    fn could_capture(&self, from: Square, to: Square) -> bool {
        let Some(Piece { seat, kind }) = self.0[from.index()] else { return false };
        let (files, ranks) = (to.file() - from.file(), to.rank() - from.rank());
        let (forward, depth) =
            if seat == Seat::First { (1, to.rank()) } else { (-1, 9 - to.rank()) };
        let in_palace = depth <= 2 && (3..=5).contains(&to.file());
        let unblocked = self.at(from.file() + files / 2, from.rank() + ranks / 2).is_none();
        match (kind, files.abs(), ranks.abs()) {
            (_, 0, 0) => false,
            (Kind::General, 0, 1) | (Kind::General, 1, 0) | (Kind::Advisor, 1, 1) => in_palace,
            (Kind::Elephant, 2, 2) => depth <= 4 && unblocked,
            (Kind::Horse, 1, 2) | (Kind::Horse, 2, 1) => unblocked,
            (Kind::Chariot, ..) => self.screens(from, files, ranks) == Some(0),
            (Kind::Cannon, ..) => self.screens(from, files, ranks) == Some(1),
            (Kind::Soldier, 0, 1) => ranks == forward,
            (Kind::Soldier, 1, 0) => depth >= 5,
            _ => false,
        }
    }

    fn is_legal(&self, seat: Seat, from: Square, to: Square) -> bool {
        let (piece, target) = (self.0[from.index()], self.0[to.index()]);
        let can_move = match (piece, target) {
            (Some(Piece { kind: Kind::Cannon, .. }), None) => {
                self.screens(from, to.file() - from.file(), to.rank() - from.rank()) == Some(0)
            }
            _ => self.could_capture(from, to) && target.is_none_or(|target| target.seat != seat),
        };
        let mut next = Plain(self.0);
        (next.0[from.index()], next.0[to.index()]) = (None, piece);
        can_move && piece.is_some_and(|piece| piece.seat == seat) && !next.exposes(seat)
    }

    fn exposes(&self, seat: Seat) -> bool {
        let [own, other] = [seat, seat.other()].map(|seat| {
            let general = Some(Piece { seat, kind: Kind::General });
            Square::all().find(|square| self.0[square.index()] == general).unwrap()
        });
        self.screens(own, other.file() - own.file(), other.rank() - own.rank()) == Some(0)
            || self.attackers(own, seat.other()) != SquareSet::EMPTY
    }

    fn attackers(&self, target: Square, seat: Seat) -> SquareSet {
        let owns = |from: &Square| self.0[from.index()].is_some_and(|piece| piece.seat == seat);
        Square::all().filter(owns).filter(|&from| self.could_capture(from, target)).collect()
    }
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<u32> {
    let mut codes: Vec<u32> = moves.into_iter().map(Move::code).collect();
    codes.sort_unstable();
    codes
}

fn agrees_with_plain_rules(board: &Board) {
    let pieces: Vec<_> = Square::all().map(|square| board.piece(square)).collect();
    let (plain, seat) = (Plain(pieces.try_into().unwrap()), board.to_move());
    let all = || board.army(seat).flat_map(|from| Square::all().map(move |to| Move::new(from, to)));
    let expected = sorted(all().filter(|mv| plain.is_legal(seat, mv.from(), mv.to())));
    let (candidates, safety) = (board.candidate_moves().to_vec(), board.safety());

    assert_eq!(sorted(board.legal_moves().to_vec()), expected, "{board}");
    assert_eq!(sorted(all().filter(|&mv| board.is_legal(mv))), expected, "{board}");
    let allowed = candidates.iter().copied().filter(|&mv| safety.allows(board, mv));
    assert_eq!(sorted(allowed), expected, "{board}");
    let captures = candidates.iter().copied().filter(|mv| board.piece(mv.to()).is_some());
    assert_eq!(sorted(board.candidate_captures().to_vec()), sorted(captures), "{board}");
    assert_eq!([safety.in_check(), board.in_check()], [plain.exposes(seat); 2], "{board}");
    for &mv in board.legal_moves().iter() {
        assert_eq!(board.gives_check(mv), board.after(mv).in_check(), "{board}: {mv}");
    }
    for target in board.occupied() {
        let found = board.attackers(target, seat, board.occupied());
        assert_eq!(found, plain.attackers(target, seat), "{board}: {target}");
    }
}

#[test]
fn random_games_agree_with_a_plain_reading_of_the_rules() {
    each_random_position(START_FEN, 8, |game| agrees_with_plain_rules(game.board()));
}

#[test]
fn a_view_restores_the_history_too() {
    each_random_position("3k5/9/9/9/9/9/9/9/4A4/5K3 w - - 7 30", 40, |game| {
        let restored =
            arena_games::xiangqi::Xiangqi::from_view(&game.view(Seat::First), &mut Rng::new(0));
        assert_eq!((restored.status(), restored.fen()), (game.status(), game.fen()));
        assert!(restored.history().eq(game.history()));
    });
}

#[test]
fn move_codes_and_views_keep_their_layout() {
    let game = played(START_FEN, "h2e2");
    let view = game.view(Seat::First);
    assert_eq!((view.history[0], view.history_len, view.to_move), (25 * 256 + 22, 1, 1));
    assert_eq!(view.board[..9], [12, 11, 10, 9, 8, 9, 10, 11, 12]);
    assert_eq!([view.board[22], view.board[25], view.board[54]], [13, 0, 22]);
    assert_eq!(size_of_val(&view), 336);
}
