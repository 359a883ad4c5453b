//! The occluders, arranged for casting many lines of sight.
//!
//! Most walls and floors are pairs of triangles that make a parallelogram. Such a pair is one
//! *panel*, and any other triangle is a panel by itself, which halves the work indoors.

use glam::Vec3;

use super::shadows::Leaf;
use super::tree::{self, Bounds, Tree};
use super::triangle::EDGE;
use super::triangles::Triangles;
use crate::base::lanes::LANES;
use crate::base::pace::Pace;

#[derive(Clone, Copy)]
struct Panel {
    corner: Vec3,
    sides: [Vec3; 2],
    is_triangle: bool,
}

impl Panel {
    fn new([a, b, c]: [Vec3; 3], is_triangle: bool) -> Self {
        let (corner, sides) = (a, [b - a, c - a]);
        Self {
            corner,
            sides,
            is_triangle,
        }
    }

    /// The parallelogram that two triangles make, if they do.
    fn of_pair(first: [Vec3; 3], second: [Vec3; 3]) -> Option<Self> {
        let own = first.iter().position(|corner| !second.contains(corner))?;
        let corners = [0, 1, 2].map(|turn| first[(own + turn) % 3]);
        let panel = Self::new(corners, false);
        let [left, right] = panel.sides;
        let slack = 0.5 * EDGE * left.length().min(right.length());
        let is_opposite = |&corner: &Vec3| (corner - corners[1]).distance(right) < slack;
        (corners[1..].iter().all(|it| second.contains(it)) && second.iter().any(is_opposite))
            .then_some(panel)
    }

    fn bounds(&self) -> Bounds {
        let [left, right] = self.sides;
        let far = if self.is_triangle { left } else { left + right };
        let low = left.min(right).min(far).min(Vec3::ZERO);
        let high = left.max(right).max(far).max(Vec3::ZERO);
        (self.corner + low, self.corner + high)
    }
}

/// Makes panels of `triangles`, adds them to `leaves`, and returns their tree.
pub(super) async fn arrange(pace: &Pace, triangles: &Triangles, leaves: &mut Vec<Leaf>) -> Tree {
    let mut panels: Vec<Panel> = Vec::with_capacity(triangles.len());
    // The two halves of a parallelogram are nearly always neighbours in the list.
    let mut unpaired = None;
    pace.each(triangles.len(), 50, |index| {
        let corners = triangles.get(index).corners;
        match unpaired
            .take()
            .and_then(|last| Panel::of_pair(last, corners))
        {
            Some(pair) => *panels.last_mut().expect("the first half is listed") = pair,
            None => {
                panels.push(Panel::new(corners, true));
                unpaired = Some(corners);
            }
        }
    })
    .await;
    let order = tree::arrange(pace, panels.len(), |index| panels[index].bounds()).await;
    pace.each(order.len().div_ceil(LANES), 400, |index| {
        let leaf = leaves.push_mut(Leaf::default());
        for (lane, &panel) in order[LANES * index..].iter().take(LANES).enumerate() {
            let Panel {
                corner,
                sides,
                is_triangle,
            } = panels[panel as usize];
            for (lanes, vector) in leaf.vectors.iter_mut().zip([corner, sides[0], sides[1]]) {
                (0..3).for_each(|axis| lanes[axis][lane] = vector[axis]);
            }
            leaf.triangles[lane] = f32::from(is_triangle);
        }
    })
    .await;
    let tree = Tree::new(pace, (order.len(), LANES), |place| {
        panels[order[place] as usize].bounds()
    })
    .await;
    pace.free(panels).await;
    tree
}
