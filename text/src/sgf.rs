//! SGF's syntax, versions 1 to 4. Unlike `sgf-parse`, it says where a fault is, skips text between
//! game trees, goes on after a broken one and takes a root node with no `;`.

use std::ops::Range;

/// A fault, at a byte of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub at: usize,
    pub message: String,
}

impl Fault {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

#[derive(Debug)]
pub struct Property {
    pub name: String,
    pub values: Vec<String>,
    pub at: usize,
}

#[derive(Debug, Default)]
pub struct Node {
    pub properties: Vec<Property>,
    pub children: Vec<usize>,
}

impl Node {
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name).map(|property| property.values[0].trim())
    }
}

/// A game tree's nodes in the order of the text, so the root is first.
#[derive(Debug)]
pub struct Tree(pub Vec<Node>);

impl Tree {
    /// A node and all below it.
    pub fn subtree(&self, node: usize) -> Range<usize> {
        let last = std::iter::successors(Some(node), |&at| self.0[at].children.last().copied());
        node..last.last().unwrap_or(node) + 1
    }
}

/// Every game tree of a text.
pub fn parse(text: &str) -> Vec<Result<Tree, Fault>> {
    trees(text).collect()
}

/// As [`parse`], one tree at a time.
pub fn trees(text: &str) -> impl Iterator<Item = Result<Tree, Fault>> {
    let (mut scanner, mut after_fault) = (Scanner { text, at: 0 }, false);
    std::iter::from_fn(move || {
        scanner.at = scanner.next_tree(after_fault)?;
        let tree = scanner.tree();
        after_fault = tree.is_err();
        Some(tree)
    })
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    /// After a fault the text may be within a tree, so a variation does not count as a new one.
    fn next_tree(&self, after_fault: bool) -> Option<usize> {
        let opens_tree = |&start: &usize| {
            let rest = self.text[start + 1..].trim_start();
            let first = rest.strip_prefix(';').unwrap_or(rest).trim_start();
            let length = first.bytes().take_while(u8::is_ascii_alphabetic).count();
            let (name, tail) = first.split_at(length);
            let is_node = rest.starts_with(';') || (length > 0 && tail.starts_with('['));
            is_node && !(after_fault && matches!(name, "B" | "W"))
        };
        self.text[self.at..].match_indices('(').map(|(at, _)| self.at + at).find(opens_tree)
    }

    fn peek(&mut self) -> Option<char> {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        self.text[self.at..].chars().next()
    }

    fn tree(&mut self) -> Result<Tree, Fault> {
        let mut nodes: Vec<Node> = Vec::new();
        // For each open bracket: where it is, and the node that its variation follows.
        let mut open: Vec<(usize, Option<usize>)> = Vec::new();
        let (mut current, mut in_node) = (None, false);
        loop {
            let Some(next) = self.peek() else {
                let at = open.last().map_or(self.at, |&(at, _)| at);
                return Err(Fault::new(at, "this `(` is never closed: is the file cut short?"));
            };
            if next == ';' || (next.is_ascii_alphabetic() && !in_node) {
                let new = nodes.len();
                if let Some(parent) = current.replace(new) {
                    nodes[parent].children.push(new);
                }
                nodes.push(Node::default());
                in_node = true;
            }
            match (next, nodes.last_mut()) {
                (';', _) => {}
                ('(', _) => open.push((self.at, current)),
                (')', _) => current = open.pop().and_then(|(_, parent)| parent),
                ('a'..='z' | 'A'..='Z', Some(node)) => {
                    node.properties.push(self.property()?);
                    continue;
                }
                _ => return Err(Fault::new(self.at, format!("{next:?} cannot stand here"))),
            }
            in_node &= next == ';';
            self.at += 1;
            if open.is_empty() {
                return Ok(Tree(nodes));
            }
        }
    }

    fn property(&mut self) -> Result<Property, Fault> {
        let at = self.at;
        self.at += self.text[at..].bytes().take_while(u8::is_ascii_alphabetic).count();
        // Before version 4 names could be spelt out, as in `AddBlack`.
        let name = self.text[at..self.at].replace(|c: char| c.is_ascii_lowercase(), "");
        let mut values = Vec::new();
        while self.peek() == Some('[') {
            values.push(self.value()?);
        }
        if values.is_empty() {
            return Err(Fault::new(at, "a property needs a value in `[` and `]`"));
        }
        Ok(Property { name, values, at })
    }

    fn value(&mut self) -> Result<String, Fault> {
        let mut value = String::new();
        let mut characters = self.text[self.at..].char_indices().skip(1);
        while let Some((offset, character)) = characters.next() {
            match character {
                ']' => {
                    self.at += offset + 1;
                    return Ok(value);
                }
                '\\' => value.extend(characters.next().map(|(_, escaped)| escaped)),
                _ => value.push(character),
            }
        }
        Err(Fault::new(self.at, "this `[` is never closed: is the file cut short?"))
    }
}
