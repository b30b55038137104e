//! Parents and children.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};

use super::{Id, Pattern};

/// Checks that each child is its parent with a wider view, and writes each link on both of its ends.
pub fn link_families(patterns: &mut [Pattern]) -> Result<()> {
    let mut links: BTreeSet<(Id, Id)> = BTreeSet::new();
    for pattern in patterns.iter_mut() {
        links.extend(pattern.parents.drain(..).map(|parent| (parent, pattern.id)));
        links.extend(pattern.children.drain(..).map(|child| (pattern.id, child)));
    }
    let places: HashMap<Id, usize> = patterns.iter().map(|pattern| pattern.id).zip(0..).collect();
    for (parent, child) in links {
        let (Some(&above), Some(&below)) = (places.get(&parent), places.get(&child)) else {
            bail!(
                "pattern {child} is said to be a child of {parent}, but one of the two is missing"
            );
        };
        let (narrow, wide) = (&patterns[above].shape, &patterns[below].shape);
        ensure!(
            narrow.facts().len() < wide.facts().len() && narrow.fits(wide).next().is_some(),
            "pattern {child} cannot be a child of {parent}: around the same origin, a child shows \
             all that its parent does, and more"
        );
        patterns[above].children.push(child);
        patterns[below].parents.push(parent);
    }
    Ok(())
}
