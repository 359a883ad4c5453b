//! A careless C program. Each method gives one argument, which is usually sensible.

use std::mem::MaybeUninit;
use std::ptr::null_mut;

use fastrand::Rng;
use hunch::internals::*;
use hunch::*;

use crate::memory::{Memory, Use};

const WILD: [f32; 14] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    -1.0,
    0.0,
    -0.0,
    1e-42,
    1e-22,
    1e-6,
    FOREVER,
    MAX_COORDINATE,
    -MAX_COORDINATE,
];

/// Takes what a call has given, once it has worked.
type Adoption = Box<dyn FnOnce(&mut Caller)>;

/// The handles of one kind that have yet to be destroyed.
pub type Handles<T> = fn(&mut Caller) -> &mut Vec<*mut T>;

pub struct Caller {
    pub random: Rng,
    /// The chance that an argument is wild.
    pub mischief: f32,
    /// The corner of every level.
    pub origin: Vec3,
    pub levels: Vec<*mut LevelHandle>,
    pub worlds: Vec<*mut WorldHandle>,
    pub builders: Vec<*mut BuilderHandle>,
    pub bakes: Vec<*mut BakeHandle>,
    /// Every id that any world has given, and every file, whatever has become of them.
    pub ids: Vec<u64>,
    pub files: Vec<Vec<u8>>,
    pub memory: Memory,
    pub adoptions: Vec<Adoption>,
    /// The length of the last array or buffer.
    length: u32,
}

