//! A move's reasoning in words: the choice, the memberships and the rules that fired.

use arena_sdk::games::durak::{Cards, DurakView};

use crate::decide::{Judged, Step, decide_aloud};
use crate::membership::Degrees;
use crate::model::{Model, Question};
use crate::scale::Term;

pub fn explain(model: &Model, view: &DurakView, playable: Cards) -> String {
    let mut lines = Vec::new();
    let choice = decide_aloud(model, view, playable, |step| {
        match step {
        Step::Forced => lines.push("No card can be played".to_owned()),
        Step::Consulted { question, inputs, support } => {
            lines.extend(consultation(model, question, inputs, support));
        }
        Step::Picked { card, value } => lines.push(format!(
            "  {card} ({}, {value:.2}) is the cheapest card of the best supported term that it can play",
            Term::of(value).name()
        )),
        Step::Limited { limit, card, value } => lines.push(format!(
            "  It adds cards worth under {limit:.2}. The cheapest is {card}, at {value:.2}"
        )),
    }
    });
    // A list of moves shows only the first line.
    lines.insert(0, format!("Choice: {choice}"));
    lines.join("\n")
}

fn consultation(
    model: &Model,
    question: Question,
    inputs: &[Judged; 3],
    support: Degrees,
) -> Vec<String> {
    let table = &model[question];
    let mut lines = vec![format!("Table `{}`", question.name()), "  Memberships:".to_owned()];
    for (input, judged) in table.words.inputs.iter().zip(inputs) {
        let mean =
            judged.cards.quality().map_or("no cards".into(), |mean| format!("mean {mean:5.2}"));
        lines.push(format!(
            "    {:<8}  {mean:<10}  {}",
            input.name,
            list(input.terms, judged.degrees)
        ));
    }
    lines.push("  Rules fired:".to_owned());
    let strengths = table.strengths(&inputs.map(|input| input.degrees));
    let fired = strengths.into_iter().zip(table.texts()).filter(|(strength, _)| *strength > 0.0);
    lines.extend(fired.map(|(strength, rule)| format!("    {strength:.2}  {rule}")));
    lines.push(format!("  Support: {}", list(table.words.conclusions, support)));
    lines
}

fn list(words: &[&str], degrees: Degrees) -> String {
    let items = words.iter().zip(degrees).map(|(word, truth)| format!("{word} {truth:.2}"));
    items.collect::<Vec<_>>().join(", ")
}
