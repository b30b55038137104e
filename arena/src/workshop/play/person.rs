//! A seat that a person fills.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use anyhow::Result;

use super::console::Console;
use crate::play::Fault;
use crate::play::player::{End, Player, Reply, Start, Turn};
use crate::store::record::Ending;

/// Clones share one console, so several people can share one terminal.
#[derive(Clone)]
pub(super) struct Person {
    console: Rc<RefCell<Console>>,
    /// Set when the person leaves, or the terminal fails.
    departure: Rc<RefCell<Option<Result<()>>>>,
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

    pub(super) fn has_left(&self) -> Result<bool> {
        Ok(self.departure.take().transpose()?.is_some())
    }
}

impl Player for Person {
    fn start(&mut self, _: &Start) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let asked = self.console().ask(turn);
        match asked {
            Ok(Some(reply)) => Ok(reply),
            left => {
                self.console().call_off();
                self.departure.replace(Some(left.map(drop)));
                Err(Fault::new(Ending::Error, "left the game"))
            }
        }
    }

    fn needs_view(&self) -> bool {
        false
    }

    fn end(&mut self, _: &End) -> Result<bool, Fault> {
        Ok(false)
    }
}
