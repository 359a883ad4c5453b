//! Strongly connected components: the groups of nodes that can each be reached from all the others
//! (Gabow, "Path-based depth-first search for strong and biconnected components", 2000).

use super::NO_NODE;

/// Keeps its memory between calls, so that finding the components again does not allocate.
#[derive(Default)]
pub(crate) struct Components {
    /// For each node, the node that names its component.
    roots: Vec<u32>,
    /// For each node, its place in `open` when it was first visited.
    places: Vec<u32>,
    /// The visited nodes that have no component yet, and the places in that list at which a
    /// component may begin.
    open: Vec<u32>,
    boundaries: Vec<u32>,
    /// The search's current path, with the index of each node's next link.
    path: Vec<(u32, usize)>,
}

impl Components {
    /// The node that names the component of `node`.
    pub fn of(&self, node: u32) -> u32 {
        self.roots[node as usize]
    }

    /// `nodes` are all the nodes, which are numbered under `limit`. `links` gives a node's links, and `far_end` where one leads, or `None` if it is closed.
    pub fn find<'a, Link: 'a>(
        &mut self,
        (limit, nodes): (usize, impl Iterator<Item = u32> + Clone),
        links: impl Fn(u32) -> &'a [Link],
        far_end: impl Fn(&Link) -> Option<u32>,
    ) {
        for list in [&mut self.roots, &mut self.places] {
            list.resize(limit, NO_NODE);
            nodes.clone().for_each(|node| list[node as usize] = NO_NODE);
        }
        self.open.reserve(limit);
        self.boundaries.reserve(limit);
        self.path.reserve(limit);
        for start in nodes {
            self.visit(start);
            while let Some((node, next)) = self.path.last_mut() {
                let (node, link) = (*node, links(*node).get(*next));
                *next += 1;
                match link.map(&far_end) {
                    Some(Some(to)) => self.visit(to),
                    Some(None) => {}
                    None => self.leave(node),
                }
            }
        }
    }

    fn visit(&mut self, node: u32) {
        let place = self.places[node as usize];
        if place == NO_NODE {
            self.places[node as usize] = self.open.len() as u32;
            self.boundaries.push(self.open.len() as u32);
            self.open.push(node);
            self.path.push((node, 0));
        } else if self.of(node) == NO_NODE {
            // A link back to an open node closes a cycle, which joins all the nodes since that one.
            while self.boundaries.pop_if(|last| *last > place).is_some() {}
        }
    }

    fn leave(&mut self, node: u32) {
        self.path.pop();
        let place = self.places[node as usize];
        if self.boundaries.pop_if(|last| *last == place).is_some() {
            for member in self.open.drain(place as usize..) {
                self.roots[member as usize] = node;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_nodes_share_a_component_exactly_when_each_reaches_the_other() {
        const NODES: usize = 12;
        let (mut random, mut components) = (fastrand::Rng::with_seed(1), Components::default());
        for _ in 0..200 {
            let mut row =
                || Vec::from_iter((0..random.u32(..3)).map(|_| random.u32(..NODES as u32)));
            let links: [Vec<u32>; NODES] = std::array::from_fn(|_| row());
            components.find(
                (NODES, 0..NODES as u32),
                |node| &links[node as usize],
                |&to| Some(to),
            );
            let mut reached: [u32; NODES] = std::array::from_fn(|node| 1 << node);
            for node in (0..NODES).cycle().take(NODES * NODES) {
                for &to in &links[node] {
                    reached[node] |= reached[to as usize];
                }
            }
            for (a, b) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
                let is_shared = components.of(a as u32) == components.of(b as u32);
                assert_eq!(is_shared, reached[a] == reached[b]);
            }
        }
    }
}
