//! Reads patterns, and refuses those that could never fit a board.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, bail};
use arena_games::go::{MAX_SIZE, Move};
use clap::ValueEnum;
use foldhash::fast::FixedState;

use super::element::{self, Element};
use super::{Document, FORMAT, SIDE_NAMES, VIEW_ELEMENTS};
use crate::patterns::{Cell, Fact, Growth, Id, Offset, Pattern, Shape, Source};

type View = HashMap<Offset, Cell, FixedState>;

const PARTS: [&str; 10] =
    ["wall", "face", "anchor", "origin", "key", "bstone", "wstone", "space", "parent", "children"];
/// Leaves room for ids to be given out after it.
const LARGEST_ID: Id = 1_000_000_000;

/// Reads `<patterns>`, or `<pt>` elements on their own. An error starts with its line and column.
pub fn read(text: &str) -> Result<Document> {
    element::parse(text, document)
}

fn document(top: Element) -> Result<Document> {
    let root = match top.children().take(2).collect::<Vec<_>>()[..] {
        [] => bail!("1:1: there is no <patterns> and no <pt>"),
        [root] if root.name() != "pt" => root,
        _ => top,
    };
    if let Some(format) =
        root.attribute("format").filter(|text| !text.parse().is_ok_and(|n: u32| n <= FORMAT))
    {
        return Err(root.fault(format!(
            "has format {format:.20?}, and this agent reads up to {FORMAT}: use a newer one"
        )));
    }
    let growth = root.attribute("growth").map(|name| Growth::from_str(name, true)).transpose();
    let growth = growth
        .map_err(|_| root.fault("has an unknown growth: write outer, square, diamond or rays"))?;
    let mut patterns = BTreeMap::new();
    for element in root.children() {
        let pattern = pattern(element)?;
        if let Some(twin) = patterns.insert(pattern.id, pattern) {
            return Err(
                element.fault(format!("repeats the id {}: give each pattern its own", twin.id))
            );
        }
    }
    Ok(Document { patterns: patterns.into_values().collect(), growth })
}

/// The elements of one `<pt>`, inside `<face>` or not.
struct Parts<'a>(Vec<Element<'a>>);

impl<'a> Parts<'a> {
    fn of(pt: Element<'a>) -> Result<Self> {
        let faces = pt.children().filter(|child| child.name() == "face");
        let parts: Vec<_> = pt.children().chain(faces.flat_map(Element::children)).collect();
        match parts.iter().find(|part| !PARTS.contains(&part.name())) {
            Some(unknown) => {
                Err(unknown.fault(format!("is unknown: a pattern has {}", PARTS.join(", "))))
            }
            None => Ok(Self(parts)),
        }
    }

