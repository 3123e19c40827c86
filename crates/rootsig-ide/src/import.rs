//! A file of any form, as text to edit.

use std::collections::HashSet;

use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig::editor::{self, Role};
use rootsig::{Compat, Version};
use rootsig_fs::Files;
use rootsig_input::{Analysis, Entry, Form, Input, Opened, Origin, Project, Request};
use rootsig_shader::Placement;

/// Text to edit.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    /// Source as it is, one signature as bare text, or several as macros.
    pub text: String,
    /// The version of the file's signatures, if it records one for all. The text's comments state
    /// each one's own.
    pub version: Option<Version>,
    /// The compiler under which the text gives the file's bytes, if that is not the one asked for.
    pub compat: Option<Compat>,
    /// What the user should know of how the text was made.
    pub note: Option<&'static str>,
    /// What is wrong with the file, which a check of the text may not show.
    pub reports: Vec<Report>,
}

/// Turns a file into source. A compiled shader that embeds no signature gives one that fits.
/// A file that is empty, or about something else, is refused.
pub fn import(input: Input, mut request: Request) -> Result<Imported, Vec<Report>> {
    request.target = None;
    let open = |request: &Request| {
        let project = Project::with_files(request.clone(), Files::in_memory());
        project.open(&Origin::Loaded(input.clone())).map(|opened| (project, opened))
    };
    let (project, opened) = open(&request)?;
    let analysis = opened.in_variant(None);
    if analysis.form.is_source() {
        return source(analysis);
    }
    if analysis.signatures().is_empty() {
        return inferred(&project, &opened);
    }
    if !is_valid(&opened) {
        request.compat = Some(Compat::Dxc);
        let (project, opened) = open(&request)?;
        if is_valid(&opened) {
            return Ok(Imported {
                compat: request.compat,
                ..decompiled(&project, &opened, &input)?
            });
        }
    }
    decompiled(&project, &opened, &input)
}

fn is_valid(opened: &Opened) -> bool {
    opened.in_variant(None).signatures().iter().all(|entry| entry.signature().is_some())
}

fn source(analysis: &Analysis) -> Result<Imported, Vec<Report>> {
    let text = analysis.source.text();
    let problem = if text.trim().is_empty() {
        "the file is empty"
    } else if !is_about_shaders(analysis) {
        "the file has no root signature or shader"
    } else {
        return Ok(Imported { text: text.to_owned(), ..Imported::default() });
    };
    Err(vec![Diagnostic::new(Code::NoSignature, analysis.source.whole(), problem)])
}

/// Any text that is in no other form is taken for source, so its extension or contents must tell.
fn is_about_shaders(analysis: &Analysis) -> bool {
    let source = &analysis.source;
    if Form::of_path(source.path()).is_some() {
        return true;
    }
    let Some(unit) = analysis.unit() else {
        let bare = editor::Analysis::new(source.text(), &analysis.settings.options);
        return bare.roles().any(|(_, role)| role == Role::Element);
    };
    !analysis.signatures().is_empty() || unit.registers().is_ok_and(|it| !it.is_empty())
}

fn inferred(project: &Project, opened: &Opened) -> Result<Imported, Vec<Report>> {
    let origin = Origin::Opened(opened.clone());
    let inferred =
        project.infer(std::slice::from_ref(&origin), Placement::default()).decompile(None);
    let text = inferred.value.filter(|_| opened.in_variant(None).reports.is_empty());
    Ok(Imported {
        text: text.ok_or_else(|| project.load(&origin).reports)?,
        note: Some("it embeds no root signature, so this is one that fits its resources"),
        reports: inferred.reports,
        ..Imported::default()
    })
}

fn decompiled(project: &Project, opened: &Opened, input: &Input) -> Result<Imported, Vec<Report>> {
    let analysis = opened.in_variant(None);
    let entries = analysis.signatures();
    let (mut texts, mut reports) = (Vec::new(), Vec::new());
    let (mut versions, mut names) = (HashSet::new(), HashSet::new());
    for entry in entries {
        let name = entry.name().filter(|_| entries.len() > 1);
        let mut loaded = project.load(&Origin::Opened(opened.named(name)));
        let macro_name = name.map(|name| macro_name(name, &mut names));
        let Some(text) = loaded.decompile(macro_name.as_deref()) else {
            return Err(loaded.reports);
        };
        texts.push(text);
        versions.extend(loaded.description().map(|it| it.version()));
        // The text gives the same bytes either way.
        reports.extend(loaded.reports.into_iter().filter(|it| it.code != Code::DecompileOptions));
    }
    let is_rewritten = matches!(entries, [only] if is_rewritten(only, analysis.form, &input.bytes));
    Ok(Imported {
        text: texts.join("\n"),
        version: versions.iter().next().copied().filter(|_| versions.len() == 1),
        compat: None,
        note: is_rewritten.then_some("a blob that is saved from this text has other bytes"),
        reports,
    })
}

/// An identifier that is not yet `taken`, for a name such as `lighting::blob`.
fn macro_name(name: &str, taken: &mut HashSet<String>) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        name.insert_str(0, "RS");
    }
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}

/// Whether a file is a signature's blob, with another layout or digest than a compiler gives it.
fn is_rewritten(entry: &Entry, form: Form, bytes: &[u8]) -> bool {
    let Some(signature) = entry.signature() else { return false };
    if form == Form::Rts0 {
        return signature.rts0() != bytes;
    }
    let is_blob = |whole: Container| {
        let alone = Container::new(whole.part(Part::RTS0).into_iter().collect());
        alone.to_bytes(Digest::Valid) == whole.to_bytes(Digest::Valid)
    };
    Container::parse(bytes).is_ok_and(is_blob) && signature.container() != bytes
}
