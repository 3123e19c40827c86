//! A progress bar. indicatif's would link the maths library, which slows the start of every run.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How long a run goes on before it shows its progress.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const WIDTH: usize = 30;

pub struct Progress {
    total: usize,
    /// `None` unless standard error is a terminal.
    state: Option<Mutex<State>>,
}

struct State {
    done: usize,
    next_draw: Instant,
    /// The characters that are on the screen.
    shown: usize,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let state = State { done: 0, next_draw: Instant::now() + PATIENCE, shown: 0 };
        Self { total, state: io::stderr().is_terminal().then(|| Mutex::new(state)) }
    }

    /// Counts one more file as done.
    pub fn advance(&self) {
        self.draw(|state| {
            state.done += 1;
            let now = Some(Instant::now()).filter(|&now| now >= state.next_draw)?;
            state.next_draw = now + REDRAW;
            let bar = format!(
                "[{:WIDTH$}] {}/{} files",
                "=".repeat(WIDTH * state.done / self.total),
                state.done,
                self.total
            );
            state.shown = bar.len();
            Some(bar)
        });
    }

    /// Takes the bar off the screen, so that something else can be printed.
    pub fn clear(&self) {
        self.draw(|state| (state.shown > 0).then(|| " ".repeat(std::mem::take(&mut state.shown))));
    }

    fn draw(&self, line: impl FnOnce(&mut State) -> Option<String>) {
        let Some(mut state) =
            self.state.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner))
        else {
            return;
        };
        if let Some(line) = line(&mut state) {
            let _ = io::stderr().write_all(format!("{line}\r").as_bytes());
        }
    }
}
