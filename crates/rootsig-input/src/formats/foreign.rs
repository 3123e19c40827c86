//! Binary files that are in none of the forms.

use encoding_rs::Encoding;

/// How much of a file tells whether it is text. Git looks as far.
const TELLING_BYTES: usize = 8000;

/// What to say of bytes that are in no binary form, if they are no text either.
pub(super) fn describe(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] => {
            Some("this is LLVM bitcode, and only IR as text is read; `llvm-dis` prints it so")
        }
        [0x03, 0x02, 0x23, 0x07, ..] => {
            Some("this is SPIR-V, which has no root signature; compile the shader for Direct3D")
        }
        _ => is_binary(bytes).then_some("this is no text, signature or shader"),
    }
}

/// NULs alone do not tell, since they are also in wide text, and pad some files of plain text.
fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(TELLING_BYTES)];
    let unpadded = &start[..start.iter().rposition(|byte| !b"\0\x1a".contains(byte)).unwrap_or(0)];
    let is_plain = |&byte: &u8| byte == 0 || byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_wide = Encoding::for_bom(start).is_some()
        || matches!(start, [_, 0, _, 0, ..] | [0, _, 0, _, ..] if start[..4].iter().all(is_plain))
        || start.starts_with(b"\0\0\xfe\xff");
    unpadded.contains(&0) && !is_wide && !unpadded.iter().all(is_plain)
}
