//! Sorting for code that builds things. Each call of the standard sorts adds its own 10 KB to the
//! library, where all calls of this share one.

/// A stable sort by up to four numbers, the first of which counts most. It allocates.
pub(crate) fn sort_by<T, const N: usize>(items: &mut [T], key: impl Fn(&T) -> [u32; N]) {
    const { assert!(N <= 4) };
    let pack = |parts: [u32; N]| {
        parts
            .into_iter()
            .fold(0, |whole, part| whole << 32 | u128::from(part))
    };
    items.sort_by_cached_key(|item| pack(key(item)));
}

/// Keeps the order of numbers that may be negative.
pub(crate) fn signed(number: i32) -> u32 {
    number.abs_diff(i32::MIN)
}
