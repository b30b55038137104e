//! A seat that a person fills.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use anyhow::Result;

use super::console::{Answer, Break, Console};
use crate::play::Fault;
use crate::play::player::{End, Player, Reply, Start, Turn};
use crate::store::record::Ending;

/// Clones share one console, so several people can share one terminal.
#[derive(Clone)]
pub(super) struct Person {
    console: Rc<RefCell<Console>>,
    /// Set when the person breaks the game off, or the terminal fails.
    departure: Rc<RefCell<Option<Result<Break>>>>,
}

impl Person {
    pub(super) fn new(console: Console) -> Self {
        Self { console: Rc::new(RefCell::new(console)), departure: Rc::default() }
    }

    pub(super) fn boxed(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    pub(super) fn console(&self) -> RefMut<'_, Console> {
        self.console.borrow_mut()
    }

    pub(super) fn take_break(&self) -> Result<Option<Break>> {
        self.departure.take().transpose()
    }
}

impl Player for Person {
    fn start(&mut self, _: &Start) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        // At a table, the other people's seats are still asked.
        if self.departure.borrow().is_none() {
            let asked = self.console().ask(turn);
            self.departure.replace(Some(match asked {
                Ok(Answer::Reply(reply)) => return Ok(reply),
                Ok(Answer::Break(why)) => Ok(why),
                Err(error) => Err(error),
            }));
            self.console().call_off();
        }
        Err(Fault::new(Ending::Error, "left the game"))
    }

    fn needs_view(&self) -> bool {
        false
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }
}
