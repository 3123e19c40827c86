//! A call's output and diagnostics, which own all that C is given pointers to.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use rootsig::diagnostic::{Position, Report, Severity};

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

/// The output and diagnostics of `rootsig_compile` or `rootsig_decompile`.
pub struct RootsigResult {
    /// With a NUL after it.
    data: Option<Vec<u8>>,
    messages: CString,
    diagnostics: Vec<RootsigDiagnostic>,
    /// What the diagnostics point to.
    _strings: Vec<CString>,
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl RootsigResult {
    pub(crate) fn new(mut data: Option<Vec<u8>>, reports: &[Report]) -> Self {
        data.iter_mut().for_each(|data| data.push(0));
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
        let diagnostics = reports.iter().zip(strings.as_chunks().0).map(diagnostic).collect();
        let messages = c_string(
            &reports.iter().map(|report| report.to_human(false)).collect::<Vec<_>>().join("\n"),
        );
        Self { data, messages, diagnostics, _strings: strings }
    }
}

/// The blob or the text, with a NUL after it. Null if there were errors, or if `result` is null.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_data(result: *const RootsigResult) -> *const c_void {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }
        .and_then(|result| result.data.as_ref())
        .map_or(ptr::null(), |data| data.as_ptr().cast())
}

/// The bytes in the blob or the text, without the NUL. 0 if there is none.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_size(result: *const RootsigResult) -> usize {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }
        .and_then(|result| result.data.as_ref())
        .map_or(0, |data| data.len() - 1)
}

/// All diagnostics as the command line draws them, without colour. Empty if there are none.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_messages(result: *const RootsigResult) -> *const c_char {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }.map_or(c"", |result| &result.messages).as_ptr()
}

/// How many diagnostics there are.
///
/// # Safety
///
/// `result` must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rootsig_result_diagnostic_count(result: *const RootsigResult) -> usize {
    // SAFETY: it is null or valid.
    unsafe { result.as_ref() }.map_or(0, |result| result.diagnostics.len())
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
        .and_then(|result| result.diagnostics.get(index))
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
