//! Divides a bake into slices.
//!
//! The steps of a bake are `async` functions, which lets the compiler keep their place between two
//! slices. They wait for nothing but a [`Pace`], to which they report their *effort*. A unit of
//! effort is about a nanosecond's work on a desktop CPU. It is counted, never timed, and no result
//! depends on where the slices end.

use std::future::poll_fn;
use std::ops::Range;
use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::task::{Context, Poll, Waker};

use crate::base::rows::Rows;

/// The most effort that a loop spends between two chances to pause.
const STRETCH: usize = 50_000;

/// Up to this many items are sorted or selected from without a pause.
const SHORT_LIST: usize = 4096;

/// The fields are atomic only so that a bake can move between threads. One thread uses them at a
/// time.
#[derive(Default)]
pub(crate) struct Pace {
    spent: AtomicU64,
    allowed: AtomicU64,
    /// The bits of the share of the nodes whose sight is known.
    surveyed: AtomicU32,
}

/// Runs steps of a bake to their end.
pub(crate) fn at_once<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    let pace = Pace::default();
    match pace.run(u64::MAX, pin!(work(&pace))) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("work pauses only when it has spent what it is allowed"),
    }
}

impl Pace {
    /// Runs `work`, which reports to this pace, until it ends or has spent `effort`.
    pub fn run<F: Future + ?Sized>(
        &self,
        effort: u64,
        work: std::pin::Pin<&mut F>,
    ) -> Poll<F::Output> {
        (self.allowed).store(self.spent().saturating_add(effort), Relaxed);
        work.poll(&mut Context::from_waker(Waker::noop()))
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn surveyed(&self) -> f32 {
        f32::from_bits(self.surveyed.load(Relaxed))
    }

    pub fn set_surveyed(&self, share: f32) {
        self.surveyed.store(share.to_bits(), Relaxed);
    }

    /// Counts work that has been done, and pauses if the slice is over.
    #[inline]
    pub fn spend(&self, effort: usize) -> impl Future<Output = ()> {
        self.spent.store(self.spent() + effort as u64, Relaxed);
        poll_fn(|_| self.go_on())
    }

    #[inline]
    fn go_on(&self) -> Poll<()> {
        match self.spent() < self.allowed.load(Relaxed) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    }

    /// Hands `work` the indices that are `left`, a stretch at a time, until the slice is over. This is
    /// neither generic nor `async`, so that the bake's many loops share one copy of the code that pauses.
    #[inline(never)]
    fn resume(
        &self,
        left: &mut Range<usize>,
        effort: usize,
        work: &mut dyn FnMut(Range<usize>),
    ) -> Poll<()> {
        let stride = STRETCH.div_ceil(effort);
        while left.start == 0 || self.go_on().is_ready() {
            let stretch = left.start..left.end.min(left.start + stride);
            if stretch.is_empty() {
                return Poll::Ready(());
            }
            left.start = stretch.end;
            work(stretch.clone());
            (self.spent).store(self.spent() + (stretch.len() * effort) as u64, Relaxed);
        }
        Poll::Pending
    }

    /// Calls `work` with each index below `count`, at a cost of `effort` each.
    pub fn each(
        &self,
        count: usize,
        effort: usize,
        mut work: impl FnMut(usize),
    ) -> impl Future<Output = ()> {
        let mut left = 0..count;
        poll_fn(move |_| {
            self.resume(&mut left, effort, &mut |stretch| {
                stretch.for_each(&mut work)
            })
        })
    }

    /// [`Self::each`], keeping the results.
    pub fn map<T>(
        &self,
        count: usize,
        effort: usize,
        mut work: impl FnMut(usize) -> T,
    ) -> impl Future<Output = Vec<T>> {
        let (mut left, mut results) = (0..count, Vec::with_capacity(count));
        poll_fn(move |_| {
            let mut keep = |stretch: Range<usize>| results.extend(stretch.map(&mut work));
            (self.resume(&mut left, effort, &mut keep)).map(|()| std::mem::take(&mut results))
        })
    }

    /// Drops a long list, whose memory the system takes time to reclaim.
    pub async fn free<T>(&self, mut items: Vec<T>) {
        let bytes = items.len() * size_of::<T>();
        if std::mem::needs_drop::<T>() {
            self.each(items.len(), 30, |_| drop(items.pop())).await;
        }
        self.spend(bytes / 8).await;
        drop(items);
        self.spend(bytes / 8).await;
    }

    /// Sorts the `(row, item)` pairs that `pair` gives for each index below `count` into rows,
    /// keeping their order within each. All callers with one type of item share one copy of this.
    pub async fn group<T: Copy>(
        &self,
        row_count: usize,
        count: usize,
        pair: &(dyn Fn(usize) -> (u32, T) + Sync),
    ) -> Rows<T> {
        // A row's count is kept two places on. So `starts[row + 1]` becomes the place for the row's
        // next item, and ends as the start of the next row.
        let mut starts = self.map(row_count + 2, 4, |_| 0_u32).await;
        let count_one = |index| {
            let (row, item) = pair(index);
            starts[row as usize + 2] += 1;
            item
        };
        let mut items = self.map(count, 15, count_one).await;
        self.each(row_count, 3, |row| starts[row + 2] += starts[row + 1])
            .await;
        self.each(count, 12, |index| {
            let (row, item) = pair(index);
            items[starts[row as usize + 1] as usize] = item;
            starts[row as usize + 1] += 1;
        })
        .await;
        starts.pop();
        Rows::from_parts(starts, items).expect("every item is in a row")
    }

    /// Moves the `rank` least of `items` to the front, by Hoare's selection (1961). No two items
    /// may be equal.
    pub async fn select<T: Copy, Key: Ord>(
        &self,
        mut items: &mut [T],
        mut rank: usize,
        key: impl Fn(&T) -> Key,
    ) {
        let mut random = fastrand::Rng::with_seed(0);
        while items.len() > SHORT_LIST {
            let pivot = key(&items[random.u32(..items.len() as u32) as usize]);
            let mut lesser = 0;
            self.each(items.len(), 5, |index| {
                let is_less = key(&items[index]) < pivot;
                items.swap(lesser, index);
                lesser += usize::from(is_less);
            })
            .await;
            (items, rank) = match rank.checked_sub(lesser) {
                Some(rank) => (&mut items[lesser..], rank),
                None => (&mut items[..lesser], rank),
            };
        }
        items.select_nth_unstable_by_key(rank, key);
        self.spend(12 * items.len()).await;
    }

    /// Sorts keys that all differ.
    pub async fn sort(&self, keys: &mut [u128]) {
        let mut parts = vec![keys];
        while let Some(part) = parts.pop() {
            if part.len() <= SHORT_LIST {
                part.sort_unstable();
                self.spend(40 * part.len()).await;
            } else {
                let middle = part.len() / 2;
                self.select(part, middle, |&key| key).await;
                parts.extend(<[_; 2]>::from(part.split_at_mut(middle)));
            }
        }
    }
}
