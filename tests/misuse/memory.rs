//! The memory that a caller lends to one call, fenced so that a stray write shows.

const FENCE: usize = 64;
const BLANK: u8 = 0xa5;

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Input,
    /// Written only if the call works.
    Output,
    /// A count or an error, which a refused call may write too.
    Report,
}

struct Block {
    /// Words, for their alignment.
    words: Vec<u64>,
    before: Vec<u64>,
    size: usize,
    usage: Use,
}

#[derive(Default)]
pub struct Memory(Vec<Block>);

impl Memory {
    /// `size` bytes that begin with `items`.
    pub fn lend<T>(&mut self, items: &[T], size: usize, usage: Use) -> *mut u8 {
        let mut words = vec![u64::from_ne_bytes([BLANK; 8]); (size + 2 * FENCE).div_ceil(8)];
        let start = unsafe { words.as_mut_ptr().cast::<u8>().add(FENCE) };
        unsafe { start.copy_from(items.as_ptr().cast(), size.min(size_of_val(items))) };
        self.0.push(Block {
            before: words.clone(),
            words,
            size,
            usage,
        });
        start
    }

    pub fn check(&self, worked: bool) {
        for block in &self.0 {
            let [now, before] = [&block.words, &block.before]
                .map(|words| Vec::from_iter(words.iter().flat_map(|word| word.to_ne_bytes())));
            let may_write = block.usage == Use::Report || block.usage == Use::Output && worked;
            let end = FENCE + if may_write { block.size } else { 0 };
            assert!(
                now[..FENCE] == before[..FENCE] && now[end..] == before[end..],
                "it wrote where it should not"
            );
        }
    }
}
