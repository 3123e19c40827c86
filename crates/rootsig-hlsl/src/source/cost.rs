//! What work costs of [`MAX_PREPROCESSED_BYTES`](rootsig::limits::MAX_PREPROCESSED_BYTES), beside
//! the bytes that it reads. The weights keep the worst inputs quick to refuse.

/// Keeping a directive or text in a file's outline.
pub const OUTLINED_SEGMENT: usize = 32;

/// Coming to a directive or text, each time that its file is included.
pub const VISITED_SEGMENT: usize = 16;

/// A token of text that is read rather than skipped.
pub const TEXT_TOKEN: usize = 4;

/// A token that is kept for the parser of declarations.
pub const PARSED_TOKEN: usize = 16;

/// A byte of a directive whose macros are expanded.
pub const OPERAND_BYTE: usize = 16;

/// A byte of a macro's definition, when the macro is first used.
pub const DEFINITION_BYTE: usize = 8;

/// Looking for a header in one folder.
pub const LOOKUP: usize = 512;

/// A signature, and each report on it or gap in it.
pub const SIGNATURE: usize = 512;
