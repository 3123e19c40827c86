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

/// A message, or what is wrong with it.
pub(crate) type Received = Result<Message, Refusal>;

/// `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Received>> {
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
        let problem = format!("the message exceeds the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
        return Ok(Some(Err(Refusal::new(ErrorCode::InvalidRequest, problem))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let message = serde_json::from_slice(&body).or_else(|_| {
        let body = without_lone_surrogates(&as_unicode(&body));
        serde_json::from_str(&body).map_err(|_| Refusal::of(body.as_bytes()))
    });
    Ok(Some(message))
}

/// Text with marks for what is not UTF-8. Each is as many columns wide as what it stands for, so
/// that later edits still land where the editor means them to.
fn as_unicode(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    while let Some(chunk) = bytes.utf8_chunks().next() {
        text += chunk.valid();
        let (mark, rest) = match &bytes[chunk.valid().len()..] {
            [0xED, 0xA0..=0xBF, 0x80..=0xBF, rest @ ..] => (char::REPLACEMENT_CHARACTER, rest),
            [_, rest @ ..] => ('?', rest),
            [] => break,
        };
        text.push(mark);
        bytes = rest;
    }
    text
}

/// JSON with U+FFFD for each escaped surrogate that lacks its other half, which is as wide.
fn without_lone_surrogates(mut json: &str) -> String {
    const ESCAPE: usize = r"\u0000".len();
    let unit = |text: &str| u16::from_str_radix(text.get(..ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let mut fixed = String::with_capacity(json.len());
    while let Some(start) = json.find('\\') {
        let (before, escaped) = json.split_at(start);
        let (stand_in, length) = match (unit(escaped), escaped.get(ESCAPE..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (None, 2 * ESCAPE),
            (Some(0xD800..=0xDFFF), _) => (Some(r"\uFFFD"), ESCAPE),
            _ => (None, if escaped.starts_with(r"\\") { 2 } else { 1 }),
        };
        fixed.extend([before, stand_in.unwrap_or(&escaped[..length])]);
        json = &escaped[length..];
    }
    fixed + json
}
