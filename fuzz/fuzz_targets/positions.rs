//! Three lines: a game with its options, a position and moves. Whatever the rules accept can be
//! shown, sampled and played to the end, and each legal move reads back from its text.
#![no_main]

use arena_games::{GameSpec, Position, Rng, Seat, xiangqi};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.splitn(3, '\n');
    let [game, start, moves] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let Ok(game) = game.parse::<GameSpec>() else { return };
    assert_eq!(game.to_string().parse(), Ok(game.clone()));
    let Ok(mut position) = game.position(start) else { return };
    if let Some(game) = position.downcast::<xiangqi::Xiangqi>() {
        let _ = xiangqi::notation::read(game.board(), moves);
    }
    let _ = position.play_line(moves);
    exercise(&mut *position);
});

fn exercise(position: &mut dyn Position) {
    let mut rng = Rng::new(1);
    position.draw(None);
    let legal = position.legal_moves();
    assert_eq!(legal.is_empty(), position.status().outcome().is_some());
    for code in legal {
        assert_eq!(position.parse_move(&position.move_text(code)), Ok(code));
    }
    for seat in [0, 1].map(Seat::from_index) {
        position.view_json(seat);
        let mut sample = position.boxed_clone();
        sample.sample_from(position, seat, &mut rng);
        sample.play_out(&mut rng);
    }
    position.play_out(&mut rng);
}
