//! The protocol loop.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use rootsig::diagnostic::Source;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::diagnostics::Translator;
use crate::features::{Features, ROLES};
use crate::positions::{Encoding, Position, Positions, Range};
use crate::workspace::Workspace;
use crate::{transport, unfinished};

const LOG_ERROR: u8 = 1;
const SYNC_INCREMENTAL: u8 = 2;

/// What an editor asks for again only when its own buffer changes, unless it is told to.
const REFRESHABLE: [&str; 2] = ["inlayHint", "semanticTokens"];

/// Serves one editor until it says `exit` or closes the input.
///
/// It fails only if the streams do, or if `exit` comes without `shutdown`. A bad message, or a
/// panic over one, is answered with an error.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut server = Server::default();
    while let Some(message) = transport::read(&mut input)? {
        match message {
            Ok(Message::Notification(notification)) if notification.method == "exit" => {
                return if server.phase == Phase::ShutDown {
                    Ok(())
                } else {
                    Err(io::Error::other("`exit` came without `shutdown`"))
                };
            }
            Ok(Message::Notification(Notification { method, params })) => {
                if let Err((_, problem)) = guarded(|| server.notification(&method, &params)) {
                    server.log(format!("{method}: {problem}"));
                }
            }
            Ok(Message::Request(Request { id, method, params })) => {
                let response = match guarded(|| server.request(&method, &params)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, problem)) => Response::new_err(id, code as i32, problem),
                };
                server.outbox.push(response.into());
            }
            Ok(Message::Response(_)) => {}
            Err(refusal) => refusal.write(&mut output)?,
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut output))?;
    }
    Ok(())
}

type Answer<T> = Result<T, (ErrorCode, String)>;

fn guarded<T>(handle: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(handle)).unwrap_or_else(|_| {
        Err((ErrorCode::InternalError, "rootsig panicked; this is a bug".to_owned()))
    })
}

/// The parameter at a JSON pointer.
fn parameter<'a, T: Deserialize<'a>>(params: &'a Value, pointer: &str) -> Answer<T> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null))
        .map_err(|error| (ErrorCode::InvalidParams, format!("{pointer}: {error}")))
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Starting,
    Running,
    ShutDown,
}

#[derive(Default)]
struct Server {
    phase: Phase,
    encoding: Encoding,
    takes_snippets: bool,
    watches_files: bool,
    /// Those of [`REFRESHABLE`] that the editor can be told to.
    refreshable: Vec<&'static str>,
    requests_sent: i32,
    workspace: Workspace,
    /// The diagnostics that the editor is showing, by URI.
    published: BTreeMap<String, Vec<Value>>,
    outbox: Vec<Message>,
}

impl Server {
    fn request(&mut self, method: &str, params: &Value) -> Answer<Value> {
        let encoding = self.encoding;
        let feature: fn(&Features, &Value) -> Answer<Value> = match (self.phase, method) {
            (Phase::Starting, "initialize") => return Ok(self.initialize(&params["capabilities"])),
            (Phase::Starting, _) => {
                return Err((
                    ErrorCode::ServerNotInitialized,
                    "`initialize` comes first".to_owned(),
                ));
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                return Err((ErrorCode::InvalidRequest, format!("`{method}` is out of turn")));
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                return Ok(Value::Null);
            }
            #[cfg(test)]
            (_, "panic") => panic!("in a handler"),
            (_, "textDocument/completion") => return self.completion(params),
            (_, "textDocument/codeAction") => return self.quick_fixes(params),
            (_, "textDocument/hover") => {
                |features, params| Ok(features.hover(parameter(params, "/position")?).into())
            }
            (_, "textDocument/inlayHint") => {
                |features, params| Ok(features.inlay_hints(parameter(params, "/range")?))
            }
            (_, "textDocument/semanticTokens/full") => |features, _| Ok(features.semantic_tokens()),
            (_, "textDocument/documentSymbol") => |features, _| Ok(features.symbols()),
            (_, "textDocument/formatting") => |features, _| Ok(features.formatting()),
            _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        };
        let key = self.workspace.key_of(parameter(params, "/textDocument/uri")?);
        key.map_or(Ok(Value::Null), |key| {
            feature(&Features::new(&self.workspace, &key, encoding), params)
        })
    }

