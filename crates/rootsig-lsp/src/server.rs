//! What each message does.

use std::io::{self, Write};
use std::ops::ControlFlow;

use gen_lsp_types::{
    FileChangeType, InlayHintRefreshRequest, LspNotificationMethod as Event,
    LspRequestMethod as Method, RegistrationRequest, SemanticTokensRefreshRequest,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use rootsig_fs::FileId;
use rootsig_input::Settings;
use serde_json::Value;

use crate::answer::{Answer, fault, guarded, parse, reply};
use crate::editor::Editor;
use crate::outbox::Outbox;
use crate::params::{DidChange, DidOpen, FileEvents, InDocument};
use crate::publisher::{Publisher, When};
use crate::transport::Received;
use crate::watching::Watching;
use crate::workspace::{BackgroundJob, Buffer, Done, Workspace};
use crate::{capabilities, commands, features, uri};

/// A request that is answered once no job is left.
const IDLE: &str = "rootsig/idle";

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Starting,
    Running,
    ShutDown,
}

#[derive(Default)]
pub(crate) struct Server {
    phase: Phase,
    editor: Editor,
    workspace: Workspace,
    publisher: Publisher,
    /// `None` unless the editor watches files for the server.
    watching: Option<Watching>,
    outbox: Outbox,
    is_job_running: bool,
    /// The [`IDLE`] requests that have no answer yet.
    waiting: Vec<RequestId>,
}

impl Server {
    /// Breaks at `exit`.
    pub fn take(
        &mut self,
        message: Received,
        output: &mut impl Write,
    ) -> io::Result<ControlFlow<()>> {
        match message {
            Ok(Message::Notification(it)) if it.method == Event::Exit.as_str() => {
                return match self.phase {
                    Phase::ShutDown => Ok(ControlFlow::Break(())),
                    _ => Err(io::Error::other("`exit` came without `shutdown`")),
                };
            }
            Ok(Message::Notification(notification)) => self.take_notification(notification),
            Ok(Message::Request(request)) => self.take_request(request),
            Ok(Message::Response(_)) => {}
            Err(refusal) => refusal.write(output)?,
        }
        self.catch_up(output).map(ControlFlow::Continue)
    }

    /// Whether a job could begin now.
    pub fn has_jobs(&self) -> bool {
        self.phase == Phase::Running && !self.is_job_running && self.workspace.has_jobs()
    }

