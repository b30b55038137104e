//! The students of an event, whether or not their agents play.

use std::collections::HashSet;

use crate::config::settings::HandIn;
use crate::store::manifest::EventPlan;

const COLOURS: &str = "Amber Azure Bronze Cedar Cobalt Copper Coral Crimson Golden Hazel Indigo Ivory \
    Jade Lilac Maple Misty Olive Pearl Ruby Russet Sable Saffron Scarlet Silver Slate Teal Umber Violet";
const ANIMALS: &str = "Badger Beaver Bison Crane Dolphin Falcon Ferret Finch Gecko Heron Ibis Kestrel \
    Koala Lemur Lynx Marten Moose Newt Orca Osprey Otter Panda Puffin Raven Seal Swift Tapir Wren";

pub struct Student<'a> {
    /// In the report. It is the pseudonym there if the class's page is being made.
    pub name: &'a str,
    pub hand_in: Option<&'a HandIn>,
    /// Its place among the event's agents, or why it was skipped.
    pub agent: Result<usize, &'a str>,
    /// Set if the class's page uses pseudonyms.
    pub pseudonym: Option<String>,
}

impl<'a> Student<'a> {
    /// In the file's order.
    pub fn all(event: &'a EventPlan) -> Vec<Self> {
        let settings = &event.settings;
        let mut students = match &settings.hand_ins[..] {
            [] => Self::everybody(event),
            hand_ins => hand_ins.iter().filter_map(|one| Self::of_hand_in(event, one)).collect(),
        };
        // Nobody marks the arena's own random play.
        let is_random = |one: &Self| one.agent.is_ok_and(|agent| event.agents[agent].is_random());
        students.retain(|one| {
            settings.is_student(one.name) && (one.hand_in.is_some() || !is_random(one))
        });
        let mut taken = HashSet::new();
        for student in students.iter_mut().filter(|_| settings.page.pseudonyms) {
            let mut pseudonyms = (0..).map(|attempt| student.pseudonym(event, attempt));
            student.pseudonym = pseudonyms.find(|pseudonym| taken.insert(pseudonym.clone()));
        }
        students
    }

    /// Every agent, for an event that has no class.
    pub fn everybody(event: &'a EventPlan) -> Vec<Self> {
        let playing = event.agents.iter().enumerate().map(|(index, one)| (&one.name, Ok(index)));
        let skipped = event.skipped.iter().map(|one| (&one.name, Err(&*one.reason)));
        let student =
            |(name, agent): (&'a String, _)| Self { name, hand_in: None, agent, pseudonym: None };
        playing.chain(skipped).map(student).collect()
    }

    fn of_hand_in(event: &'a EventPlan, hand_in: &'a HandIn) -> Option<Self> {
        let name = &*hand_in.name;
        // If two have one name, nobody must get the other's marks.
        let skipped =
            event.skipped.iter().find(|one| one.name == name).map(|one| Err(&*one.reason));
        let agent =
            skipped.or_else(|| event.agents.iter().position(|one| one.name == name).map(Ok))?;
        Some(Self { name, hand_in: Some(hand_in), agent, pseudonym: None })
    }

    pub fn id(&self) -> &'a str {
        self.hand_in.map_or(self.name, |hand_in| &hand_in.id)
    }

    /// The class knows the seed and the names, so it rests on what they lack: the hand-in itself.
    fn pseudonym(&self, event: &EventPlan, attempt: u64) -> String {
        let secret = self.agent.map_or_else(|reason| reason, |agent| &event.agents[agent].hash);
        let hash =
            blake3::hash(format!("{}\n{}\n{secret}\n{attempt}", self.name, self.id()).as_bytes());
        let [colour, animal, number, ..] = *hash.as_bytes();
        let pick =
            |words: &'static str, byte: u8| words.split(' ').cycle().nth(byte.into()).unwrap_or("");
        format!("{} {} {}", pick(COLOURS, colour), pick(ANIMALS, animal), 10 + number % 90)
    }
}
