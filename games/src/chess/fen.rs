//! FEN, with castling rights as X-FEN or Shredder-FEN has them.

use cozy_chess::{Board, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square};

use super::{QUIET_PLY_LIMIT, rules};
use crate::RuleError;

/// The fields after the side to move may be left out, as EPD does with the last two.
pub(super) fn read(text: &str, chess960: bool) -> Result<Board, RuleError> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let field = |index: usize, usual| fields.get(index).copied().unwrap_or(usual);
    let refuse = |why: &str| RuleError::new(format!("`{}` is no position: {why}", text.trim()));
    let mut setup = BoardBuilder::empty();
    place_pieces(&mut setup, field(0, "")).map_err(|why| refuse(&why))?;
    setup.side_to_move = (field(1, "").to_lowercase().parse())
        .map_err(|_| refuse("after the board, write w or b for the side to move"))?;
    for letter in field(2, "-").chars().filter(|&letter| letter != '-') {
        grant_castling(&mut setup, letter, chess960).map_err(|why| refuse(&why))?;
    }
    let no_pawn_passed =
        || refuse("no pawn has just passed its en passant square. Write `-` there");
    if field(3, "-") != "-" {
        setup.en_passant = Some(field(3, "-").parse().map_err(|_| no_pawn_passed())?);
    }
    let count = |text: &str| text.parse::<u16>().ok().filter(|_| fields.len() <= 6);
    let (quiet_plies, move_number) = (count(field(4, "0")).zip(count(field(5, "1"))))
        .ok_or_else(|| refuse("FEN ends with two whole numbers, such as `0 1`"))?;
    setup.halfmove_clock = quiet_plies.min(QUIET_PLY_LIMIT) as u8;
    setup.fullmove_number = move_number.max(1);
    let board = setup.build().map_err(|error| match error {
        BoardBuilderError::InvalidEnPassant => no_pawn_passed(),
        _ => refuse(why_impossible(&setup)),
    })?;
    if board
        .king(Color::White)
        .bitboard()
        .is_subset(cozy_chess::get_king_moves(board.king(Color::Black)))
    {
        return Err(refuse("the kings stand side by side"));
    }
    if board.checkers().len() > 2 {
        return Err(refuse("no move gives check with three pieces"));
    }
    Ok(board)
}

fn place_pieces(setup: &mut BoardBuilder, text: &str) -> Result<(), String> {
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(format!("FEN has 8 ranks joined by `/`, not {}", rows.len()));
    }
    for (&rank, row) in Rank::ALL.iter().rev().zip(rows) {
        let mut files = 0;
        for letter in row.chars() {
            if let Some(empty) = letter.to_digit(10) {
                files += empty as usize;
                continue;
            }
            let piece = Piece::try_from(letter.to_ascii_lowercase())
                .map_err(|_| format!("`{letter}` is none of the pieces PNBRQK"))?;
            if let Some(file) = File::try_index(files) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, owner(letter)));
            }
            files += 1;
        }
        if files != File::NUM {
            return Err(format!("rank {rank} has {files} squares, not 8"));
        }
    }
    Ok(())
}

fn owner(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// The files of `side`'s pieces of one kind on its first rank.
fn at_home(
    setup: &BoardBuilder,
    side: Color,
    piece: Piece,
) -> impl DoubleEndedIterator<Item = File> {
    let square = move |file| Square::new(file, Rank::First.relative_to(side));
    File::ALL.into_iter().filter(move |&file| setup.square(square(file)) == Some((piece, side)))
}

fn grant_castling(setup: &mut BoardBuilder, letter: char, chess960: bool) -> Result<(), String> {
    let side = owner(letter);
    let files = at_home(setup, side, Piece::King).next().and_then(|king| {
        let mut rooks = at_home(setup, side, Piece::Rook);
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.rfind(|&rook| rook > king),
            'q' => rooks.find(|&rook| rook < king),
            file => rooks.find(|&rook| char::from(rook) == file),
        };
        Some((king, rook?))
    });
    let (king, rook) = files.ok_or_else(|| {
        format!("no king and rook are in place for the castling right `{letter}`. Remove it")
    })?;
    if !chess960 && (king != File::E || ![File::A, File::H].contains(&rook)) {
        return Err(format!(
            "the castling right `{letter}` fits only Chess960. Remove it, or play \
             `chess:chess960=true`"
        ));
    }
    let rights = setup.castle_rights_mut(side);
    *(if rook > king { &mut rights.short } else { &mut rights.long }) = Some(rook);
    Ok(())
}

/// The library only says that a board is invalid.
fn why_impossible(setup: &BoardBuilder) -> &'static str {
    let count = |side, kind: Option<Piece>| {
        let fits = |&&(piece, owner): &&_| owner == side && kind.is_none_or(|kind| kind == piece);
        setup.board.iter().flatten().filter(fits).count()
    };
    let last_ranks = Rank::First.bitboard() | Rank::Eighth.bitboard();
    let is_pawn = |square| setup.square(square).is_some_and(|(piece, _)| piece == Piece::Pawn);
    if Color::ALL.iter().any(|&side| count(side, Some(Piece::King)) != 1) {
        "each side has one king"
    } else if last_ranks.iter().any(is_pawn) {
        "a pawn stands on the first or the last rank"
    } else if Color::ALL.iter().any(|&it| count(it, None) > 16 || count(it, Some(Piece::Pawn)) > 8)
    {
        "a side has at most 16 pieces, 8 of them pawns"
    } else {
        "the side that is not to move is in check"
    }
}

/// Rights are `KQkq`, but for a rook that has another beyond it. `shredder` names every rook's file.
pub(super) fn write(board: &Board, shredder: bool) -> String {
    let mut rights = String::new();
    for side in Color::ALL {
        let home =
            board.colored_pieces(side, Piece::Rook) & Rank::First.relative_to(side).bitboard();
        let files = || home.iter().map(Square::file);
        let own = board.castle_rights(side);
        for (rook, outermost, letter) in
            [(own.short, files().max(), 'k'), (own.long, files().min(), 'q')]
        {
            let Some(rook) = rook else { continue };
            let letter = if shredder || outermost != Some(rook) { rook.into() } else { letter };
            rights.push(if side == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    let (mover, whole) = (board.side_to_move(), board.to_string());
    let passed =
        rules::en_passant(board).map(|file| Square::new(file, Rank::Sixth.relative_to(mover)));
    format!(
        "{} {mover} {} {} {} {}",
        whole.split(' ').next().unwrap_or_default(),
        if rights.is_empty() { "-" } else { &rights },
        passed.map_or_else(|| "-".to_owned(), |square| square.to_string()),
        board.halfmove_clock(),
        board.fullmove_number()
    )
}
