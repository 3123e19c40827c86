//! An input's bytes, and changes to them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use rootsig::diagnostic::{Code, Diagnostic, Edit, Report, Source};
use rootsig_fs::Files;

use super::foreign;
use super::form::Form;

/// The contents of a file, or of something that stands in for one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The path that messages show, and that includes are sought beside.
    pub path: PathBuf,
    /// The contents, as they were saved.
    pub bytes: Vec<u8>,
    /// The form, where it is not to be told from the contents and the path.
    pub form: Option<Form>,
    /// Whether no text at all stands for the signature with no elements, and is no mistake.
    pub may_be_empty: bool,
}

impl Input {
    /// An input with these contents.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), form: None, may_be_empty: false }
    }

    /// Reads a file, or a pipe that a path names.
    pub fn read(path: &Path) -> Result<Self, Box<Report>> {
        Self::of_read(path, Files::default().read(path))
    }

    pub(crate) fn of_read(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, Box<Report>> {
        let bytes = bytes.map_err(|error| unreadable(path, &error))?;
        Source::check_size(path, bytes.len())?;
        Ok(Self::new(path, bytes))
    }

    /// Whether the bytes begin as a container's do, whatever the path says.
    pub fn is_container(&self) -> bool {
        Form::of_magic(&self.bytes) == Some(Form::Container)
    }

    /// The form, and the source that places in the input refer to.
    pub fn decode(&self) -> Result<(Form, Arc<Source>), Box<Report>> {
        let form = self.evident_form();
        if let Some(binary) = form.filter(|form| form.is_binary()) {
            return Ok((binary, Source::opaque(&self.path)));
        }
        self.refuse_foreign()?;
        let source = Source::decode(&self.path, &*self.bytes)?;
        Ok((form.unwrap_or_else(|| Form::of_text(source.text())), source))
    }

    /// The same, but HLSL's bytes become its text. Copying them is a tenth of a large file's compile.
    pub(crate) fn decode_taking_hlsl(&mut self) -> Result<(Form, Arc<Source>), Box<Report>> {
        if self.evident_form() != Some(Form::Hlsl) {
            return self.decode();
        }
        self.refuse_foreign()?;
        Ok((Form::Hlsl, Source::decode(&self.path, std::mem::take(&mut self.bytes))?))
    }

    fn refuse_foreign(&self) -> Result<(), Box<Report>> {
        match foreign::describe(&self.bytes).filter(|_| Form::of_magic(&self.bytes).is_none()) {
            Some(message) => {
                let place = Source::opaque(&self.path).whole();
                Err(Box::new(Diagnostic::new(Code::Encoding, place, message)))
            }
            None => Ok(()),
        }
    }

    /// The form, if that can be told without reading the text.
    fn evident_form(&self) -> Option<Form> {
        self.form.or_else(|| Form::of_magic(&self.bytes)).or_else(|| Form::of_path(&self.path))
    }

    /// The bytes after edits to the [decoded](Self::decode) text, which must be in order and apart.
    /// All other bytes stay as they are, even those that are not valid in the file's encoding.
    pub fn edited(&self, edits: &[Edit]) -> Vec<u8> {
        let (encoding, mark) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        let mut widths = saved_widths(encoding, &self.bytes[mark..]);
        let mut decoded = 0;
        let mut saved = mark;
        let mut saved_offset = |offset: usize| {
            while decoded < offset
                && let Some((in_text, in_file)) = widths.next()
            {
                decoded += in_text;
                saved += in_file;
            }
            saved
        };

        let mut out = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        for edit in edits {
            out.extend(&self.bytes[copied..saved_offset(edit.place.start())]);
            copied = saved_offset(edit.place.end());
            if encoding == UTF_8 {
                out.extend(edit.text.bytes());
            } else {
                let to_bytes =
                    if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
                out.extend(edit.text.encode_utf16().flat_map(to_bytes));
            }
        }
        out.extend(&self.bytes[copied..]);
        out
    }
}

/// For each character, its bytes in the decoded text and in the file.
fn saved_widths<'a>(
    encoding: &'static Encoding,
    bytes: &'a [u8],
) -> Box<dyn Iterator<Item = (usize, usize)> + 'a> {
    const REPLACEMENT: usize = char::REPLACEMENT_CHARACTER.len_utf8();
    if encoding == UTF_8 {
        return Box::new(bytes.utf8_chunks().flat_map(|chunk| {
            let invalid =
                (!chunk.invalid().is_empty()).then_some((REPLACEMENT, chunk.invalid().len()));
            chunk.valid().chars().map(|c| (c.len_utf8(), c.len_utf8())).chain(invalid)
        }));
    }
    let from_bytes = if encoding == UTF_16BE { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = bytes.as_chunks().0.iter().map(move |&unit| from_bytes(unit));
    Box::new(
        char::decode_utf16(units)
            .map(|c| c.map_or((REPLACEMENT, 2), |c| (c.len_utf8(), 2 * c.len_utf16()))),
    )
}

fn unreadable(path: &Path, error: &io::Error) -> Box<Report> {
    let message = match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => {
            "there is no such file".to_owned()
        }
        _ if path.is_dir() => "this is a folder, where a file is needed".to_owned(),
        _ => format!("cannot read the file: {error}"),
    };
    Box::new(Diagnostic::new(Code::Io, Source::opaque(path).whole(), message))
}
