//! A stable sort that is compiled once. The standard one adds 7 KB to the program at every call.

use std::cmp::Ordering;

/// The stable sorts of a slice.
pub trait StableSort<T> {
    /// As `sort_by`.
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn stable_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As `sort`.
    fn stable_sort(&mut self)
    where
        T: Ord,
    {
        self.stable_sort_by(T::cmp);
    }
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
                self.swap(a, b);
            }
        }
    }
}

/// The swaps that sort so many items, given how two of them compare by their indices.
#[inline(never)]
#[expect(clippy::disallowed_methods, reason = "this is the one copy")]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..count).all(|index| compare(index - 1, index).is_le()) {
        return swaps;
    }
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    // Each cycle of the permutation is walked once, and leaves its items as their own sources.
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::StableSort;

    #[test]
    fn sorts_every_short_list_and_keeps_the_order_of_equal_keys() {
        for digits in 0..4_u32.pow(6) {
            let mut items: Vec<_> =
                (0..6).map(|index| (digits >> (2 * index) & 3, index)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            items.stable_sort_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