    fn initialize(&mut self, client: &Value) -> Value {
        let encodings: Vec<&str> =
            parameter(client, "/general/positionEncodings").unwrap_or_default();
        let is_utf8 =
            encodings.into_iter().find(|name| matches!(*name, "utf-8" | "utf-16")) == Some("utf-8");
        self.encoding = if is_utf8 { Encoding::Utf8 } else { Encoding::Utf16 };
        self.takes_snippets =
            parameter(client, "/textDocument/completion/completionItem/snippetSupport")
                .unwrap_or(false);
        self.watches_files =
            parameter(client, "/workspace/didChangeWatchedFiles/dynamicRegistration")
                .unwrap_or(false);
        let can_refresh = |what: &&str| client["workspace"][what]["refreshSupport"] == true;
        self.refreshable = REFRESHABLE.into_iter().filter(can_refresh).collect();
        self.phase = Phase::Running;
        let legend = json!({"tokenTypes": ROLES.map(|(_, name, _)| name), "tokenModifiers": []});
        json!({
            "serverInfo": {"name": "rootsig", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": if is_utf8 { "utf-8" } else { "utf-16" },
                "textDocumentSync": {"openClose": true, "change": SYNC_INCREMENTAL, "save": true},
                "completionProvider": {"triggerCharacters": ["(", ",", "=", "|", " ", "\""]},
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
                "hoverProvider": true,
                "inlayHintProvider": true,
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
                "semanticTokensProvider": {"legend": legend, "full": true},
            },
        })
    }

    fn quick_fixes(&self, params: &Value) -> Answer<Value> {
        let Some(key) = self.workspace.key_of(parameter(params, "/textDocument/uri")?) else {
            return Ok(Value::Null);
        };
        let (uri, reports) = (&self.workspace.buffers[&key].uri, self.workspace.reports());
        Ok(Translator::new(&self.workspace, self.encoding)
            .quick_fixes(&reports, uri, parameter(params, "/range")?)
            .into())
    }

    fn completion(&mut self, params: &Value) -> Answer<Value> {
        let position: Position = parameter(params, "/position")?;
        let Some(key) = self.workspace.key_of(parameter(params, "/textDocument/uri")?) else {
            return Ok(Value::Null);
        };
        let (encoding, takes_snippets) = (self.encoding, self.takes_snippets);
        let features = Features::new(&self.workspace, &key, encoding);
        if let Some(items) = features
            .completion(position, takes_snippets)
            .or_else(|| features.first_element(position, takes_snippets))
        {
            return Ok(items);
        }
        let text = self.workspace.buffers[&key].source.text().to_owned();
        let cursor = Positions::new(&text, encoding).offset(position);
        let Some(closed) = unfinished::with_closing_quote(&text, cursor) else {
            return Ok(Value::Null);
        };
        // Whatever happens, the buffer must end up as the editor has it.
        let items = guarded(|| {
            self.set_text(&key, closed);
            let features = Features::new(&self.workspace, &key, encoding);
            Ok(features.completion(position, takes_snippets).into())
        });
        self.set_text(&key, text);
        items
    }

    fn set_text(&mut self, key: &Path, text: String) {
        if let Some(buffer) = self.workspace.buffers.get_mut(key) {
            buffer.source = Source::new(buffer.source.path(), text);
            let changed = crate::workspace::identity(buffer.source.path());
            self.workspace.refresh(Some(key).filter(|&key| key == changed));
        }
    }

