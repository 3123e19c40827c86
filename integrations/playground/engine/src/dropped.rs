//! A file of any form, as text to edit.

use rootsig::Version;
use rootsig::diagnostic::Report;
use rootsig_hlsl::{Disk, Finder, Wanted};
use rootsig_input::{Entry, Form, Input, Origin, Project, Request, Settings};
use rootsig_shader::Placement;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Opened {
    text: String,
    /// The version at which the text gives the file's bytes, if the file records one.
    version: Option<String>,
    /// What the user should know of how the text was made.
    note: Option<&'static str>,
}

pub fn open(name: &str, bytes: Vec<u8>, mut request: Request) -> Result<Opened, Vec<Report>> {
    let input = Input::new(name, bytes);
    let (form, source) = input.decode().map_err(|report| vec![*report])?;
    if matches!(form, Form::Text | Form::Hlsl) {
        return Ok(Opened { text: source.text().to_owned(), ..Opened::default() });
    }
    request.target = None;
    let document = input.open(Wanted::Main, &Settings::default(), &Finder::new(Disk));
    let origin = Origin::Loaded(input);
    match &document.entries[..] {
        [] if document.reports.iter().any(Report::is_error) => Err(document.reports),
        [] => inferred(origin, request).ok_or_else(|| vec![document.no_signature()]),
        entries => decompiled(&origin, entries, request),
    }
}

/// One signature as bare text, or several as macros.
fn decompiled(
    origin: &Origin,
    entries: &[Entry],
    mut request: Request,
) -> Result<Opened, Vec<Report>> {
    let mut texts = Vec::new();
    let mut versions: Vec<Version> = Vec::new();
    for entry in entries {
        request.entry = entry.name().filter(|_| entries.len() > 1).map(str::to_owned);
        let mut loaded = Project::new(request.clone()).load(origin);
        let text = loaded.decompile(request.entry.as_deref());
        versions.extend(loaded.description().map(|it| it.version()));
        texts.push(text.ok_or(loaded.reports)?);
    }
    let (oldest, newest) = (versions.iter().min(), versions.iter().max());
    let note = (oldest != newest).then_some("its versions differ, and the newest is chosen");
    Ok(Opened { text: texts.join("\n"), version: newest.map(Version::to_string), note })
}

/// For compiled shaders that embed no signature.
fn inferred(origin: Origin, request: Request) -> Option<Opened> {
    let mut inference = Project::new(request).infer(&[origin], Placement::default());
    let note = "it embeds no root signature, so this is one that fits its resources";
    Some(Opened { text: inference.decompile(None)?, version: None, note: Some(note) })
}
