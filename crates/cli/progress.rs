//! A progress bar. indicatif's would link the maths library, which slows the start of every run.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How long a run goes on before it shows its progress.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const WIDTH: usize = 30;

/// Does `work`, which tells how many files are done and of how many, with a bar on a terminal.
pub fn shown<T>(work: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T) -> T {
    let bar = Mutex::new(Bar { next_draw: Instant::now() + PATIENCE, shown: 0 });
    let lock = || bar.lock().unwrap_or_else(PoisonError::into_inner);
    let result = work(&|done, total| lock().advance(done, total));
    lock().clear();
    result
}

struct Bar {
    next_draw: Instant,
    /// The characters that are on the screen.
    shown: usize,
}

impl Bar {
    fn advance(&mut self, done: usize, total: usize) {
        let now = Instant::now();
        if now >= self.next_draw && io::stderr().is_terminal() {
            self.next_draw = now + REDRAW;
            self.draw(&format!(
                "[{:WIDTH$}] {done}/{total} files",
                "=".repeat(WIDTH * done / total)
            ));
        }
    }

    fn clear(&mut self) {
        if self.shown > 0 {
            self.draw("");
        }
    }

    fn draw(&mut self, line: &str) {
        let _ = io::stderr().write_all(format!("{line:0$}\r", self.shown).as_bytes());
        self.shown = line.len();
    }
}