    /// Whether the editor is waiting for the jobs.
    pub fn is_awaited(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn begin_job(&mut self) -> BackgroundJob {
        self.is_job_running = true;
        self.workspace.next_job()
    }

    pub fn finish_job(&mut self, done: Done, output: &mut impl Write) -> io::Result<()> {
        self.is_job_running = false;
        if self.phase == Phase::Running {
            for file in &done.failures {
                let file = file.display();
                self.outbox.log_error(format!("rootsig panicked over `{file}`; this is a bug"));
            }
            if self.workspace.finish(done) {
                self.refresh();
            }
        }
        self.catch_up(output)
    }

    /// Sends what the editor is waiting for, and only then what has changed in other files.
    fn catch_up(&mut self, output: &mut impl Write) -> io::Result<()> {
        self.outbox.flush(output)?;
        for key in self.workspace.take_changed() {
            self.publish(&key, When::IfChanged);
        }
        let extensions = self.workspace.extensions();
        if let Some(more) = self.watching.as_mut().and_then(|it| it.widen(extensions)) {
            self.outbox.ask::<RegistrationRequest>(more);
        }
        if self.is_awaited() && !self.is_job_running && !self.has_jobs() {
            self.waiting.drain(..).for_each(|id| self.outbox.respond(Response::new_ok(id, ())));
        }
        self.outbox.flush(output)
    }

    fn take_request(&mut self, Request { id, method, params }: Request) {
        if method == IDLE {
            return self.waiting.push(id);
        }
        let response = match guarded(|| self.answer(method.as_str().into(), params)) {
            Ok(result) => Response::new_ok(id, result),
            Err(fault) => Response::new_err(id, fault.code as i32, fault.message),
        };
        self.outbox.respond(response);
    }

    fn take_notification(&mut self, Notification { method, params }: Notification) {
        if self.phase == Phase::Running
            && let Err(fault) = guarded(|| self.follow(method.as_str().into(), params))
        {
            self.outbox.log_error(format!("{method}: {}", fault.message));
        }
    }

    fn answer(&mut self, method: Method, params: Value) -> Answer<Value> {
        match (self.phase, &method) {
            (Phase::Starting, Method::Initialize) => {
                self.editor = Editor::new(&params);
                self.workspace = Workspace::new(uri::workspace_folders(&params));
                self.choose_variant(&params["initializationOptions"]["variant"]);
                self.phase = Phase::Running;
                reply(capabilities::of_server(&self.editor))
            }
            (Phase::Starting, _) => {
                fault(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Phase::ShutDown, _) | (Phase::Running, Method::Initialize) => {
                fault(ErrorCode::InvalidRequest, format!("`{method}` is out of turn"))
            }
            (Phase::Running, Method::Shutdown) => {
                self.phase = Phase::ShutDown;
                reply(())
            }
            #[cfg(test)]
            (Phase::Running, Method::Custom("panic")) => panic!("in a handler"),
            (Phase::Running, Method::WorkspaceExecuteCommand) => {
                self.workspace.show_variant(commands::variant_to_set(params)?);
                self.publish_open();
                self.refresh();
                reply(())
            }
            (Phase::Running, _) => {
                let document = params["textDocument"]["uri"].as_str();
                if let Some(key) = document.and_then(|uri| self.workspace.touch(&uri.into())) {
                    self.workspace.freshen(&key);
                }
                match commands::handler(method.as_str()) {
                    Some(handle) => handle(&self.workspace, &self.editor, params),
                    None => features::answer(&self.workspace, &self.editor, method, params),
                }
            }
        }
    }

    fn follow(&mut self, event: Event, params: Value) -> Answer<()> {
        match event {
            Event::Initialized
                if self.editor.has("/workspace/didChangeWatchedFiles/dynamicRegistration") =>
            {
                self.outbox
                    .ask::<RegistrationRequest>(self.watching.get_or_insert_default().begin());
            }
            Event::TextDocumentDidOpen => self.open(parse(params)?),
            Event::TextDocumentDidChange => self.change(parse(params)?),
            Event::TextDocumentDidClose => self.close(parse(params)?),
            Event::TextDocumentDidSave => self.save(parse(params)?),
            Event::WorkspaceDidChangeWatchedFiles => self.follow_files(parse(params)?),
            Event::WorkspaceDidChangeConfiguration => {
                self.configure(&params["settings"]["rootsig"])
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, DidOpen { text_document: mut document }: DidOpen) {
        document.text = self.editor.encoding.blank_out_mark(document.text);
        let buffer = Buffer::new(document);
        let key = buffer.key.clone();
        self.workspace.open(buffer);
        self.show_edit(&key);
    }

    fn change(&mut self, DidChange { text_document, content_changes }: DidChange) {
        let key = self.workspace.touch(&text_document.uri);
        let Some(buffer) = key.and_then(|key| self.workspace.buffer_with_key(&key)) else { return };
        let text = self.editor.encoding.apply(buffer.source.text(), content_changes);
        let key = buffer.key.clone();
        self.workspace.set_text(&key, text, text_document.version);
        self.show_edit(&key);
    }

    fn close(&mut self, InDocument { text_document }: InDocument) {
        let Some(key) = self.workspace.touch(&text_document.uri) else { return };
        let was_linked = self.workspace.is_linked(&key);
        self.workspace.close(&key);
        self.publish(&key, When::Always);
        if was_linked {
            self.refresh();
        }
    }

    fn save(&mut self, InDocument { text_document }: InDocument) {
        let Some(key) = self.workspace.touch(&text_document.uri) else {
            return self.workspace.follow_disk();
        };
        self.workspace.save(&key, self.watching.is_some());
        // If the file has turned out to have another key, the old one is cleared first.
        self.publish(&key, When::IfChanged);
    }

    fn follow_files(&mut self, FileEvents { changes }: FileEvents) {
        let mut is_layout_changed = false;
        for change in changes {
            let path = uri::to_path(change.uri.as_ref());
            // Folders can be watched only along with all else, such as what a build writes.
            let is_source = self.watching.as_ref().is_none_or(|it| it.has_extension_of(&path));
            if !(is_source || path.is_dir() || self.workspace.has_read_under(&path)) {
                continue;
            }
            self.workspace.follow_file(&path);
            is_layout_changed |=
                change.kind != FileChangeType::Changed || path.ends_with(Settings::FILE_NAME);
        }
        if is_layout_changed {
            self.workspace.follow_disk();
        }
    }

    fn configure(&mut self, options: &Value) {
        self.editor.configure(options);
        if let Some(variant) = options.get("variant") {
            self.choose_variant(variant);
            self.refresh();
        }
        self.workspace.follow_disk();
        self.publish_open();
    }

    fn choose_variant(&mut self, name: &Value) {
        self.workspace.show_variant(name.as_str().map(str::to_owned));
    }

    fn show_edit(&mut self, key: &FileId) {
        self.publish(key, When::Always);
        if self.workspace.is_linked(key) {
            self.refresh();
        }
    }

    fn publish_open(&mut self) {
        let keys: Vec<FileId> = self.workspace.open_keys().collect();
        keys.iter().for_each(|key| self.publish(key, When::IfChanged));
    }

    fn publish(&mut self, key: &FileId, when: When) {
        let Self { publisher, workspace, editor, outbox, .. } = self;
        let published = guarded(|| {
            publisher.publish(key, when, workspace, editor, outbox);
            Ok(())
        });
        if let Err(fault) = published {
            outbox.log_error(format!("`{}`: {}", key.path().display(), fault.message));
        }
    }

    /// An editor asks again for a buffer's hints and tokens only when that buffer changes.
    fn refresh(&mut self) {
        if self.editor.has("/workspace/inlayHint/refreshSupport") {
            self.outbox.ask::<InlayHintRefreshRequest>(());
        }
        if self.editor.has("/workspace/semanticTokens/refreshSupport") {
            self.outbox.ask::<SemanticTokensRefreshRequest>(());
        }
    }
}
