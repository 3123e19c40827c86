//! Which of an input's signatures a command works on.

use std::collections::HashSet;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Location, Report, Setting, Severity, Source, Span};
use rootsig::text::{listed, nearest, quote};
use rootsig_hlsl::{Limited, Signature, TranslationUnit};

use super::Analysis;
use super::entry::Entry;
use crate::diagnosed::Fallible;
use crate::formats::Form;

/// Candidates that an error points at.
const LABELLED: usize = 4;

/// The signatures that a check looks at.
#[derive(Default)]
pub(crate) struct Checkable {
    pub entries: Vec<Arc<Entry>>,
    /// The macros in branches not taken that the input uses as pieces of signatures.
    pub pieces: Vec<Location>,
    /// The error for a limit that was exceeded in finding them.
    pub limit: Option<Report>,
}

impl Analysis {
    /// Its signatures, but for HLSL's macros.
    pub(crate) fn declared(&self) -> &[Arc<Entry>] {
        &self.declared
    }

    /// Those, and then every macro that looks like a signature.
    pub(crate) fn all_signatures(&self) -> Fallible<Vec<Arc<Entry>>> {
        Ok([&self.declared, self.macros().map_err(|limit| vec![*limit])?].concat())
    }

    /// Its attributes and subobjects, its own macros, and what is in branches that are not taken.
    /// Its headers' macros count only if it declares nothing, and no part of a signature does.
    pub fn signatures(&self) -> &[Arc<Entry>] {
        &self.checkable().entries
    }

    pub(crate) fn checkable(&self) -> &Checkable {
        self.checkable.get_or_init(|| {
            let entries = self.declared.clone();
            match self.unit().map(|unit| self.find_checkable(unit)) {
                Some(Ok(checkable)) => checkable,
                Some(Err(limit)) => Checkable { entries, limit: Some(*limit), pieces: Vec::new() },
                None => Checkable { entries, ..Checkable::default() },
            }
        })
    }

    fn find_checkable(&self, unit: &TranslationUnit) -> Limited<Checkable> {
        let searches_headers = self.declared.is_empty();
        let macros = match searches_headers {
            true => self.macros()?.to_vec(),
            false => Entry::all_in(unit, unit.own_macros()?, &self.settings),
        };
        let mut entries = without_parts([&self.declared[..], &macros].concat());
        let found: Vec<&Signature> = entries.iter().filter_map(|it| it.in_hlsl()).collect();
        let untaken = unit.untaken(&found, searches_headers)?;
        entries.extend(Entry::all_in(unit, untaken.signatures, &self.settings));
        Ok(Checkable { entries, pieces: untaken.pieces, limit: None })
    }

    /// The only global signature in the file and its headers that is no mere piece of one.
    pub(crate) fn only_whole_signature(&self) -> Option<Arc<Entry>> {
        let is_candidate = |entry: &Arc<Entry>| {
            let is_meant =
                |it: &Signature| it.is_declared() || entry.is_macro() && !it.is_doubtful_macro();
            entry.in_hlsl().is_some_and(is_meant) && !entry.is_local()
        };
        let mut candidates =
            without_parts(self.all_signatures().ok()?).into_iter().filter(is_candidate);
        let first = candidates.next().filter(|it| it.signature().is_some())?;
        candidates.all(|other| first.is_same_as(&other)).then_some(first)
    }

    fn macros(&self) -> Limited<&[Arc<Entry>]> {
        let Some(unit) = self.unit() else { return Ok(&[]) };
        let find = || Ok(Entry::all_in(unit, unit.macros()?, &self.settings));
        self.macros.get_or_init(find).as_deref().map_err(Box::clone)
    }

    /// What is to be chosen from where no name is given. What is merely meant as a signature never
    /// competes with one that a compiler would take.
    pub fn candidates(&self) -> Fallible<Vec<Arc<Entry>>> {
        let declared: Vec<Arc<Entry>> = self.well_spelt().cloned().collect();
        if !declared.is_empty() {
            return Ok(declared);
        }
        let macros = self.macros().map_err(|limit| vec![*limit])?;
        let is_sure = |it: &&Arc<Entry>| it.in_hlsl().is_some_and(|it| !it.is_doubtful_macro());
        let sure: Vec<Arc<Entry>> = macros.iter().filter(is_sure).cloned().collect();
        if sure.is_empty() {
            refuse_misspelt(self.declared.iter())?;
        }
        Ok(if sure.is_empty() { macros.to_vec() } else { sure })
    }

    /// The signatures of this name. A macro counts whatever its text.
    pub(crate) fn named(&self, name: &str) -> Fallible<Vec<Arc<Entry>>> {
        let has_name = |entry: &&Arc<Entry>| entry.name() == Some(name);
        let mut named: Vec<Arc<Entry>> = self.well_spelt().filter(has_name).cloned().collect();
        if named.is_empty() {
            named.extend(self.macro_named(name).map_err(|limit| vec![*limit])?);
        }
        if named.is_empty() {
            refuse_misspelt(self.declared.iter().filter(has_name))?;
        }
        Ok(named)
    }

    /// The macro that `-rootsig-define` names, if it has that.
    pub(crate) fn defined_signature(&self) -> Option<Arc<Entry>> {
        self.macro_named(self.settings.rootsig_define.as_deref()?).ok()?
    }

