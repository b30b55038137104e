//! Finds the problems in a game tree.

use arena_games::Seat;
use arena_games::go::{MAX_SIZE, MIN_SIZE, Move};
use arena_text::sgf::{Fault, Node, Property, Tree};

use crate::position::{Area, Position, Rectangle};
use crate::problem::{Answers, Problem, Question};

const TARGET_MARKS: [&str; 5] = ["MA", "TR", "SQ", "CR", "M"];
const RIGHT_COMMENTS: [&str; 3] = ["correct", "also correct", "this is also correct"];

/// Whether the file marks its wrong lines, so that a line with no mark is right.
pub fn marks_wrong_lines(tree: &Tree) -> bool {
    tree.0.iter().any(|node| node.get("WV").is_some())
}

/// A problem is a position that is set up, and each variation may set up its own. A game record
/// stands for the position at the end of its main line.
pub fn in_tree(tree: &Tree, unmarked_is_right: bool) -> Result<Vec<Problem>, Fault> {
    let root = &tree.0[0];
    let mut pending = vec![(0, Setup::new(root)?)];
    let mut problems = Vec::new();
    while let Some((at, mut setup)) = pending.pop() {
        let node = &tree.0[at];
        setup.apply(node)?;
        let (moves, setups): (Vec<usize>, Vec<usize>) = match mover_of(node) {
            Some(_) => (vec![at], Vec::new()),
            None => node.children.iter().partition(|&&child| mover_of(&tree.0[child]).is_some()),
        };
        let has_handicap = root.text("HA").is_some_and(|stones| stones != "0");
        if setup.has_stones() && !has_handicap && (setups.is_empty() || !moves.is_empty()) {
            let first_mover = moves.first().and_then(|&first| mover_of(&tree.0[first]));
            let question = setup.question(first_mover.map_or(Seat::First, |(seat, _)| seat))?;
            let answers = answers(tree, &moves, &question.position, unmarked_is_right)?;
            problems.push(Problem { question, answers });
            continue;
        }
        if setups.is_empty() || !moves.is_empty() {
            let question = setup.clone().play_main_line(tree, moves.first().copied())?;
            problems.push(Problem { question, answers: None });
        }
        pending.extend(setups.into_iter().rev().map(|child| (child, setup.clone())));
    }
    Ok(problems)
}

fn mover_of(node: &Node) -> Option<(Seat, &Property)> {
    Seat::BOTH.into_iter().find_map(|seat| Some((seat, node.get(["B", "W"][seat.index()])?)))
}

/// What the nodes so far have put on the board.
#[derive(Clone)]
struct Setup {
    size: usize,
    stones: [Area; 2],
    marked: Area,
    region: Area,
    mover: Option<Seat>,
    /// Where stones were last added.
    at: usize,
}

impl Setup {
    fn new(root: &Node) -> Result<Self, Fault> {
        if let Some(game) = root.get("GM").filter(|game| !matches!(game.values[0].trim(), "1" | ""))
        {
            return Err(Fault::new(game.at, "this is another game than Go, which is GM[1]"));
        }
        let size = root.get("SZ").map_or(Ok(MAX_SIZE), |size| {
            let text = size.values[0].trim();
            let square =
                text.split_once(':').filter(|(a, b)| a == b).map_or(text, |(side, _)| side);
            (square.parse().ok().filter(|side| (MIN_SIZE..=MAX_SIZE).contains(side)))
                .ok_or_else(|| Fault::new(size.at, "the board must be square, from 5 to 19 lines"))
        })?;
        let none = Area::NONE;
        Ok(Self { size, stones: [none; 2], marked: none, region: none, mover: None, at: 0 })
    }

    fn has_stones(&self) -> bool {
        !(self.stones[0] | self.stones[1]).is_empty()
    }

