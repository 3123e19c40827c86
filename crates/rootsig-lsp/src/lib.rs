//! The language server behind `rootsig lsp`. It speaks only of root signatures, so it can run
//! beside a general HLSL server.
//!
//! ```
//! let frame = |json: &str| format!("Content-Length: {}\r\n\r\n{json}", json.len());
//! let input = frame(r#"{"id": 1, "method": "initialize", "params": {}}"#)
//!     + &frame(r#"{"id": 2, "method": "shutdown"}"#)
//!     + &frame(r#"{"method": "exit"}"#);
//! let mut output = Vec::new();
//! rootsig_lsp::serve(std::io::Cursor::new(input), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains("completionProvider"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! An edit checks its buffer again from the start, reading its headers anew, and with it the few
//! includers that were touched last. All other checks are background jobs, which wait for a pause. A
//! [`DiagnosticStore`](rootsig_input::DiagnosticStore) puts the results together, file by file.

mod answer;
mod capabilities;
mod commands;
mod diagnostics;
mod editor;
mod features;
mod outbox;
mod params;
mod positions;
mod publisher;
mod serve;
mod server;
mod transport;
mod uri;
mod watching;
mod workspace;

pub use serve::serve;
