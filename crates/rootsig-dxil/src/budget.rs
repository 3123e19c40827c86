//! Bounds what a reader builds. Names, types and lists can be shared in a container, so that a
//! small one could otherwise stand for a huge model.

use rootsig::container::Container;
use rootsig::limits::{MAX_REFLECTION_BYTES, MAX_REFLECTION_GROWTH};

/// What an item counts for, beside its name.
const ITEM_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    left: usize,
}

/// The budget is spent. It prints as the end of an error's message.
pub(crate) struct Overspent;

impl Budget {
    pub fn of(container: &Container) -> Self {
        let size: usize = container.parts.iter().map(|part| part.data.len()).sum();
        Self { left: size.saturating_mul(MAX_REFLECTION_GROWTH).min(MAX_REFLECTION_BYTES) }
    }

    /// Pays for a resource, a member or any other item of this name.
    pub fn pay_for(&mut self, name: &str) -> Result<(), Overspent> {
        self.pay(ITEM_BYTES + name.len())
    }

    pub fn pay(&mut self, bytes: usize) -> Result<(), Overspent> {
        self.left = self.left.checked_sub(bytes).ok_or(Overspent)?;
        Ok(())
    }

    pub fn spent_since(self, earlier: Self) -> usize {
        earlier.left - self.left
    }
}

impl std::fmt::Display for Overspent {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "names and members exceed the limit of {} MiB, or of {MAX_REFLECTION_GROWTH} times the \
             container's size",
            MAX_REFLECTION_BYTES >> 20
        )
    }
}
