//! The caller's larger arguments: geometry, routes and files.

use hunch::internals::RawMesh;
use hunch::*;

use crate::caller::Caller;
use crate::common::Soup;

/// The most nodes of a graph, and the width of a grid.
pub const SIDE: u32 = 14;

impl Caller {
    pub fn some<T, U>(&mut self, most: u32, mut item: impl FnMut(&mut Self) -> T) -> *const U {
        // Or hardly any list would be free of faults.
        let (count, mischief) = (self.random.u32(..=most), self.mischief);
        self.mischief /= count.max(1) as f32;
        let items: Vec<T> = (0..count).map(|_| item(self)).collect();
        self.mischief = mischief;
        self.array(&items)
    }

    pub fn node(&mut self) -> Node {
        let most = self.pick(&[0.0, 9.0]);
        Node {
            position: self.somewhere(),
            area: self.number(most),
        }
    }

    pub fn nodes(&mut self) -> *const Node {
        let nodes = Vec::from_iter((0..SIDE).map(|_| self.node()));
        self.array(&nodes)
    }

    pub fn link(&mut self) -> [u32; 4] {
        let from = self.below(SIDE);
        let to = from.wrapping_add(1 + self.random.u32(..SIDE - 1)) % SIDE;
        [
            from,
            to,
            self.below(4) / 3,
            self.below(14).saturating_sub(8),
        ]
    }

    pub fn nav_link(&mut self) -> [u32; 8] {
        let [[x, y, z], [i, j, k]] =
            [(); 2].map(|()| self.somewhere().to_array().map(f32::to_bits));
        [x, y, z, i, j, k, self.below(2), self.below(6)]
    }

    pub fn wall(&mut self) -> Wall {
        Wall {
            from: self.somewhere(),
            to: self.somewhere(),
            height: 0.5 + self.number(3.0),
        }
    }

    pub fn stop(&mut self) -> Stop {
        Stop {
            position: self.somewhere(),
            facing: self.some_way(),
            wait: self.number(1.0),
        }
    }

    /// Civilians and keys are too rare among defs that are changed at random.
    pub fn guard_def(&mut self) -> *const GuardDef {
        let def = GuardDef {
            role: self.pick(&[Role::Guard, Role::Guard, Role::Guard, Role::Civilian]),
            keys: self.random.u32(..3),
            ..GuardDef::default()
        };
        self.def_like(def)
    }

    pub fn answer(&mut self) -> Answer {
        Answer {
            ticket: self.below(60),
            blocked: self.below(2),
        }
    }

    pub fn volume(&mut self) -> *const Volume {
        let volume = Volume {
            centre: self.somewhere(),
            size: Vec3::from([(); 3].map(|()| self.number(8.0))),
            yaw: self.number(7.0),
        };
        self.one(volume)
    }

    pub fn cells(&mut self) -> *const u8 {
        let cells = Vec::from_iter((0..SIDE * SIDE).map(|_| self.random.u8(..5)));
        self.array(&cells)
    }

    /// One side of those cells.
    pub fn side(&mut self) -> u32 {
        match self.is_wild() {
            true => self.pick(&[0, 1, 1 << 25, u32::MAX]),
            false => SIDE,
        }
    }

    pub fn mesh(&mut self) -> *const RawMesh {
        let mut soup = Soup::default();
        for _ in 0..self.random.u32(..6) {
            let [x, z] = [(); 2].map(|()| 3.0 * self.random.u32(..4) as f32);
            let from = self.origin + Vec3::new(x, self.pick(&[0.0, 0.0, 0.3, 3.0]), z);
            let to = from
                + Vec3::new(
                    3.0,
                    self.pick(&[0.0, 0.0, 3.0]),
                    self.pick(&[0.0, 3.0, 6.0]),
                );
            soup = soup.floor(from.into(), to.into());
        }
        if let Some(last) = soup.indices.len().checked_sub(1) {
            // A vertex that is far off but allowed makes a vast level, which is the fuzzer's job.
            let wild = self.vector(soup.vertices[last]);
            let is_vast = (30.0..3e6).contains(&wild.distance(soup.vertices[last]));
            soup.vertices[last] = if is_vast { soup.vertices[0] } else { wild };
            let (index, size) = (self.below(last as u32), self.below(6));
            if self.is_wild() {
                (soup.indices[0], soup.sizes[0]) = (index, self.pick(&[4, size]));
            }
        }
        let (vertices, vertex_count) = (self.array(&soup.vertices), self.length());
        let (indices, index_count) = (self.array(&soup.indices), self.length());
        let (polygon_sizes, polygon_count) = (self.array(&soup.sizes), self.length());
        self.one(RawMesh {
            vertices,
            indices,
            polygon_sizes,
            vertex_count,
            index_count,
            polygon_count,
        })
    }

    /// Mostly a file that begins so, and sometimes a damaged one.
    pub fn file(&mut self, start: &str) -> *const u8 {
        let start = if self.is_wild() { "" } else { start };
        let files = self.files.iter();
        let right = Vec::from_iter(files.filter(|file| file.starts_with(start.as_bytes())));
        let mut file = self.random.choice(right).cloned().unwrap_or_default();
        if self.is_wild() && !file.is_empty() {
            let index = self.random.usize(..file.len());
            file[index] = self.random.u8(..);
        }
        self.array(&file)
    }
}