    fn notification(&mut self, method: &str, params: &Value) -> Answer<()> {
        let uri = || parameter::<&str>(params, "/textDocument/uri");
        let version = parameter(params, "/textDocument/version").ok();
        match method {
            _ if self.phase != Phase::Running => return Ok(()),
            "initialized" if self.watches_files => self.watch_files(),
            "textDocument/didOpen" => {
                let language = parameter(params, "/textDocument/languageId").unwrap_or_default();
                self.workspace.open(
                    uri()?.to_owned(),
                    language,
                    version,
                    self.encoding.blank_out_mark(parameter(params, "/textDocument/text")?),
                );
                self.workspace.refresh(None);
            }
            "textDocument/didChange" => {
                self.change(uri()?, version, parameter(params, "/contentChanges")?)
            }
            "textDocument/didClose" => {
                if let Some(key) = self.workspace.key_of(uri()?) {
                    self.workspace.buffers.remove(&key);
                }
                self.workspace.refresh(None);
            }
            "textDocument/didSave"
            | "workspace/didChangeWatchedFiles"
            | "workspace/didChangeConfiguration" => self.workspace.refresh(None),
            _ => return Ok(()),
        }
        self.publish(uri().ok());
        let key = uri().ok().and_then(|uri| self.workspace.key_of(uri));
        if method != "initialized" && key.is_none_or(|key| self.workspace.is_linked(&key)) {
            for what in self.refreshable.clone() {
                self.ask(format!("workspace/{what}/refresh"), Value::Null);
            }
        }
        Ok(())
    }

    fn change(&mut self, uri: &str, version: Option<i64>, changes: Vec<Change>) {
        let Some(key) = self.workspace.key_of(uri) else { return };
        let Some(buffer) = self.workspace.buffers.get_mut(&key) else { return };
        let mut text = buffer.source.text().to_owned();
        for change in changes {
            let replaced = change.range.map_or(0..text.len(), |range| {
                Positions::new(&text, self.encoding).span(range).range()
            });
            text.replace_range(replaced, &change.text);
        }
        buffer.version = version;
        self.set_text(&key, self.encoding.blank_out_mark(text));
    }

    /// Sends the diagnostics of the file that was `touched`, and of any whose own have changed.
    fn publish(&mut self, touched: Option<&str>) {
        let reports = self.workspace.reports();
        let current = Translator::new(&self.workspace, self.encoding).by_file(&reports);
        let mut uris: Vec<&str> =
            current.keys().chain(self.published.keys()).map(String::as_str).collect();
        uris.retain(|&uri| current.get(uri) != self.published.get(uri) && Some(uri) != touched);
        uris.sort_unstable();
        uris.dedup();
        for uri in uris.into_iter().chain(touched) {
            let mut params =
                json!({"uri": uri, "diagnostics": current.get(uri).map_or(&[][..], Vec::as_slice)});
            if let Some(version) = self
                .workspace
                .buffers
                .values()
                .find(|buffer| buffer.uri == uri)
                .and_then(|buffer| buffer.version)
            {
                params["version"] = version.into();
            }
            self.outbox.push(
                Notification::new("textDocument/publishDiagnostics".to_owned(), params).into(),
            );
        }
        self.published = current;
    }

    fn watch_files(&mut self) {
        let watchers = ["**/rootsig.toml", "**/*.{hlsl,hlsli,hlslh,fx,fxh,usf,ush,compute,h,inc}"]
            .map(|glob| json!({"globPattern": glob}));
        let registration = json!({
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": {"watchers": watchers},
        });
        self.ask("client/registerCapability".to_owned(), json!({"registrations": [registration]}));
    }

    /// Sends a request whose answer does not matter.
    fn ask(&mut self, method: String, params: Value) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.outbox.push(Request::new(self.requests_sent.into(), method, params).into());
    }

    fn log(&mut self, message: String) {
        self.outbox.push(
            Notification::new(
                "window/logMessage".to_owned(),
                json!({"type": LOG_ERROR, "message": message}),
            )
            .into(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loop_outlives_a_panic() {
        let mut input = Vec::new();
        for (id, method) in (1..).zip(["initialize", "panic", "shutdown"]) {
            let request = Request::new(id.into(), method.to_owned(), json!({}));
            Message::from(request).write(&mut input).unwrap();
        }
        let mut output = Vec::new();
        serve(&input[..], &mut output).unwrap();
        let mut output = &output[..];
        let codes: Vec<Value> = std::iter::from_fn(|| Message::read(&mut output).unwrap())
            .map(|answer| json!(answer)["error"]["code"].clone())
            .collect();
        assert_eq!(codes, [Value::Null, json!(ErrorCode::InternalError as i32), Value::Null]);
    }
}
