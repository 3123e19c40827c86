//! `rootsig/compile`: what `rootsig compile` would write, were all buffers saved.

use base64::prelude::{BASE64_STANDARD, Engine};
use gen_lsp_types::Position;
use lsp_server::ErrorCode;
use rootsig::diagnostic::Report;
use rootsig_ide::Choice;
use rootsig_input::{Generation, Language, Origin, Project, Request};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::{Answer, fault, parse};
use crate::diagnostics::message;
use crate::editor::Editor;
use crate::params::DocumentId;
use crate::positions::Positions;
use crate::workspace::Workspace;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: DocumentId,
    position: Position,
    name: Option<String>,
    emit: Emit,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Emit {
    Container,
    C,
    Cpp,
    Rust,
}

pub(super) fn answer(workspace: &Workspace, editor: &Editor, params: Value) -> Answer<Value> {
    let Params { text_document, position, name, emit } = parse(params)?;
    let buffer = workspace.buffer(&text_document.uri);
    let Some(buffer) = buffer.filter(|buffer| buffer.form.is_some()) else {
        return fault(ErrorCode::RequestFailed, "the file is no open shader or signature");
    };
    let cursor = Positions::new(buffer.source.text(), editor.encoding).offset(position);
    let name =
        match name.as_deref().map_or_else(|| buffer.snapshot.choice(Some(cursor)), Choice::Named) {
            Choice::Only => None,
            Choice::Named(name) => Some(name),
            Choice::Among(names) => return Ok(json!({"choices": names})),
        };
    let mut request = Request::default();
    request.variant = buffer.snapshot.examined.variant().map(str::to_owned);
    let project = workspace.project(buffer.source.path(), request);
    match project.open(&buffer.origin()) {
        Ok(opened) => render(&project, &Origin::Opened(opened.named(name)), emit),
        Err(errors) => refusal(&errors),
    }
}

fn render(project: &Project, origin: &Origin, emit: Emit) -> Answer<Value> {
    let file_name = |extension| format!("{}.{extension}", origin.stem().display());
    let language = match emit {
        Emit::C => Language::C,
        Emit::Cpp => Language::Cpp,
        Emit::Rust => Language::Rust,
        Emit::Container => {
            let loaded = project.load(origin);
            let Some(signature) = &loaded.signature else { return refusal(&loaded.reports) };
            let base64 = BASE64_STANDARD.encode(signature.container());
            return Ok(json!({"fileName": file_name("bin"), "base64": base64}));
        }
    };
    let generated = project.generate(origin, &Generation::plain(language));
    let Some(text) = generated.value else { return refusal(&generated.reports) };
    Ok(json!({"fileName": file_name(language.extension()), "text": text}))
}

fn refusal(reports: &[Report]) -> Answer<Value> {
    let error = reports.iter().find(|report| report.is_error());
    let cause = error.map(|report| format!("{}: {}", report.place, message(report)));
    fault(ErrorCode::RequestFailed, cause.unwrap_or("the signature could not be read".to_owned()))
}
