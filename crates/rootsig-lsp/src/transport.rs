//! Reads framed messages. lsp-server's own reader ends at a bad header, and allocates whatever
//! length it is told; this one carries on to the next message.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, ResponseError};
use rootsig::limits::MAX_FILE_BYTES;
use serde::Serialize;
use serde_json::Value;

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_BYTES: u64 = 4096;
/// Room for the largest file, with JSON's escapes.
const MAX_MESSAGE_BYTES: u64 = 4 * MAX_FILE_BYTES as u64;

/// The response to a message that cannot be read. lsp-server's cannot have a null `id`.
#[derive(Serialize)]
pub(crate) struct Refusal {
    jsonrpc: &'static str,
    id: Value,
    error: ResponseError,
}

impl Refusal {
    fn new(code: ErrorCode, message: String) -> Self {
        let error = ResponseError { code: code as i32, message, data: None };
        Self { jsonrpc: "2.0", id: Value::Null, error }
    }

    fn of(body: &[u8]) -> Self {
        let message = match serde_json::from_slice::<Value>(body) {
            Ok(message) => message,
            Err(error) => {
                let problem = format!("the message is not JSON: {error}");
                return Self::new(ErrorCode::ParseError, problem);
            }
        };
        let id = message.get("id").filter(|id| id.is_number() || id.is_string());
        let problem = "the message is not JSON-RPC; it needs a `method` that is a string";
        Self { id: id.cloned().into(), ..Self::new(ErrorCode::InvalidRequest, problem.to_owned()) }
    }

    pub fn write(self, output: &mut impl Write) -> io::Result<()> {
        let body = serde_json::to_string(&self)?;
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message or what is wrong with it; `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Refusal>>> {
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
        let problem = format!("the message passes the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
        return Ok(Some(Err(Refusal::new(ErrorCode::InvalidRequest, problem))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(serde_json::from_slice(&body).map_err(|_| Refusal::of(&body))))
}
