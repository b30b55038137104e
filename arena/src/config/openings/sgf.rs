//! SGF: the main line of each game tree, after any stones that are set up.

use arena_games::formats::Stones;
use arena_games::{GameSpec, Seat};
use arena_text::sgf::{self, Fault, Node, Property, Tree};

use super::{Book, Replay};

/// Whether a line opens a game tree. Mail and news leave text before it.
pub(super) fn is_sgf(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with('(')) && !sgf::parse(text).is_empty()
}

pub(super) fn read(
    text: &str,
    game: &GameSpec,
    plies: Option<usize>,
    book: &mut Book,
) -> Result<(), String> {
    let start = game.start();
    let board = start.as_stones().ok_or("this game has no SGF")?;
    for (number, tree) in (1..).zip(sgf::parse(text)) {
        let replay = tree.and_then(|tree| replay(&tree, game, board, plies));
        book.add(replay.map_err(|Fault { at, message }| {
            format!("game {number} (line {}), {message}", 1 + text[..at].matches('\n').count())
        })?)?;
    }
    Ok(())
}

fn replay(
    tree: &Tree,
    game: &GameSpec,
    board: &dyn Stones,
    plies: Option<usize>,
) -> Result<Replay, Fault> {
    let Tree(nodes) = tree;
    let main_line: Vec<&Node> =
        std::iter::successors(nodes.first(), |node| Some(&nodes[*node.children.first()?]))
            .collect();
    let at = nodes.iter().flat_map(|node| &node.properties).next().map_or(0, |first| first.at);
    let size = main_line.iter().find_map(|node| node.text("SZ")).unwrap_or("19");
    if size.split(':').any(|side| side.trim().parse() != Ok(board.size())) {
        let (own, name) = (board.size(), game.name());
        let why = format!(
            "the board has size {size}, and this event's has {own}. Play `{name}:size={size}`, or use another book"
        );
        return Err(Fault::new(at, why));
    }
    let (setup, played) =
        main_line.split_at(main_line.iter().take_while(|node| mover(node).is_none()).count());
    let named = setup.iter().rev().find_map(|node| node.text("PL"));
    let named =
        named.map(|colour| Seat::from_index(usize::from(colour.starts_with(['W', 'w', '2']))));
    let stones = set_up(setup, board)?;
    // After handicap stones it is White's turn.
    let is_handicap = setup.iter().any(|node| node.get("HA").is_some()) && stones.len() > 1;
    let first = played.first().and_then(|node| mover(node)).map(|(seat, _)| seat);
    let mut turn = first.or(named).unwrap_or(Seat::from_index(is_handicap.into()));
    let is_usual = stones.is_empty() && turn == Seat::First;
    let position = if is_usual { String::new() } else { board.position_text(&stones, turn) };
    let mut replay = Replay::new(game, &position, plies)
        .map_err(|why| Fault::new(at, format!("position: {why}")))?;
    let (mut number, rules) = (0, game.start());
    for node in played {
        // Records go on after their last passes, and in ways that other rules allow.
        if plies.is_some_and(|plies| number >= plies) || replay.is_finished() {
            break;
        }
        if let Some(late) = ["AB", "AW", "AE"].iter().find_map(|name| node.get(name)) {
            let why = format!("stones are set up after move {number}. Set `plies` to at most that");
            return Err(Fault::new(late.at, why));
        }
        let Some((seat, property)) = mover(node) else { continue };
        number += 1;
        let fail = |why: String| Fault::new(property.at, format!("move {number}: {why}"));
        if seat != turn {
            return Err(fail("one side moves twice running. Write handicap stones as `AB`".into()));
        }
        let point = match property.values[0].trim() {
            "" | "tt" => None,
            text => Some(point(text, board).map_err(fail)?),
        };
        replay.play(&rules.move_text(board.move_at(point))).map_err(|why| fail(why.to_string()))?;
        turn = turn.other();
    }
    Ok(replay)
}

fn mover(node: &Node) -> Option<(Seat, &Property)> {
    Seat::BOTH.into_iter().zip(["B", "W"]).find_map(|(seat, name)| Some((seat, node.get(name)?)))
}

/// The stones that `AB`, `AW` and `AE` leave. A value is a point, or a rectangle's two corners.
fn set_up(nodes: &[&Node], board: &dyn Stones) -> Result<Vec<(Seat, u32)>, Fault> {
    let mut stones = Vec::new();
    for property in nodes.iter().flat_map(|node| &node.properties) {
        let owner = match &*property.name {
            "AB" => Some(Seat::First),
            "AW" => Some(Seat::Second),
            "AE" => None,
            _ => continue,
        };
        for value in property.values.iter().map(|value| value.trim()).filter(|it| !it.is_empty()) {
            let corner = |text| point(text, board).map_err(|why| Fault::new(property.at, why));
            let (one, other) = value.split_once(':').unwrap_or((value, value));
            let ((left, top), (right, bottom)) = (corner(one)?, corner(other)?);
            for column in left.min(right)..=left.max(right) {
                for row in top.min(bottom)..=top.max(bottom) {
                    let code = board.move_at(Some((column, row)));
                    stones.retain(|&(_, taken)| taken != code);
                    stones.extend(owner.map(|seat| (seat, code)));
                }
            }
        }
    }
    Ok(stones)
}

/// SGF counts rows from the top.
fn point(text: &str, board: &dyn Stones) -> Result<(usize, usize), String> {
    let index = |letter: &u8| usize::from(letter.wrapping_sub(b'a'));
    match text.as_bytes().iter().map(index).collect::<Vec<_>>()[..] {
        [column, row] if column.max(row) < board.size() => Ok((column, board.size() - 1 - row)),
        _ => Err(format!("`{text}` is no point of this board")),
    }
}
