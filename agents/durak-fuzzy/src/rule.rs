//! One rule, and its text: `if hand is good and stock is bad or medium then good`.

use arena_sdk::Result;
use arena_sdk::anyhow::{Context, bail, ensure};

use crate::scale::Term;

/// One of the three things that a table's rules speak of.
#[derive(Debug, PartialEq)]
pub struct Input {
    pub name: &'static str,
    pub terms: &'static [&'static str],
}

/// The words of one table.
#[derive(Debug, PartialEq)]
pub struct Vocabulary {
    pub inputs: [Input; 3],
    pub conclusions: &'static [&'static str],
}

const fn cards(name: &'static str) -> Input {
    Input { name, terms: &Term::NAMES }
}

const STOCK: Input = Input { name: "stock", terms: &["bad", "medium", "good", "ending"] };
const SITUATION: [Input; 3] = [cards("hand"), STOCK, cards("opponent")];

/// Concludes what kind of card to play.
pub const PLAY: Vocabulary = Vocabulary { inputs: SITUATION, conclusions: &Term::NAMES };
/// Concludes the dearest kind of card to part with.
pub const LIMIT: Vocabulary =
    Vocabulary { inputs: SITUATION, conclusions: &["none", "bad", "medium", "good"] };
/// Compares the hand after taking with the hand after defending and drawing.
pub const TAKE: Vocabulary = Vocabulary {
    inputs: [cards("taken"), cards("defended"), STOCK],
    conclusions: &["defend", "take"],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    /// For each input, a bit for each term that the rule allows. 0 if it doesn't mention the input.
    conditions: [u8; 3],
    pub conclusion: usize,
}

impl Rule {
    pub fn covers(&self, terms: [usize; 3]) -> bool {
        self.conditions.iter().zip(terms).all(|(&bits, term)| bits == 0 || bits >> term & 1 == 1)
    }

    pub fn parse(text: &str, words: &Vocabulary) -> Result<Rule> {
        let text = text.to_lowercase();
        let (premise, conclusion) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["otherwise", conclusion] => (Vec::new(), conclusion),
            ["if", ref premise @ .., "then", conclusion] if !premise.is_empty() => {
                (premise.to_vec(), conclusion)
            }
            _ => {
                bail!("write `if INPUT is TERM and ... then CONCLUSION` or `otherwise CONCLUSION`")
            }
        };
        let mut conditions = [0; 3];
        for clause in premise.split(|&word| word == "and").filter(|_| !premise.is_empty()) {
            let (input, terms) = parse_clause(clause, words)?;
            let name = words.inputs[input].name;
            ensure!(conditions[input] == 0, "`{name}` comes twice: join its terms with `or`");
            conditions[input] = terms;
        }
        Ok(Rule { conditions, conclusion: find(conclusion, words.conclusions, "conclusion")? })
    }

    pub fn text(&self, words: &Vocabulary) -> String {
        let mentioned = words.inputs.iter().zip(self.conditions).filter(|&(_, bits)| bits != 0);
        let clauses = mentioned.map(|(input, bits)| {
            let terms = input.terms.iter().enumerate().filter(|(term, _)| bits >> term & 1 == 1);
            let terms: Vec<&str> = terms.map(|(_, &name)| name).collect();
            format!("{} is {}", input.name, terms.join(" or "))
        });
        let conclusion = words.conclusions[self.conclusion];
        match clauses.collect::<Vec<_>>().join(" and ").as_str() {
            "" => format!("otherwise {conclusion}"),
            premise => format!("if {premise} then {conclusion}"),
        }
    }
}

/// Reads `stock is bad or medium` as the input's place and its terms' bits.
fn parse_clause(clause: &[&str], words: &Vocabulary) -> Result<(usize, u8)> {
    let malformed = || format!("write `INPUT is TERM or TERM`, not {:?}", clause.join(" "));
    let [name, "is", terms @ ..] = clause else { bail!(malformed()) };
    let input = find(name, &words.inputs.each_ref().map(|input| input.name), "input")?;
    let mut bits = 0;
    for choice in terms.split(|&word| word == "or") {
        let [term] = choice else { bail!(malformed()) };
        bits |= 1 << find(term, words.inputs[input].terms, "term")?;
    }
    Ok((input, bits))
}

fn find(word: &str, known: &[&str], kind: &str) -> Result<usize> {
    let place = known.iter().position(|&name| name == word);
    place.with_context(|| format!("unknown {kind} {word:?}: use one of {}", known.join(", ")))
}
