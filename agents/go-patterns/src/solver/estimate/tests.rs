use arena_games::go::Move;
use arena_games::{Rng, Seat};

use super::best_move;
use super::field::{Field, count};
use super::zone::{Cells, Zone, each};
use crate::position::{Area, Position, area_of};
use crate::problem::Question;
use crate::tactics::{chain_after, ko_after};
use crate::testing::{drawn, images, question, turned};

#[test]
fn a_field_plays_as_the_games_own_board_does() {
    let (mut rng, mut captures, mut kos) = (Rng::new(1), 0, 0);
    let stones = [drawn("X... .... .... ...X", "X"), drawn(".O.. .... .... ..O.", "O")];
    let position = Position::new(5, stones, Seat::First);
    let zone = Zone::of(&Question { position, target: Area::NONE, region: Area::NONE }).unwrap();
    assert_eq!(zone.points.len(), 25);
    let area = |cells: Cells| each(cells).map(|it| zone.points[usize::from(it)]).collect::<Area>();
    for _ in 0..40 {
        let (mut field, mut board) = (Field::new(&zone, &position), position.board);
        for _ in 0..80 {
            let (mover, mut legal) = (field.mover, vec![None]);
            for cell in each(field.empty) {
                let (prospect, index) = (field.prospect(cell), zone.points[usize::from(cell)]);
                let (chain, liberties) = chain_after(&board, mover, index);
                assert_eq!(
                    [prospect.size, prospect.liberties, prospect.captives].map(usize::from),
                    [
                        chain.len(),
                        liberties.len().min(count(Cells::MAX).into()),
                        board.captives(mover, index).len()
                    ]
                );
                legal.extend(board.playable(mover).contains(index).then_some(Some(cell)));
            }
            let point = rng.pick(&legal);
            field.play(point);
            let ko = point.map(|cell| zone.points[usize::from(cell)]).and_then(|index| {
                let captured = board.play(mover, index);
                captures += captured.len();
                ko_after(&board, mover, index, captured)
            });
            kos += usize::from(ko.is_some());
            assert_eq!(field.forbidden().map(|cell| zone.points[usize::from(cell)]), ko);
            assert_eq!(field.stones.map(area), Seat::BOTH.map(|seat| board.stones(seat)));
            let afresh = Field::new(&zone, &Position { board, mover: field.mover, ..position });
            assert!(each(field.empty).all(|cell| field.ring(cell) == afresh.ring(cell)));
        }
    }
    assert!(captures > 500 && kos > 10, "{captures} captures, {kos} kos");
}

fn estimated(question: &Question, bonus: impl Fn(Move) -> f32) -> Option<Move> {
    best_move(question, question.position.board.empty(), bonus, 1500)
}

const BULKY_FIVE: &str = "XXXXX. OOOOX. ..OOX. .*.OX.";

#[test]
fn simulations_find_a_vital_point_for_either_colour() {
    let stated = question(BULKY_FIVE);
    for (symmetry, position) in images(&stated.position).step_by(5) {
        let first = estimated(&Question { position, ..stated }, |_| 0.0);
        assert_eq!(area_of(first), turned(drawn(BULKY_FIVE, "*"), symmetry));
    }
}

#[test]
fn a_large_bonus_outweighs_the_score() {
    let favourite = Move::at(5, 1);
    let bonus = |first| if first == favourite { 100.0 } else { 0.0 };
    assert_eq!(estimated(&question(BULKY_FIVE), bonus), Some(favourite));
}

#[test]
fn there_is_no_estimate_without_one_fight() {
    assert_eq!(estimated(&question("X.X"), |_| 0.0), None);
    let everywhere = ["XO..XO..XO..XO..XO", ".", "."].repeat(6).join(" ");
    assert_eq!(estimated(&question(&everywhere), |_| 0.0), None);
}
