/// Which agents a chain of arrows leads to from each agent.
pub(super) struct Reach(Vec<Vec<bool>>);

impl Reach {
    pub fn new(agents: usize, arrows: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut leads: Vec<Vec<bool>> =
            (0..agents).map(|from| (0..agents).map(|to| from == to).collect()).collect();
        arrows.into_iter().for_each(|(from, to)| leads[from][to] = true);
        for via in 0..agents {
            let onward = leads[via].clone();
            for row in leads.iter_mut().filter(|row| row[via]) {
                row.iter_mut().zip(&onward).for_each(|(cell, further)| *cell |= further);
            }
        }
        Self(leads)
    }

    pub fn leads(&self, from: usize, to: usize) -> bool {
        self.0[from][to]
    }

    pub fn both_ways(&self, one: usize, other: usize) -> bool {
        self.leads(one, other) && self.leads(other, one)
    }

    /// The agents that lead to `agent` and back, itself included.
    pub fn group(&self, agent: usize) -> Vec<usize> {
        (0..self.0.len()).filter(|&other| self.both_ways(agent, other)).collect()
    }

    /// The first of the largest groups, unless every agent is alone.
    pub fn largest_group(&self) -> Option<Vec<usize>> {
        let groups = (0..self.0.len()).rev().map(|agent| self.group(agent));
        groups.max_by_key(Vec::len).filter(|group| group.len() > 1)
    }
}
