//! Names as numbers that are the same in every file and on every thread.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A name's 64-bit FNV-1a hash, which stands for it. Among 100,000 names, the chance that two
/// share one is under one in a billion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u64);

impl Symbol {
    pub const MAIN: Self = Self::of("main");

    pub const fn of(name: &str) -> Self {
        Self(0xCBF2_9CE4_8422_2325).then(name)
    }

    /// Its place among so many buckets, which is a power of two.
    pub const fn bucket(self, buckets: usize) -> usize {
        (self.0 ^ self.0 >> 32) as usize & (buckets - 1)
    }

    /// The symbol of `self::inner`.
    pub const fn join(self, inner: Self) -> Self {
        Self((self.0.rotate_left(23) ^ inner.0).wrapping_mul(0x100_0000_01B3))
    }

    /// The symbol of this name with more text after it.
    pub const fn then(mut self, text: &str) -> Self {
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            self.0 = (self.0 ^ *byte as u64).wrapping_mul(0x100_0000_01B3);
            rest = after;
        }
        self
    }
}

/// A hash that is mixed well enough for a sum of several to stand for all of them.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
