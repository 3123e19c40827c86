//! Every limit on input, for all of the project's crates. Each is far above real use.

/// Bytes in one file, or in one signature's text.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Elements in one signature, counting each range of a table.
pub const MAX_ELEMENTS: usize = 100_000;

/// Root parameters in Direct3D's structs, and likewise static samplers. A count is all that tells how
/// much memory there is to read, so one that no device could take is not trusted.
pub const MAX_STRUCTS: usize = 4096;

/// Shaders in one call of the C library, and likewise local signatures and each one's exports.
pub const MAX_INPUTS: usize = 100_000;

/// Words, numbers and punctuation marks in one signature's text.
pub const MAX_TOKENS: usize = 2_000_000;

/// Errors kept for one signature or file, and likewise warnings.
pub const MAX_DIAGNOSTICS: usize = 500;

/// Diagnostics from all of one file's signatures, after which `check` leaves the file.
pub const MAX_DIAGNOSTICS_IN_FILE: usize = 50_000;

/// Elements in all of the signatures of one dump or LLVM IR module, which can share their parts.
pub const MAX_ELEMENTS_IN_FILE: usize = 1_000_000;

/// Variants in one `rootsig.toml`.
pub const MAX_VARIANTS: usize = 1024;

/// Entries of `[[shaders]]`, and of `[[pipelines]]`, in a `rootsig.toml`.
pub const MAX_SECTIONS: usize = 10_000;

/// Files in a tree that is searched for a missing header, or for a header's includers.
pub const MAX_TREE_FILES: usize = 500_000;

/// Files open at once through `#include`.
pub const MAX_INCLUDE_DEPTH: usize = 200;

/// The preprocessor's work for one shader, in bytes read. A header counts each time it is included,
/// and slower steps, such as looking for a file, count for more than their bytes.
pub const MAX_PREPROCESSED_BYTES: usize = 48 << 20;

/// Tokens that macro expansion produces for one shader.
pub const MAX_EXPANDED_TOKENS: usize = 2_000_000;

/// Names looked up in working out what one file's entry points use. A resource, and a member of a
/// buffer, counts as several.
pub const MAX_LOOKUPS: usize = 20_000_000;

/// Nesting in an `#if` expression, of macro calls in macro arguments, and in HLSL's declarations.
pub const MAX_NESTING: usize = 128;

/// Inputs or outputs in one of a shader's signatures.
pub const MAX_IO_ELEMENTS: usize = 1024;

/// Bytes in the name of a semantic, an entry function or a subobject in a compiled shader.
pub const MAX_NAME_BYTES: usize = 4096;

/// Operands in a module's bitcode up to the end of its metadata, with four more for each record.
/// Nor may there be over two for each bit.
pub const MAX_BITCODE_OPERANDS: usize = 4_000_000;

/// Structs and arrays inside each other, in a compiled shader's constant buffer.
pub const MAX_TYPE_DEPTH: usize = 32;

/// What a container's resources, members and exports take, counted each time that they are used:
/// for each, its name and 64 bytes.
pub const MAX_REFLECTION_BYTES: usize = 64 << 20;

/// How many times the container's own size they may take.
pub const MAX_REFLECTION_GROWTH: usize = 1024;

/// Bytes in a constant buffer that gets a generated struct. Direct3D binds no more.
pub const MAX_BUFFER_BYTES: u32 = 65_536;

/// Direct3D's own limit on distinct static samplers, in a device and so in a state object.
pub const MAX_STATIC_SAMPLERS: usize = 2032;
