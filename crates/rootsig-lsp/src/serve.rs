//! The loop that feeds a server its messages, and runs its background jobs.

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::server::Server;
use crate::transport::{self, Received};
use crate::workspace::Done;

/// How long after a change jobs wait, since the next keystroke would waste them.
const DEBOUNCE: Duration = Duration::from_millis(150);

/// The messages that are read ahead.
const BACKLOG: usize = 64;

enum Event {
    Input(io::Result<Option<Received>>),
    Done(Done),
}

/// Serves one editor until it says `exit` or closes the input. Files other than the one being
/// edited are checked on another thread.
///
/// It fails only if the streams do, or if `exit` comes without `shutdown`. A bad message, or a
/// panic over one, is answered with an error. The input is read on a thread too, which is left
/// waiting if the input stays open after `exit`.
pub fn serve(mut input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let (sender, events) = mpsc::sync_channel(BACKLOG);
    let reader = sender.clone();
    thread::Builder::new().spawn(move || {
        loop {
            let read = transport::read(&mut input);
            let is_last = !matches!(read, Ok(Some(_)));
            if reader.send(Event::Input(read)).is_err() || is_last {
                return;
            }
        }
    })?;

    let mut server = Server::default();
    let mut last_change = Instant::now();
    loop {
        let debounce = if server.is_awaited() { Duration::ZERO } else { DEBOUNCE };
        let wait = server.has_jobs().then(|| debounce.saturating_sub(last_change.elapsed()));
        let event = match wait {
            Some(Duration::ZERO) => {
                let (job, sender) = (server.begin_job(), sender.clone());
                thread::Builder::new().spawn(move || _ = sender.send(Event::Done(job.run())))?;
                continue;
            }
            Some(wait) => events.recv_timeout(wait).ok(),
            None => events.recv().ok(),
        };
        match event {
            Some(Event::Input(read)) => {
                let Some(message) = read? else { return Ok(()) };
                if matches!(message, Ok(lsp_server::Message::Notification(_))) {
                    last_change = Instant::now();
                }
                if server.take(message, &mut output)?.is_break() {
                    return Ok(());
                }
            }
            Some(Event::Done(done)) => server.finish_job(done, &mut output)?,
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use lsp_server::{ErrorCode, Message, Request};
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_loop_outlives_a_panic() {
        let mut input = Vec::new();
        for (id, method) in (1..).zip(["initialize", "panic", "shutdown"]) {
            let request = Request::new(id.into(), method.to_owned(), json!({}));
            Message::from(request).write(&mut input).unwrap();
        }
        let mut output = Vec::new();
        serve(io::Cursor::new(input), &mut output).unwrap();
        let mut output = &output[..];
        let codes: Vec<Value> = std::iter::from_fn(|| Message::read(&mut output).unwrap())
            .map(|answer| json!(answer)["error"]["code"].clone())
            .collect();
        assert_eq!(codes, [Value::Null, json!(ErrorCode::InternalError as i32), Value::Null]);
    }
}
