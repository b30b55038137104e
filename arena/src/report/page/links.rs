//! The addresses within a page. `scripts/address.js` follows them.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::base::text::{name_parts, printable};

/// A shorter name needs no places to break at.
const LONG_NAME: usize = 16;

/// Those of one event, which has this number from 1.
#[derive(Clone, Copy)]
pub struct Links(pub usize);

/// An agent's name that leads to its view.
#[derive(Template)]
#[template(path = "name.html")]
pub struct Name {
    anchor: String,
    parts: Vec<String>,
    /// A `summary` may hold no link, so there a script takes the click.
    is_link: bool,
}

impl HtmlSafe for Name {}

impl Links {
    pub fn agent_anchor(self, agent: &str) -> String {
        format!("agent-{}-{}", self.0, encoded(agent))
    }

    pub fn agent(self, agent: &str) -> Name {
        let parts = if agent.len() > LONG_NAME { name_parts(agent) } else { vec![agent] };
        let parts = parts.into_iter().map(str::to_owned).collect();
        Name { anchor: self.agent_anchor(agent), parts, is_link: true }
    }

    pub fn in_summary(self, agent: &str) -> Name {
        Name { is_link: false, ..self.agent(agent) }
    }

    /// The list of `agent`'s games. An empty text leaves its filter open.
    pub fn games(self, agent: &str, against: &str, result: &str) -> String {
        let filters = [("agent", agent), ("against", against), ("result", result)];
        let given = filters.into_iter().filter(|(_, value)| !value.is_empty());
        let query: String =
            given.map(|(key, value)| format!("&{key}={}", encoded(value))).collect();
        format!("#games?event={}{query}", self.0)
    }
}

fn encoded(text: &str) -> String {
    let byte = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    printable(text).bytes().map(byte).collect()
}
