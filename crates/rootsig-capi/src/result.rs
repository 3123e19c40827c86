//! A call's output and diagnostics, which own all that C is given pointers to.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use rootsig::D3d12Structs;
use rootsig::diagnostic::{Position, Report, Severity};
use rootsig::diff::Diff;

use crate::options::spell;
use crate::status::RootsigStatus;

/// How much a diagnostic matters.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootsigSeverity {
    /// There is no output.
    Error = 0,
    /// There is output, but it may not be what was meant.
    Warning = 1,
    /// Nothing is wrong.
    Note = 2,
}

/// A mistake or remark. Only the library makes these, and a later version may add fields at the end.
#[repr(C)]
pub struct RootsigDiagnostic {
    /// How much it matters.
    pub severity: RootsigSeverity,
    /// A stable name for the kind of mistake, such as "overlap".
    pub code: *const c_char,
    /// One line on what is wrong.
    pub message: *const c_char,
    /// The file in which the offending text is spelt.
    pub file: *const c_char,
    /// The line where it starts, from 1; 0 if the diagnostic has no place in a text.
    pub line: u32,
    /// The column where it starts, from 1, in characters.
    pub column: u32,
    /// The line where it ends.
    pub end_line: u32,
    /// The column just after it.
    pub end_column: u32,
    /// The whole diagnostic as a JSON object, with related places and fixes.
    pub json: *const c_char,
}

/// The output and diagnostics of a call.
pub struct RootsigResult {
    output: Option<Output>,
    /// `None` if there are none, which is usual, and then costs nothing.
    diagnostics: Option<Diagnostics>,
}

// SAFETY: its pointers lead only into what it owns.
unsafe impl Send for RootsigResult {}

/// What a call that succeeded gives.
pub(crate) enum Output {
    /// A blob or a text, with a NUL after it.
    Bytes(Vec<u8>),
    Structs(D3d12Structs),
    Comparison {
        text: CString,
        differences: usize,
    },
}

impl Output {
    pub(crate) fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        bytes.reserve_exact(1);
        bytes.push(0);
        Self::Bytes(bytes)
    }

    pub(crate) fn comparison(diff: &Diff) -> Self {
        Self::Comparison { text: c_string(&diff.to_string()), differences: diff.changes.len() }
    }

    fn data(&self) -> *const c_void {
        match self {
            Self::Bytes(bytes) => bytes.as_ptr().cast(),
            Self::Structs(structs) => structs.as_ptr(),
            Self::Comparison { text, .. } => text.as_ptr().cast(),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len() - 1,
            Self::Structs(_) => D3d12Structs::SIZE,
            Self::Comparison { text, .. } => text.count_bytes(),
        }
    }
}

impl RootsigResult {
    pub(crate) fn new(output: Option<Output>, reports: Vec<Report>) -> Self {
        Self { output, diagnostics: (!reports.is_empty()).then(|| Diagnostics::new(reports)) }
    }

    pub(crate) fn status(&self) -> RootsigStatus {
        if self.output.is_some() { RootsigStatus::Ok } else { RootsigStatus::InvalidInput }
    }
}

struct Diagnostics {
    list: Vec<RootsigDiagnostic>,
    messages: CString,
    /// What the list points to.
    _strings: Vec<CString>,
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl Diagnostics {
    fn new(reports: Vec<Report>) -> Self {
        let reports: Vec<Report> = reports.into_iter().map(|it| it.spell_remedy(spell)).collect();
        let texts = |report: &Report| {
            [
                report.code.name(),
                &report.message,
                &report.place.source().path().to_string_lossy(),
                &report.to_json(),
            ]
            .map(c_string)
        };
        let strings: Vec<CString> = reports.iter().flat_map(texts).collect();
        let diagnostic = |(report, [code, message, file, json]): (&Report, &[CString; 4])| {
            let nowhere = Position { line: 0, column: 0 };
            let (start, end) = report.place.positions().unwrap_or((nowhere, nowhere));
            RootsigDiagnostic {
                severity: match report.severity {
                    Severity::Error => RootsigSeverity::Error,
                    Severity::Warning => RootsigSeverity::Warning,
                    Severity::Note => RootsigSeverity::Note,
                },
                code: code.as_ptr(),
                message: message.as_ptr(),
                file: file.as_ptr(),
                line: start.line as u32,
                column: start.column as u32,
                end_line: end.line as u32,
                end_column: end.column as u32,
                json: json.as_ptr(),
            }
        };
        let list = reports.iter().zip(strings.as_chunks().0).map(diagnostic).collect();
        let messages = c_string(
            &reports.iter().map(|report| report.to_human(false)).collect::<Vec<_>>().join("\n"),
        );
        Self { list, messages, _strings: strings }
    }
}

/// The blob or the text, with a NUL after it; or the description from `rootsig_deserialize`. Null if
/// there were errors, or if `result` is null.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_data(result: *const RootsigResult) -> *const c_void {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }.and_then(|it| it.output.as_ref()).map_or(ptr::null(), Output::data)
}

/// The bytes that `rootsig_result_data` points to, without the NUL. 0 if there is none.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_size(result: *const RootsigResult) -> usize {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }.and_then(|it| it.output.as_ref()).map_or(0, Output::size)
}

/// How many differences in meaning `rootsig_diff` found. 0 for any other result, or after an error.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_difference_count(result: *const RootsigResult) -> usize {
    // SAFETY: it is null or valid.
    match unsafe { result.as_ref() }.and_then(|it| it.output.as_ref()) {
        Some(&Output::Comparison { differences, .. }) => differences,
        _ => 0,
    }
}

/// All diagnostics as the command line draws them, without colour. Empty if there are none.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_messages(result: *const RootsigResult) -> *const c_char {
    // SAFETY: it is null or valid.
    let diagnostics = unsafe { result.as_ref() }.and_then(|it| it.diagnostics.as_ref());
    diagnostics.map_or(c"", |it| &it.messages).as_ptr()
}

/// How many diagnostics there are.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_diagnostic_count(result: *const RootsigResult) -> usize {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }.and_then(|it| it.diagnostics.as_ref()).map_or(0, |it| it.list.len())
}

/// The diagnostic at `index`, or null past the last.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_diagnostic(
    result: *const RootsigResult,
    index: usize,
) -> *const RootsigDiagnostic {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }
        .and_then(|it| it.diagnostics.as_ref()?.list.get(index))
        .map_or(ptr::null(), ptr::from_ref)
}

/// Frees a result. Null is ignored.
///
/// # Safety
///
/// Neither `result` nor any pointer got from it may be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_free(result: *mut RootsigResult) {
    if !result.is_null() {
        // SAFETY: it came from `Box::into_raw`, and is freed once.
        drop(unsafe { Box::from_raw(result) });
    }
}
