//! Sorting by packed keys. A standard sort adds up to 10 KB to the library for each type and closure
//! that it is used with, whereas all sorts of these keys share one copy.

/// A stable sort by a key of up to four numbers, the most significant first. It allocates.
pub(crate) fn sort_by<T, const N: usize>(items: &mut [T], key: impl Fn(&T) -> [u32; N]) {
    items.sort_by_cached_key(|item| pack(key(item)));
}

/// Up to four numbers as one sort key, the most significant first.
pub(crate) fn pack<const N: usize>(parts: [u32; N]) -> u128 {
    const { assert!(N <= 4) };
    parts
        .into_iter()
        .fold(0, |whole, part| whole << 32 | u128::from(part))
}

/// Converts a signed number to a sort key with the same order.
pub(crate) fn signed(number: i32) -> u32 {
    number.abs_diff(i32::MIN)
}

/// Converts a float to a sort key with the same order.
#[inline]
pub(crate) fn ordered(number: f32) -> u32 {
    let bits = number.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}
