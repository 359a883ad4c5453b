//! Bytes in blocks that are used again, so that a recording never copies or frees much at once.

const BLOCK_SIZE: usize = 1 << 15;

/// Empty blocks.
#[derive(Default)]
pub(super) struct Spares(Vec<Vec<u8>>);

#[derive(Default)]
pub(super) struct Tape(Vec<Vec<u8>>);

impl Spares {
    /// How many bytes they can hold.
    pub fn room(&self) -> usize {
        self.0.len() * BLOCK_SIZE
    }

    /// Adds room for `bytes`. The system maps a page when it is first written, which costs several
    /// times as much as filling it. So this writes each block now.
    pub fn grow(&mut self, bytes: usize) {
        for _ in 0..bytes.div_ceil(BLOCK_SIZE) {
            std::hint::black_box(self.0.push_mut(vec![u8::MAX; BLOCK_SIZE])).clear();
        }
    }

    pub fn reclaim(&mut self, mut tape: Tape) {
        tape.0.iter_mut().for_each(Vec::clear);
        self.0.append(&mut tape.0);
    }
}

impl Tape {
    pub fn len(&self) -> usize {
        let full = self.0.len().saturating_sub(1) * BLOCK_SIZE;
        full + self.0.last().map_or(0, Vec::len)
    }

    pub fn write(&mut self, spares: &mut Spares, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            match self.0.last_mut().filter(|block| block.len() < BLOCK_SIZE) {
                Some(block) => {
                    let (some, rest) = bytes.split_at(bytes.len().min(BLOCK_SIZE - block.len()));
                    block.extend_from_slice(some);
                    bytes = rest;
                }
                None => {
                    let new = || Vec::with_capacity(BLOCK_SIZE);
                    self.0.push(spares.0.pop().unwrap_or_else(new));
                }
            }
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.0.concat()
    }
}
