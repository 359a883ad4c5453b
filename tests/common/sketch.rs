//! Grids that are drawn as text.

use std::sync::Arc;

use hunch::*;

pub const MANOR: &str = include_str!("../../levels/manor.txt");

/// A grid of 1 m cells. `#`, `@` and `T` are wall, and anything else is floor that its character
/// marks.
pub struct Sketch {
    pub rows: Vec<Vec<u8>>,
    pub level: Arc<Level>,
}

impl Sketch {
    pub fn new(text: &str) -> Self {
        Self::scaled(text, 1.0, 1)
    }

    /// An empty room, `width` metres along X and `depth` along Z.
    pub fn hall(width: usize, depth: usize) -> Self {
        Self::new(&format!("{}\n", ".".repeat(width)).repeat(depth))
    }

    /// Each character is `metres` wide, and that is split into `cells` cells.
    pub fn scaled(text: &str, metres: f32, cells: usize) -> Self {
        let text = text
            .split_once("\nmap\n")
            .map_or(text, |(_header, rows)| rows);
        let rows: Vec<Vec<u8>> = text
            .split_whitespace()
            .map(|row| row.bytes().collect())
            .collect();
        let widen = |row: &Vec<u8>| {
            row.iter()
                .flat_map(|cell| vec![u8::from(!b"#@T".contains(cell)); cells])
                .collect::<Vec<_>>()
        };
        let grid: Vec<u8> = rows
            .iter()
            .flat_map(|row| widen(row).repeat(cells))
            .collect();
        let def = LevelDef {
            spacing: metres / cells as f32,
            ..LevelDef::default()
        };
        Self {
            level: Arc::new(Level::from_grid(&grid, rows[0].len() * cells, &def).unwrap()),
            rows,
        }
    }

    pub fn mark_at(&self, position: Vec3) -> char {
        char::from(self.rows[position.z as usize][position.x as usize])
    }

    pub fn nodes(&self, marks: &str) -> Vec<u32> {
        let marked =
            |&node: &u32| marks.contains(self.mark_at(self.level.positions()[node as usize]));
        (0..self.level.node_count() as u32).filter(marked).collect()
    }

    pub fn place(&self, mark: char) -> Vec3 {
        self.level.positions()[self.nodes(&mark.to_string())[0] as usize]
    }
}

/// A level with walls at random, `density` of its cells.
pub fn random_sketch(
    random: &mut fastrand::Rng,
    width: usize,
    height: usize,
    density: f32,
) -> Sketch {
    let mut cell = |index| {
        if index > 0 && random.f32() < density {
            '#'
        } else {
            '.'
        }
    };
    Sketch::new(
        &(0..height)
            .map(|y| {
                (0..width)
                    .map(|x| cell(x + y))
                    .chain(['\n'])
                    .collect::<String>()
            })
            .collect::<String>(),
    )
}

/// A level's nodes and links, from which to make a waypoint graph of the same shape.
pub fn waypoints_of(level: &Level) -> (Vec<Node>, Vec<Link>) {
    let nodes = Vec::from_iter(level.positions().iter().copied().map(Node::at));
    let links = (0..nodes.len() as u32).flat_map(|from| {
        let neighbours = level.neighbours(from).unwrap();
        neighbours.map(move |to| Link::two_way(from, to.0))
    });
    (nodes, links.collect())
}
