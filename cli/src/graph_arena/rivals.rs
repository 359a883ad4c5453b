//! The planners that Hunch is measured against on graphs. Each plans afresh at every step.
//!
//! The enumeration is the finite-horizon planner with sequential allocation of Hollinger, Singh,
//! Djugash and Kehagias, "Efficient Multi-robot Search for a Moving Target", 2009.

use super::graph::Graph;

const DEPTH: usize = 3;
const DISCOUNT: f64 = 0.95;

/// A guard's node after each of the coming steps.
type Plan = [usize; DEPTH];

/// The first of the `nodes` with the most merit.
fn best(nodes: impl Iterator<Item = usize>, merit: impl Fn(usize) -> f64) -> Option<usize> {
    nodes.min_by(|&a, &b| merit(b).total_cmp(&merit(a)))
}

/// Every guard heads for the likeliest node.
pub fn highest_node(graph: &Graph, belief: &[f64], guards: &mut [usize]) {
    let goal = best(0..belief.len(), |node| belief[node]);
    for guard in guards {
        *guard = graph.step_towards(*guard, goal.unwrap_or(*guard));
    }
}

/// Each guard in turn heads for the unclaimed node with the highest p / (1 + distance).
pub fn claimed_goals(graph: &Graph, belief: &[f64], guards: &mut [usize]) {
    let mut claimed = Vec::new();
    for guard in guards {
        let free = (0..belief.len()).filter(|node| !claimed.contains(node));
        let merit = |node: usize| belief[node] / f64::from(1 + graph.distance(*guard, node));
        let goal = best(free, merit).unwrap_or(*guard);
        claimed.push(goal);
        *guard = graph.step_towards(*guard, goal);
    }
}

/// Each guard in turn tries every way of `DEPTH` steps, and takes the one that gives the squad the
/// highest discounted chance of a capture, given the plans made before its own. Mates who have yet
/// to plan are taken to stand still.
pub fn enumeration(graph: &Graph, belief: &[f64], guards: &mut [usize]) {
    let mut plans: Vec<Plan> = guards.iter().map(|&node| [node; DEPTH]).collect();
    for (index, guard) in guards.iter_mut().enumerate() {
        plans.remove(index);
        let (_, plan) = best_plan(graph, belief, &plans, *guard, 0);
        plans.insert(index, plan);
        *guard = plan[0];
    }
}

/// The best plan from `step` on for a guard at `node`, with the squad's reward for those steps.
fn best_plan(
    graph: &Graph,
    belief: &[f64],
    mates: &[Plan],
    node: usize,
    step: usize,
) -> (f64, Plan) {
    if step == DEPTH {
        return (0.0, [node; DEPTH]);
    }
    let mut belief = graph.spread(belief);
    let by_mates: f64 = (mates.iter())
        .map(|plan| std::mem::take(&mut belief[plan[step]]))
        .sum();
    let mut best = (f64::MIN, [node; DEPTH]);
    for next in graph.moves(node) {
        let caught = std::mem::take(&mut belief[next]);
        let (later, mut plan) = best_plan(graph, &belief, mates, next, step + 1);
        belief[next] = caught;
        plan[step] = next;
        let reward = by_mates + caught + DISCOUNT * later;
        if reward > best.0 {
            best = (reward, plan);
        }
    }
    best
}
