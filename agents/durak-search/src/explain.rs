//! A thought in words.

use arena_sdk::games::MoveCode;
use arena_sdk::games::durak::{Cards, Move};

use crate::cards::each;
use crate::search::{Candidate, Thought};

const MOVES_SHOWN: usize = 8;
const CARDS_SHOWN: usize = 6;

pub fn explain(thought: &Thought) -> String {
    let [best, others @ ..] = &thought.candidates[..] else { return String::new() };
    if others.is_empty() {
        return "The only legal move.".to_owned();
    }
    let reason = match best.proof {
        Some(1) => "it wins by force",
        Some(0) => "it draws by force, and no win was found",
        Some(_) => "every move loses to perfect play",
        None if !best.scores.is_empty() => "it did best in the play-outs",
        None if others.iter().all(|one| one.proof == Some(-1)) => "every other move loses by force",
        None => "the policy rates it highest",
    };
    let mut lines = vec![format!("Chose {}: {reason}.", name(best.mv))];
    lines.extend(thought.candidates.iter().take(MOVES_SHOWN).map(|one| row(one, best)));
    lines.extend(opponent(thought));
    lines.join("\n")
}

fn row(one: &Candidate, best: &Candidate) -> String {
    let mut text = format!("{:>6}  policy {:+5.1}", name(one.mv), 100.0 * one.rating);
    let count = one.scores.len();
    if count > 0 {
        // A move that was dropped early met fewer deals, so it is compared on those.
        let mean = |scores: &[f32]| 100.0 * scores.iter().sum::<f32>() / scores.len() as f32;
        let score = mean(&best.scores) + mean(&one.scores) - mean(&best.scores[..count]);
        let (score, plural) = (score.clamp(0.0, 100.0), if count == 1 { "" } else { "s" });
        text += &format!("  score {score:5.1}% in {count} play-out{plural}");
    }
    if let Some(reward) = one.proof {
        text += ["  proven loss", "  proven draw", "  proven win"][(reward + 1) as usize];
    }
    text
}

fn opponent(Thought { public, held, .. }: &Thought) -> Vec<String> {
    let (seat, mut lines) = (1 - public.mover(), Vec::new());
    if public.shown[seat] != 0 && !public.is_open() {
        lines.push(format!("The opponent holds {}.", Cards::from_bits(public.shown[seat])));
    }
    let total: u32 = held.iter().sum();
    if total > 0 {
        let deals = f64::from(total) / f64::from(public.hidden(seat));
        let times = |card: u8| held[usize::from(card)];
        let mut cards: Vec<u8> = each(public.unseen(0)).filter(|&card| times(card) > 0).collect();
        cards.sort_by_key(|&card| std::cmp::Reverse(times(card)));
        let share =
            |&card| format!("{} {:.0}%", name(card), 100.0 * f64::from(times(card)) / deals);
        let likeliest: Vec<String> = cards.iter().take(CARDS_SHOWN).map(share).collect();
        lines.push(format!("Its likeliest hidden cards: {}.", likeliest.join(", ")));
    }
    lines
}

fn name(mv: u8) -> String {
    Move::from_code(mv.into()).map(|mv| mv.to_string()).unwrap_or_default()
}
