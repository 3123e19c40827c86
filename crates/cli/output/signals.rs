//! Holds back Ctrl-C while there are temporary files, or a file is half written.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Flags {
    /// Whether a signal ends the process at once, as it would with no handler.
    is_fatal: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_fatal: Arc::default(), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Without a handler, the files are still written.
        _ = flag::register_conditional_default(signal, Arc::clone(&flags.is_fatal)).and_then(
            |_| flag::register_usize(signal, Arc::clone(&flags.pending), signal as usize),
        );
    }
    flags
});

/// A signal that comes while this lives ends the process when it is dropped.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        FLAGS.is_fatal.store(false, Ordering::SeqCst);
        Self(())
    }

    pub fn signal(&self) -> Option<i32> {
        Some(FLAGS.pending.load(Ordering::SeqCst) as i32).filter(|&it| it != 0)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        FLAGS.is_fatal.store(true, Ordering::SeqCst);
        if let Some(signal) = self.signal() {
            _ = low_level::emulate_default_handler(signal);
        }
    }
}
