/// Which agents a chain of arrows leads to from each agent, as rows of bits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach(Vec<Vec<u64>>);

impl Reach {
    pub fn new(agents: usize, arrows: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut rows = vec![vec![0_u64; agents.div_ceil(64)]; agents];
        for (from, to) in (0..agents).map(|agent| (agent, agent)).chain(arrows) {
            rows[from][to / 64] |= 1 << (to % 64);
        }
        for via in 0..agents {
            let onward = rows[via].clone();
            for row in rows.iter_mut().filter(|row| has(row, via)) {
                row.iter_mut().zip(&onward).for_each(|(bits, further)| *bits |= further);
            }
        }
        Self(rows)
    }

    pub fn leads(&self, from: usize, to: usize) -> bool {
        has(&self.0[from], to)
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

fn has(row: &[u64], agent: usize) -> bool {
    row[agent / 64] >> (agent % 64) & 1 == 1
}