    fn apply(&mut self, node: &Node) -> Result<(), Fault> {
        for property in &node.properties {
            let value = property.values[0].trim().to_lowercase();
            match property.name.as_str() {
                name @ ("AB" | "AW" | "AE") => {
                    let points = points(property, self.size)?;
                    self.stones = self.stones.map(|stones| stones - points);
                    if name != "AE" {
                        self.stones[usize::from(name == "AW")] |= points;
                    }
                    self.at = property.at;
                }
                "VW" => self.region = points(property, self.size)?,
                "PL" => self.mover = Some(Seat::from_index(value.starts_with(['w', '2']).into())),
                "C" if value.starts_with("black to ") => {
                    self.mover = self.mover.or(Some(Seat::First))
                }
                "C" if value.starts_with("white to ") => {
                    self.mover = self.mover.or(Some(Seat::Second))
                }
                name if TARGET_MARKS.contains(&name) => self.marked |= points(property, self.size)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn question(&self, default_mover: Seat) -> Result<Question, Fault> {
        let position = Position::new(self.size, self.stones, self.mover.unwrap_or(default_mover));
        if let Some(index) = position.board.smothered().first() {
            let point = Move::from_index::<6>(index);
            return Err(Fault::new(self.at, format!("the stones at {point} have no liberty")));
        }
        Ok(Question { position, target: self.marked & position.stones(), region: self.region })
    }

    fn play_main_line(mut self, tree: &Tree, first: Option<usize>) -> Result<Question, Fault> {
        for at in std::iter::successors(first, |&at| tree.0[at].children.first().copied()) {
            let node = &tree.0[at];
            if let Some((seat, property)) = mover_of(node) {
                self.play(seat, property)?;
            }
            self.marked = Area::NONE;
            self.apply(node)?;
        }
        // Viewers put a circle on the last move.
        if !self.marked.has_several() {
            self.marked = Area::NONE;
        }
        self.question(Seat::First)
    }

    fn play(&mut self, seat: Seat, property: &Property) -> Result<(), Fault> {
        self.mover = Some(seat.other());
        let Some(index) = move_index(property, self.size)? else { return Ok(()) };
        let mut board = Position::new(self.size, self.stones, seat).board;
        if !board.empty().contains(index) {
            return Err(Fault::new(property.at, "this move is on a stone"));
        }
        board.play(seat, index);
        // Some rules allow suicide, which removes the stones.
        self.stones = Seat::BOTH.map(|seat| board.stones(seat) - board.smothered());
        Ok(())
    }
}

fn answers(
    tree: &Tree,
    first_moves: &[usize],
    position: &Position,
    unmarked_is_right: bool,
) -> Result<Option<Answers>, Fault> {
    let (mut tried, mut praised, mut blamed) = (Area::NONE, Area::NONE, Area::NONE);
    for &at in first_moves {
        let node = &tree.0[at];
        let Some((_, property)) = mover_of(node).filter(|(seat, _)| *seat == position.mover) else {
            continue;
        };
        let point: Area = move_index(property, position.size)?.into_iter().collect();
        tried |= point & position.board.playable(position.mover);
        if node.get("TE").is_some() || tree.0[tree.subtree(at)].iter().any(ends_right_line) {
            praised |= point;
        }
        if node.get("WV").or(node.get("BM")).is_some() {
            blamed |= point;
        }
    }
    let by_exclusion = praised.is_empty() && (unmarked_is_right || !blamed.is_empty());
    let good = if by_exclusion { tried - blamed } else { tried & praised };
    Ok((!good.is_empty()).then_some(Answers { good, bad: tried - good }))
}

fn ends_right_line(node: &Node) -> bool {
    node.text("C").is_some_and(|comment| {
        let lower = comment.to_lowercase();
        comment.contains("RIGHT") || RIGHT_COMMENTS.iter().any(|start| lower.starts_with(start))
    })
}

/// `None` for a pass.
fn move_index(property: &Property, size: usize) -> Result<Option<usize>, Fault> {
    match property.values[0].trim() {
        "" | "tt" => Ok(None),
        text => place(text, property, size).map(|(column, row)| Some(Area::index(column, row))),
    }
}

/// A list of points and rectangles, such as `[aa][cc:de]`.
fn points(property: &Property, size: usize) -> Result<Area, Fault> {
    let mut points = Area::NONE;
    for value in property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty())
    {
        let (one, other) = value.split_once(':').unwrap_or((value, value));
        points |=
            Rectangle::between(place(one, property, size)?, place(other, property, size)?).points();
    }
    Ok(points)
}

/// SGF counts rows from the top.
fn place(text: &str, property: &Property, size: usize) -> Result<(usize, usize), Fault> {
    let line = |letter: u8| usize::from(letter.wrapping_sub(b'a'));
    match *text.as_bytes() {
        [x, y] if line(x) < size && line(y) < size => Ok((line(x), size - 1 - line(y))),
        _ => Err(Fault::new(
            property.at,
            format!(
                "{} has {text:.20?}, which is no point of a {size}x{size} board",
                property.name
            ),
        )),
    }
}