impl Caller {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            mischief: 0.0,
            origin: Vec3::ZERO,
            levels: Vec::new(),
            worlds: Vec::new(),
            builders: Vec::new(),
            bakes: Vec::new(),
            ids: Vec::new(),
            files: Vec::new(),
            memory: Memory::default(),
            adoptions: Vec::new(),
            length: 0,
        }
    }

    pub fn is_wild(&mut self) -> bool {
        self.random.f32() < self.mischief
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn lend<T, U>(&mut self, items: &[T], size: usize, usage: Use) -> *mut U {
        let start = self.memory.lend(items, size, usage);
        match self.is_wild().then(|| self.random.bool()) {
            Some(true) => null_mut(),
            Some(false) if align_of::<U>() > 1 => start.wrapping_add(1).cast(),
            _ => start.cast(),
        }
    }

    pub fn one<T>(&mut self, item: T) -> *const T {
        self.lend(&[item], size_of::<T>(), Use::Input)
    }

    /// `U` differs from `T` where an enum has to be able to hold any number.
    pub fn array<T, U>(&mut self, items: &[T]) -> *const U {
        self.length = items.len() as u32;
        self.lend(items, size_of_val(items), Use::Input)
    }

    /// Too few, or more than any limit. Any other lie could not be caught.
    pub fn length(&mut self) -> u32 {
        match self.is_wild() {
            true => self.pick(&[0, self.length / 2, 1 << 31, u32::MAX]),
            false => self.length,
        }
    }

    pub fn out<T>(&mut self) -> *mut T {
        self.lend::<T, T>(&[], size_of::<T>(), Use::Output)
    }

    pub fn count(&mut self) -> *mut u32 {
        self.lend::<u32, u32>(&[], 4, Use::Report)
    }

    pub fn error(&mut self) -> *mut ErrorReport {
        let start = (self.memory).lend::<u8>(&[], size_of::<ErrorReport>(), Use::Report);
        self.pick(&[start.cast(), start.cast(), null_mut()])
    }

    pub fn buffer<T>(&mut self) -> *mut T {
        self.length = self.pick(&[0, 1, 7, 400, (1 << 16) / size_of::<T>() as u32]);
        self.lend::<T, T>(&[], self.length as usize * size_of::<T>(), Use::Output)
    }

    pub fn capacity(&self) -> u32 {
        self.length
    }

    /// The size of a struct in an older header or a newer one, or of none.
    fn any_size<T>(&mut self) -> u32 {
        let size = size_of::<T>() as u32;
        let older = 4 * self.random.u32(1..size / 4);
        match self.is_wild() {
            true => self.pick(&[0, 3, size - 1, 1 << 20, u32::MAX]),
            false => self.pick(&[size, size, size, older, size + 4, size + 64]),
        }
    }

    /// Its size is the `capacity`.
    pub fn sized<T>(&mut self) -> *mut T {
        self.length = self.any_size::<T>();
        self.lend::<T, T>(&[], self.length.min(1024) as usize, Use::Output)
    }

    /// The defaults, with a few fields changed and no regard for their types.
    pub fn def<T: Default>(&mut self) -> *const T {
        self.def_like(T::default())
    }

    pub fn def_like<T>(&mut self, def: T) -> *const T {
        let count = size_of::<T>() / 4;
        let start = std::ptr::from_ref(&def).cast::<u32>();
        let mut words = unsafe { std::slice::from_raw_parts(start, count) }.to_vec();
        for _ in 0..self.random.u32(..4) {
            let index = self.random.usize(..count);
            let scaled = f32::from_bits(words[index]) * self.pick(&[0.0, 0.5, 2.0, 10.0, 25.0]);
            words[index] = match words[index] {
                0..=64 if !self.is_wild() => self.random.u32(..3),
                _ => self.or_wild(scaled).to_bits(),
            };
        }
        words[0] = self.any_size::<T>();
        self.lend(&words, words[0].clamp(4, 1024) as usize, Use::Input)
    }

    fn or_wild(&mut self, number: f32) -> f32 {
        if self.is_wild() {
            self.pick(&WILD)
        } else {
            number
        }
    }

    /// From 0 to `most`, and often one of the two.
    pub fn number(&mut self, most: f32) -> f32 {
        let number = most * (1.4 * self.random.f32() - 0.2).clamp(0.0, 1.0);
        self.or_wild(number)
    }

    pub fn below(&mut self, end: u32) -> u32 {
        match self.is_wild() {
            true => self.pick(&[end, 1000, 1 << 31, u32::MAX]),
            false => self.random.u32(..end.max(1)),
        }
    }

    /// A value of an enum that has `count` of them.
    pub fn choice<T>(&mut self, count: u32) -> MaybeUninit<T> {
        unsafe { std::mem::transmute_copy(&self.below(count)) }
    }

    pub fn vector(&mut self, mut vector: Vec3) -> Vec3 {
        let axis = self.random.usize(..3);
        vector[axis] = self.or_wild(vector[axis]);
        vector
    }

    pub fn somewhere(&mut self) -> Vec3 {
        let [x, z] = [(); 2].map(|()| 16.0 * self.random.f32() - 1.0);
        let place = self.origin + Vec3::new(x, self.pick(&[0.0, 0.0, 0.0, 0.4, 3.0]), z);
        self.vector(place)
    }

    pub fn place(&mut self) -> *const Vec3 {
        let place = self.somewhere();
        self.one(place)
    }

    pub fn some_way(&mut self) -> Vec3 {
        let way = Vec3::from([(); 3].map(|()| self.pick(&[0.0, 0.0, 1.0, -1.0, 0.3, -4.0])));
        self.vector(way)
    }

    pub fn way(&mut self) -> *const Vec3 {
        let way = self.some_way();
        self.one(way)
    }

    /// Mostly a recent one of the right kind, from whichever world.
    pub fn id<I: From<u64>>(&mut self, kind: u64) -> I {
        let right = self.ids.iter().rev().filter(|&&id| id >> 60 == kind);
        let mut ids: Vec<u64> = right.take(6).copied().chain([0]).collect();
        if self.is_wild() {
            ids = [&self.ids[..], &[1, u64::MAX, self.random.u64(..)]].concat();
        }
        self.pick(&ids).into()
    }

    pub fn any_id(&mut self) -> u64 {
        let kind = self.random.u64(1..=4);
        self.id(kind)
    }

    pub fn new_id<I: Into<u64> + 'static>(&mut self) -> *mut I {
        self.adopt(|caller, id: I| caller.ids.push(id.into()))
    }

    fn adopt<T: 'static>(&mut self, take: impl FnOnce(&mut Self, T) + 'static) -> *mut T {
        let out = self.out::<T>();
        (self.adoptions).push(Box::new(move |caller| take(caller, unsafe { out.read() })));
        out
    }

    /// Mostly the oldest, so that it gets a history.
    pub fn handle<T>(&mut self, kind: Handles<T>) -> *mut T {
        let handles = kind(self).clone();
        match self.random.u32(..10) {
            _ if handles.is_empty() || self.is_wild() => null_mut(),
            0 => self.pick(&handles),
            _ => handles[0],
        }
    }

    pub fn new_handle<T: 'static>(&mut self, kind: Handles<T>) -> *mut *mut T {
        self.adopt(move |caller, handle| kind(caller).push(handle))
    }

    /// Mostly the newest, which it then forgets.
    pub fn old_handle<T>(&mut self, kind: Handles<T>) -> *mut T {
        let count = kind(self).len();
        match self.random.u32(..8) {
            0 if count > 1 => kind(self).remove(0),
            _ if count > 1 => kind(self).remove(count - 1),
            _ => null_mut(),
        }
    }
}
