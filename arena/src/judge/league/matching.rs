//! Edmonds' blossom method, which gives everyone a partner if that can be done.

use std::collections::VecDeque;

/// Pairs those that lack a partner, by short chains of exchanges among near numbers. `None` if there
/// is no way to pair all.
pub(super) fn completed(
    mut partners: Vec<Option<usize>>,
    fits: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    while let Some(root) = partners.iter().rposition(Option::is_none) {
        let mut search = Search::new(&partners, root);
        let mut end = Some(search.free_end(&fits)?);
        let parents = search.parents;
        while let Some(at) = end {
            let parent = parents[at]?;
            end = partners[parent].replace(at);
            partners[at] = Some(parent);
        }
    }
    partners.into_iter().collect()
}

/// A tree of paths from `root` whose steps are in turn new pairs and existing ones.
struct Search<'a> {
    partners: &'a [Option<usize>],
    root: usize,
    parents: Vec<Option<usize>>,
    /// The stem of the odd cycle that each has been merged into, or itself.
    bases: Vec<usize>,
    /// Whether a path of even length leads to it, from which the search goes on.
    is_outer: Vec<bool>,
    queue: VecDeque<usize>,
}

impl<'a> Search<'a> {
    fn new(partners: &'a [Option<usize>], root: usize) -> Self {
        let all = 0..partners.len();
        Self {
            partners,
            root,
            parents: vec![None; partners.len()],
            bases: all.clone().collect(),
            is_outer: all.map(|at| at == root).collect(),
            queue: [root].into(),
        }
    }

    /// The end of a path that leads to another one without a partner.
    fn free_end(&mut self, fits: impl Fn(usize, usize) -> bool) -> Option<usize> {
        while let Some(from) = self.queue.pop_front() {
            let mut others: Vec<usize> =
                (0..self.bases.len()).filter(|&to| fits(from, to)).collect();
            others.sort_by_key(|to| to.abs_diff(from));
            for to in others {
                if self.bases[from] == self.bases[to] || self.partners[from] == Some(to) {
                    continue;
                }
                if self.is_outer[to] {
                    self.merge_cycle(from, to);
                } else if self.parents[to].is_none() {
                    self.parents[to] = Some(from);
                    let Some(partner) = self.partners[to] else { return Some(to) };
                    self.reach(partner);
                }
            }
        }
        None
    }

    fn reach(&mut self, outer: usize) {
        if !std::mem::replace(&mut self.is_outer[outer], true) {
            self.queue.push_back(outer);
        }
    }

    /// The next outer one towards the root.
    fn above(&self, outer: usize) -> Option<usize> {
        self.parents[self.partners[outer]?]
    }

    fn merge_cycle(&mut self, one: usize, other: usize) {
        let stems = |from: usize| -> Vec<usize> {
            let next = |&base: &usize| Some(self.bases[self.above(base)?]);
            std::iter::successors(Some(self.bases[from]), next).collect()
        };
        let of_one = stems(one);
        let stem = stems(other).into_iter().find(|it| of_one.contains(it)).unwrap_or(self.root);
        let mut is_merged = vec![false; self.bases.len()];
        for (mut at, mut child) in [(one, other), (other, one)] {
            while self.bases[at] != stem
                && let Some((partner, above)) = self.partners[at].zip(self.above(at))
            {
                (is_merged[self.bases[at]], is_merged[self.bases[partner]]) = (true, true);
                self.parents[at] = Some(child);
                (at, child) = (above, partner);
            }
        }
        for at in 0..self.bases.len() {
            if is_merged[self.bases[at]] {
                self.bases[at] = stem;
                self.reach(at);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use arena_games::Rng;

    fn can_pair(free: &[usize], fits: &impl Fn(usize, usize) -> bool) -> bool {
        let Some((&first, rest)) = free.split_first() else { return true };
        rest.iter().any(|&other| {
            let left: Vec<usize> = rest.iter().copied().filter(|&it| it != other).collect();
            fits(first, other) && can_pair(&left, fits)
        })
    }

    #[test]
    fn it_agrees_with_trying_every_way() {
        let (mut rng, all) = (Rng::new(1), Vec::from_iter(0..10));
        for _ in 0..2000 {
            let links: Vec<bool> = (0..100).map(|_| rng.chance(0.28)).collect();
            let fits = |a: usize, b: usize| a != b && links[10 * a.min(b) + a.max(b)];
            let found = super::completed(vec![None; 10], fits);
            assert_eq!(found.is_some(), can_pair(&all, &fits));
            assert!(found.is_none_or(|to| (0..10).all(|at| fits(at, to[at]) && to[to[at]] == at)));
        }
    }
}