    fn macro_named(&self, name: &str) -> Limited<Option<Arc<Entry>>> {
        let Some(unit) = self.unit() else { return Ok(None) };
        let find = || Ok(Entry::all_in(unit, unit.macro_named(name)?, &self.settings).pop());
        self.macros_by_name.get(name, find)
    }

    /// The signature called `name`, or else the only distinct one.
    pub fn choose(&self, name: Option<&str>) -> Fallible<Arc<Entry>> {
        let rivals = name.map_or_else(|| self.candidates(), |name| self.named(name))?;
        let report = match (&rivals[..], name) {
            ([], None) => self.no_signature(),
            ([], Some(name)) => self.unknown(name)?,
            // Macros of one text are still different choices.
            ([first, rest @ ..], _)
                if rest.iter().all(|it| !first.is_macro() && first.is_same_as(it)) =>
            {
                return Ok(Arc::clone(first));
            }
            (_, None) => {
                let (count, names) = (rivals.len(), describe_all(&rivals));
                let message = format!("there are {count} root signatures: {names}; choose one");
                self.ambiguous(message, &rivals).with_remedy(Setting::Entry, None)
            }
            (_, Some(name)) => {
                let message = format!(
                    "{} is ambiguous, since {} different root signatures have that name; rename one",
                    quote(name),
                    rivals.len()
                );
                self.ambiguous(message, &rivals)
            }
        };
        Err(vec![report])
    }

    fn well_spelt(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.declared.iter().filter(|it| it.in_hlsl().and_then(Signature::misspelling).is_none())
    }

    fn ambiguous(&self, message: String, rivals: &[Arc<Entry>]) -> Report {
        let report = Diagnostic::new(Code::AmbiguousSignature, self.source.whole(), message);
        let labelled =
            rivals.iter().take(LABELLED).filter(|it| it.location().positions().is_some());
        labelled.fold(report, |report, it| report.with_label(it.location().clone(), describe(it)))
    }

    fn unknown(&self, name: &str) -> Fallible<Report> {
        let all = self.all_signatures()?;
        if all.is_empty() {
            let mut report = self.no_signature();
            report.message = format!("nothing is named {}: {}", quote(name), report.message);
            return Ok(report);
        }
        let mut names: Vec<&str> = all.iter().filter_map(|it| it.name()).collect();
        names.dedup();
        let advice = match nearest(name, names.iter().map(|&name| (name, name))) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None if names.is_empty() && all.len() == 1 => {
                "the input's signature has no name, so give none".to_owned()
            }
            None => format!("the input has {}", describe_all(&all)),
        };
        let message = format!("no root signature is named {}; {advice}", quote(name));
        Ok(Diagnostic::new(Code::NoSignature, self.source.whole(), message))
    }

    /// The error for an input that has no signature.
    fn no_signature(&self) -> Report {
        let message = match self.form {
            _ if self.is_empty => "the file is empty, so it has no root signature",
            _ if self.is_host_code() => {
                "no root signature found, since host code is not read; \
                 give the blob that the program serializes, or the signature's text"
            }
            Form::Hlsl => {
                "no root signature found; expected `[RootSignature(\"…\")]`, a \
                 `GlobalRootSignature` or `LocalRootSignature`, or a macro such as \
                 `#define RS \"CBV(b0)\"`"
            }
            Form::LlvmIr => {
                "no root signature found; the module lists none in `!dx.rootsignatures`"
            }
            Form::Dump => "no root signature found; the text has no `RootElements{…}`",
            Form::Container => {
                "no root signature found; \
                 the container has neither an RTS0 part nor a signature subobject"
            }
            Form::CArrays => "no root signature found; none of the file's arrays holds one",
            _ => "no root signature found; the file has only comments",
        };
        Diagnostic::new(Code::NoSignature, self.source.whole(), message)
    }
}

/// The entries, less the macros that are parts of others.
fn without_parts(mut entries: Vec<Arc<Entry>>) -> Vec<Arc<Entry>> {
    let key =
        |it: &Location| -> (*const Source, Option<Span>) { (Arc::as_ptr(it.source()), it.span()) };
    let signatures = entries.iter().filter_map(|it| it.in_hlsl());
    let parts: HashSet<_> = signatures.flat_map(Signature::parts).map(|it| key(&it)).collect();
    entries.retain(|it| !it.is_macro() || !parts.contains(&key(it.location())));
    entries
}

/// A compiler would find no signature in these, so their misspellings are errors.
fn refuse_misspelt<'a>(entries: impl Iterator<Item = &'a Arc<Entry>>) -> Fallible<()> {
    let as_error = |report: &Report| {
        let mut report = report.clone().with_severity(Severity::Error);
        report.code = Code::NoSignature;
        report
    };
    let errors: Vec<Report> =
        entries.filter_map(|it| it.in_hlsl()?.misspelling()).map(as_error).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn describe_all(entries: &[Arc<Entry>]) -> String {
    listed(entries.iter().map(|it| describe(it)))
}

fn describe(entry: &Entry) -> String {
    entry.name().map_or_else(|| format!("one without a name at {}", entry.location()), quote)
}
