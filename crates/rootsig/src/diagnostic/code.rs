//! Every diagnostic code. `docs/diagnostics.md` has an example of each.

use std::fmt;

use super::{Level, Severity};

/// Whether a code always has one severity, or is a lint with a default level.
#[derive(Clone, Copy)]
enum Class {
    Error,
    Warning,
    Note,
    Lint(Level),
    /// A lint that is a note until it is given a level.
    Advice,
    /// An error that only a check may be told to skip, since a build would have wrong bytes.
    Unsupported,
    /// An error in a compiled shader. In source it is a lint, which by default only a check survives.
    BindingError,
}

macro_rules! codes {
    ($(#[doc = $summary:literal] $code:ident: $name:literal, $class:expr;)*) => {
        /// What kind of mistake a diagnostic reports. Its [name](Self::name) never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code),*];

            /// The name that messages show, such as `overlap`.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// One sentence on what the code means.
            pub const fn summary(self) -> &'static str {
                [$($summary),*][self as usize].trim_ascii()
            }

            const fn class(self) -> Class {
                use {Class::*, Level::*};
                match self {
                    $(Self::$code => $class,)*
                }
            }
        }
    };
}

codes! {
    /// Punctuation is missing or out of place.
    Syntax: "syntax", Error;
    /// A word before `(` is no element's keyword.
    UnknownElement: "unknown-element", Error;
    /// An element has no argument of this name.
    UnknownArgument: "unknown-argument", Error;
    /// A value is not one that its field takes.
    UnknownValue: "unknown-value", Error;
    /// An element is inside a table and belongs outside, or the reverse.
    MisplacedElement: "misplaced-element", Error;
    /// An argument is given twice.
    DuplicateArgument: "duplicate-argument", Error;
    /// An argument that has no default is missing.
    MissingArgument: "missing-argument", Error;
    /// A number is malformed, or does not fit its type.
    InvalidNumber: "invalid-number", Error;
    /// A register is malformed, or has the wrong letter for its element.
    WrongRegister: "wrong-register", Error;
    /// A flag exists only on Xbox.
    XboxExtension: "xbox-extension", Unsupported;
    /// `RootFlags` appears twice.
    RepeatedRootFlags: "repeated-root-flags", Error;
    /// A register space is one that the system reserves.
    ReservedSpace: "reserved-space", Error;
    /// A range has no descriptors.
    EmptyRange: "empty-range", Error;
    /// A table holds both samplers and views.
    MixedTable: "mixed-table", Error;
    /// A range is appended after one that never ends.
    AppendAfterUnbounded: "append-after-unbounded", Error;
    /// Registers run past the last one.
    RegisterOverflow: "register-overflow", Error;
    /// A range runs past the last offset in its table.
    OffsetOverflow: "offset-overflow", Error;
    /// A stage would see one register bound twice.
    Overlap: "overlap", Error;
    /// Flags or sampler settings contradict each other.
    Conflict: "conflict", Error;
    /// Flags need a later version than the target.
    NeedsVersion: "needs-version", Error;
    /// A sampler setting is outside its range.
    OutOfRange: "out-of-range", Error;
    /// A `GlobalRootSignature` has `LOCAL_ROOT_SIGNATURE`.
    LocalInGlobal: "local-in-global", Error;
    /// A preprocessor directive or macro call is malformed, or `#error` was reached.
    Preprocessor: "preprocessor", Error;
    /// Something other than string literals stands where a signature is due.
    NotAString: "not-a-string", Error;
    /// The input holds no root signature, or none of the name that was asked for.
    NoSignature: "no-signature", Error;
    /// The input holds several signatures, and none was chosen.
    AmbiguousSignature: "ambiguous-signature", Error;
    /// A file cannot be read or written.
    Io: "io", Error;
    /// A file is not text in an encoding that can be told.
    Encoding: "encoding", Error;
    /// The input passes one of the stated limits.
    Limit: "limit", Error;
    /// A binary, dump, LLVM IR module or JSON document is cut short or inconsistent.
    Malformed: "malformed", Error;
    /// `rootsig.toml` or a `// rootsig:` comment is malformed, or has a key or value that is unknown.
    Config: "config", Error;
    /// A file on disk is not what would be written to it.
    Stale: "stale", Error;
    /// A shader uses a register that no one range binds for its stage.
    Unbound: "unbound", BindingError;
    /// A shader uses a root descriptor as a texture, a typed buffer or a buffer with a counter.
    NeedsTable: "needs-table", BindingError;
    /// A shader binds something, and a `DENY_` flag shuts its stage out.
    DeniedStage: "denied-stage", BindingError;
    /// A shader indexes a descriptor heap, and the signature lacks the flag for that.
    NeedsHeapFlag: "needs-heap-flag", BindingError;
    /// The shaders of one pipeline have different signatures embedded.
    SignatureMismatch: "signature-mismatch", Error;
    /// A container does not record its bindings in a form that can be read.
    CannotVerify: "cannot-verify", Error;
    /// A shader's input or output cannot be given a place.
    Unpackable: "unpackable", Error;
    /// A pipeline could not be made from a shader with these root flags.
    PipelineFlags: "pipeline-flags", Lint(Warn);
    /// None of the shaders uses a parameter.
    UnusedParameter: "unused-parameter", Advice;
    /// A parameter is visible to all stages, and only one uses it.
    WideVisibility: "wide-visibility", Advice;
    /// A container's digest does not match its contents.
    WrongDigest: "wrong-digest", Lint(Warn);
    /// LLVM's dump, or a container's JSON, cannot hold the input exactly.
    LossyDump: "lossy-dump", Warning;
    /// Converting to an earlier version dropped flags.
    DroppedFlags: "dropped-flags", Note;
    /// Decompiled text would be shorter under another `--compat`.
    DecompileOptions: "decompile-options", Note;
    /// A global signature costs over 64 DWORDs.
    RootCost: "root-cost", Lint(Warn);
    /// A local signature's arguments take over 4,064 bytes.
    LocalSize: "local-size", Lint(Warn);
    /// A local signature has other root flags, or a visibility but `ALL`.
    LocalScope: "local-scope", Lint(Warn);
    /// A parameter is visible only to a stage that a `DENY_` flag shuts out.
    DeniedParameter: "denied-parameter", Lint(Warn);
    /// A table has no range, or constants number 0.
    EmptyParameter: "empty-parameter", Lint(Warn);
    /// A sampler has a comparison function that its filter ignores.
    UnusedComparison: "unused-comparison", Lint(Warn);
    /// Samplers have settings that Direct3D refuses.
    SamplerState: "sampler-state", Lint(Warn);
    /// Clang would read a number as octal, and get another value.
    LeadingZero: "leading-zero", Lint(Warn);
    /// DXC accepts something that LLVM refuses as wrong.
    DubiousInDxc: "dubious-in-dxc", Lint(Warn);
    /// A string literal has an escape sequence that C does not define.
    UnknownEscape: "unknown-escape", Lint(Warn);
    /// A literal follows a signature's macro, and is not part of it.
    LostLine: "lost-line", Lint(Warn);
    /// An included file cannot be found.
    MissingInclude: "missing-include", Lint(Warn);
    /// A signature or generated code depends on the shader profile, and none was given.
    NeedsProfile: "needs-profile", Lint(Warn);
    /// DXC refuses this form.
    NotInDxc: "not-in-dxc", Lint(Allow);
    /// Clang 22 refuses this form.
    NotInClang: "not-in-clang", Lint(Allow);
    /// An unbounded range promises that all of its descriptors are set and static.
    UnboundedStatic: "unbounded-static", Lint(Allow);
    /// The signature needs more than the chosen binding tier allows.
    BindingTier: "binding-tier", Lint(Warn);
    /// A container's digest is zero.
    ZeroDigest: "zero-digest", Lint(Warn);
    /// A signature is declared with a word that is nearly `RootSignature`, or a subobject's keyword.
    MisspeltKeyword: "misspelt-keyword", Lint(Warn);
    /// A signature in a branch of an `#if` that is not taken has an error.
    UntakenBranch: "untaken-branch", Lint(Warn);
    /// A check found no signature that it could read.
    NothingChecked: "nothing-checked", Lint(Warn);
    /// Root constants are fewer than the shader's buffer needs.
    TooFewConstants: "too-few-constants", Lint(Warn);
    /// An array in root constants is given an index that is no constant.
    IndexedConstants: "indexed-constants", Lint(Warn);
    /// A static sampler's filter compares and the shader's sampler does not, or the reverse.
    SamplerKind: "sampler-kind", Lint(Warn);
    /// An entry point uses two resources that are declared in one register.
    SharedRegister: "shared-register", Lint(Warn);
    /// A library's export would get signatures that are in conflict, or one that cannot be given.
    WrongAssociation: "wrong-association", BindingError;
    /// A stage reads what the stage before it does not write, or writes in another place or type.
    StageMismatch: "stage-mismatch", Lint(Warn);
    /// A payload or attributes are larger than their `RaytracingShaderConfig` allows.
    ShaderConfig: "shader-config", Lint(Warn);
    /// A hit group has a shader of the wrong kind in one of its slots.
    HitGroup: "hit-group", Lint(Warn);
    /// The input has no shader of the name that was asked for.
    NoShader: "no-shader", Error;
    /// A compiled shader's reflection is cut short or inconsistent, so names or sizes are missing.
    UnreadableReflection: "unreadable-reflection", Warning;
    /// Part of what a shader uses is unknown, and so is not verified.
    NotVerified: "not-verified", Lint(Warn);
    /// A pattern in `[[shaders]]` matches no file.
    UnmatchedPattern: "unmatched-pattern", Lint(Warn);
    /// An entry point gets no signature, and so is not verified.
    UncheckedShader: "unchecked-shader", Lint(Allow);
    /// An inferred signature has root descriptors, which have no size to check accesses against.
    UncheckedBounds: "unchecked-bounds", Advice;
    /// A name has a suffix in generated code, since it is reserved there or would clash.
    Renamed: "renamed", Advice;
    /// A resource gets no index in generated code.
    Unnamed: "unnamed", Advice;
    /// A generated struct is right only if the shader is compiled without 16-bit types, or `-Zpr`.
    AssumedLayout: "assumed-layout", Advice;
    /// A constant buffer cannot be laid out, so generated code has no struct for it.
    NoStruct: "no-struct", Lint(Warn);
    /// Two signatures would get the same names in generated code.
    SameNames: "same-names", Lint(Warn);
    /// FXC refuses this form.
    NotInFxc: "not-in-fxc", Lint(Allow);
    /// A macro that is taken as a signature expands to nothing.
    EmptyMacro: "empty-macro", Lint(Warn);
    /// A comment begins with `rootsig:`, and says nothing that is understood.
    UnknownDirective: "unknown-directive", Lint(Warn);
}

impl Code {
    /// Whether its level can be chosen.
    pub const fn is_lint(self) -> bool {
        matches!(
            self.class(),
            Class::Lint(_) | Class::Advice | Class::Unsupported | Class::BindingError
        )
    }

    /// Whether it says that a signature does not fit a shader.
    pub(crate) const fn is_binding_error(self) -> bool {
        matches!(self.class(), Class::BindingError)
    }

    /// Whether it is an error in a build, whatever its level.
    pub(crate) const fn stops_builds(self) -> bool {
        matches!(self.class(), Class::Unsupported)
    }

    /// A lint's level where none is set, or `None` if the code then has its usual severity.
    pub(crate) const fn default_level(self) -> Option<Level> {
        match self.class() {
            Class::Lint(level) => Some(level),
            Class::BindingError => Some(Level::Warn),
            _ => None,
        }
    }

    /// The severity before lint levels are applied.
    pub(crate) const fn severity(self) -> Severity {
        match self.class() {
            Class::Error | Class::Unsupported | Class::BindingError => Severity::Error,
            Class::Warning | Class::Lint(_) => Severity::Warning,
            Class::Note | Class::Advice => Severity::Note,
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
