//! Reads framed messages. lsp-server's own reader ends at a bad header, and allocates whatever
//! length it is told; this one carries on to the next message.

use std::io::{self, BufRead, Read};

use lsp_server::Message;
use rootsig::limits::MAX_FILE_BYTES;

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_BYTES: u64 = 4096;
/// Room for the largest file, with JSON's escapes.
const MAX_MESSAGE_BYTES: u64 = 4 * MAX_FILE_BYTES as u64;

/// The next message or what is wrong with it; `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, String>>> {
    let mut length: Option<u64> = None;
    let length = loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // The rest of a message whose length was wrong may come before the header, on its line.
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (line.rsplit_once(LENGTH_HEADER), length) {
            (Some((_, value)), _) => length = value.trim().parse().ok(),
            (None, Some(length)) if line.trim().is_empty() => break length,
            _ => {}
        }
    };
    if length > MAX_MESSAGE_BYTES {
        return Ok(Some(Err(format!(
            "the message passes the limit of {} MiB",
            MAX_MESSAGE_BYTES >> 20
        ))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(
        serde_json::from_slice(&body)
            .map_err(|error| format!("the message is not JSON-RPC: {error}")),
    ))
}