    fn named(&self, name: &'a str) -> impl Iterator<Item = Element<'a>> {
        self.0.iter().copied().filter(move |part| part.name() == name)
    }

    fn points(&self, name: &'a str, origin: Offset) -> Result<Vec<Offset>> {
        let lists: Result<Vec<_>> = self.named(name).map(|part| points(part, origin)).collect();
        Ok(lists?.concat())
    }

    fn ids(&self, name: &'a str) -> Result<Vec<Id>> {
        let mut ids = Vec::new();
        for holder in self.named(name).flat_map(|part| part.children().chain([part])) {
            for text in holder.text().split_whitespace() {
                ids.push(id(holder, Some(text))?);
            }
        }
        Ok(ids)
    }

    /// Points that `<face>` lists are empty unless they have a stone. So is the origin, and the key.
    fn view(&self, pt: Element, origin: Offset, key: Option<Offset>) -> Result<View> {
        let listed = self.points("face", origin)?.into_iter().chain([Offset::ORIGIN]).chain(key);
        let mut view: View = listed.map(|offset| (offset, Cell::Empty)).collect();
        for (name, cell) in VIEW_ELEMENTS {
            for offset in self.points(name, origin)? {
                let known = view.entry(offset).or_insert(cell);
                match (*known, cell) {
                    (Cell::Own, Cell::Other) => {
                        return Err(pt.fault("has a point that is both black and white"));
                    }
                    (Cell::Empty, _) => *known = cell,
                    _ => {}
                }
            }
        }
        Ok(view)
    }
}

fn pattern(pt: Element) -> Result<Pattern> {
    if pt.name() != "pt" {
        return Err(pt.fault("is unknown: a pattern is a <pt>"));
    }
    let parts = Parts::of(pt)?;
    let &[origin] = parts.points("origin", Offset::ORIGIN)?.as_slice() else {
        return Err(pt.fault(r#"needs one origin, such as <origin pts="aa"/>"#));
    };
    let key = match parts.points("key", origin)?.as_slice() {
        [] | [Offset::ORIGIN] => None,
        &[key] => Some(key),
        _ => return Err(pt.fault("has more than one key: write a pattern for each")),
    };
    let mut view = parts.view(pt, origin, key)?;
    if key.is_some_and(|key| view[&key] != Cell::Empty) {
        return Err(pt.fault("has its key on a stone: the key is the move to play"));
    }
    give_mover_black(&mut view, key.is_some());
    for anchor in parts.named("anchor") {
        add_anchor(&mut view, anchor, origin)?;
    }
    Ok(Pattern {
        id: id(pt, pt.attribute("id"))?,
        tag: pt.attribute("tag").unwrap_or("good").to_owned(),
        shape: Shape::new(view.into_iter().map(|(offset, cell)| Fact { offset, cell })),
        key: key.unwrap_or(Offset::ORIGIN),
        wall: parts.points("wall", origin)?,
        parents: parts.ids("parent")?,
        children: parts.ids("children")?,
        source: source(pt)?,
    })
}

/// A stone at the origin is the last move. With a key, the other colour answers it. Without one, it
/// is itself the move that is judged, so the point was empty.
fn give_mover_black(view: &mut View, has_key: bool) {
    if view[&Offset::ORIGIN] == if has_key { Cell::Own } else { Cell::Other } {
        for cell in view.values_mut().filter(|cell| **cell != Cell::Empty) {
            *cell = if *cell == Cell::Own { Cell::Other } else { Cell::Own };
        }
    }
    if !has_key {
        view.insert(Offset::ORIGIN, Cell::Empty);
    }
}

/// With no `side`, an anchor in the origin's row or column is on an edge, and any other is a corner.
fn add_anchor(view: &mut View, anchor: Element, origin: Offset) -> Result<()> {
    let named = anchor.attribute("side").unwrap_or_default().split_whitespace().map(|name| {
        let side = SIDE_NAMES.iter().position(|&known| known == name).map(|at| Offset::SIDES[at]);
        side.ok_or_else(|| anchor.fault("has an unknown side: write west, east, south or north"))
    });
    let named: Vec<Offset> = named.collect::<Result<_>>()?;
    for point in points(anchor, origin)? {
        let mut sides = named.clone();
        if sides.is_empty() {
            sides.extend(
                Offset::SIDES.iter().filter(|&&side| point.along(side).direction() == side),
            );
        }
        if sides.is_empty() {
            return Err(anchor.fault(r#"is the origin, so it needs a side, such as side="south""#));
        }
        for side in sides {
            let edge = point.along(side) + side;
            let is_beyond = |offset: Offset| (offset.along(side) - edge + side).direction() == side;
            let clashes = |(&offset, &cell): (&Offset, &Cell)| match cell {
                Cell::Edge => offset.direction() == side && offset != edge,
                _ => is_beyond(offset),
            };
            if view.iter().any(clashes) {
                return Err(anchor.fault("puts the edge of the board inside the view"));
            }
            view.insert(edge, Cell::Edge);
        }
    }
    Ok(())
}

fn source(pt: Element) -> Result<Option<Source>> {
    let Some(problem) = pt.attribute("problem") else { return Ok(None) };
    let point = Move::parse(pt.attribute("move").unwrap_or_default(), MAX_SIZE);
    let point =
        point.map_err(|_| pt.fault(r#"names a problem, so it needs a move, such as move="b1""#))?;
    Ok(Some(Source { problem: id(pt, Some(problem))?, point }))
}

fn id(element: Element, text: Option<&str>) -> Result<Id> {
    let id = text.and_then(|text| text.parse().ok()).filter(|&id| id <= LARGEST_ID);
    id.ok_or_else(|| element.fault(format!("needs a whole number up to {LARGEST_ID} as an id")))
}

/// An element's `pts`, from the origin. Spaces and commas between them are optional.
fn points(element: Element, origin: Offset) -> Result<Vec<Offset>> {
    let letters = element.attribute("pts").unwrap_or_default().replace([' ', ','], "");
    let steps = |letter: u8| match letter {
        b'a'..=b's' => Some((letter - b'a') as i8),
        b'A'..=b'S' => Some(-((letter - b'A') as i8)),
        _ => None,
    };
    let point = |pair: &[u8]| {
        let offset = Offset::new(steps(pair[0])?, steps(*pair.get(1)?)?) - origin;
        (offset.x.abs().max(offset.y.abs()) < MAX_SIZE as i8).then_some(offset)
    };
    letters.as_bytes().chunks(2).map(point).collect::<Option<_>>().ok_or_else(|| {
        element.fault(
            "has a bad point: write two letters from a to s, at most 18 lines from the origin",
        )
    })
}
