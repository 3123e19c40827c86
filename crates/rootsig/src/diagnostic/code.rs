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
    ($(#[doc = $summary:literal] $code:ident: $name:literal, $class:expr, $caption:literal;)*) => {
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
                (const { &[$($name),*] })[self as usize]
            }

            /// One sentence on what the code means.
            pub const fn summary(self) -> &'static str {
                [$($summary),*][self as usize].trim_ascii()
            }

            /// What to call the place of a diagnostic that has no caption of its own.
            #[cfg(feature = "render")]
            pub(super) const fn caption(self) -> &'static str {
                [$($caption),*][self as usize]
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
    Syntax: "syntax", Error, "unexpected";
    /// A word before `(` is no element's keyword.
    UnknownElement: "unknown-element", Error, "no such element";
    /// An element has no argument of this name.
    UnknownArgument: "unknown-argument", Error, "no such argument";
    /// A value is not one that its field takes.
    UnknownValue: "unknown-value", Error, "no such value";
    /// An element is inside a table and belongs outside, or the reverse.
    MisplacedElement: "misplaced-element", Error, "out of place";
    /// An argument is given twice.
    DuplicateArgument: "duplicate-argument", Error, "given again";
    /// An argument that has no default is missing.
    MissingArgument: "missing-argument", Error, "incomplete";
    /// A number is malformed, or does not fit its type.
    InvalidNumber: "invalid-number", Error, "not a valid number";
    /// A register is malformed, or has the wrong letter for its element.
    WrongRegister: "wrong-register", Error, "not a valid register";
    /// A flag exists only on Xbox.
    XboxExtension: "xbox-extension", Unsupported, "only on Xbox";
    /// `RootFlags` appears twice.
    RepeatedRootFlags: "repeated-root-flags", Error, "given again";
    /// A register space is one that the system reserves.
    ReservedSpace: "reserved-space", Error, "a reserved space";
    /// A range has no descriptors.
    EmptyRange: "empty-range", Error, "no descriptors";
    /// A table holds both samplers and views.
    MixedTable: "mixed-table", Error, "the other kind of range";
    /// A range is appended after one that never ends.
    AppendAfterUnbounded: "append-after-unbounded", Error, "has nowhere to begin";
    /// Registers run past the last one.
    RegisterOverflow: "register-overflow", Error, "runs too far";
    /// A range runs past the last offset in its table.
    OffsetOverflow: "offset-overflow", Error, "runs too far";
    /// A stage would see one register bound twice.
    Overlap: "overlap", Error, "bound again";
    /// Flags or sampler settings contradict each other.
    Conflict: "conflict", Error, "contradictory";
    /// Flags need a later version than the target.
    NeedsVersion: "needs-version", Error, "too new for the target";
    /// A sampler setting is outside its range.
    OutOfRange: "out-of-range", Error, "out of range";
    /// A `GlobalRootSignature` has `LOCAL_ROOT_SIGNATURE`.
    LocalInGlobal: "local-in-global", Error, "makes it local";
    /// A preprocessor directive or macro call is malformed, or `#error` was reached.
    Preprocessor: "preprocessor", Error, "the preprocessor stops at this";
    /// Something other than string literals stands where a signature is due.
    NotAString: "not-a-string", Error, "a string is needed";
    /// The input holds no root signature, or none of the name that was asked for.
    NoSignature: "no-signature", Error, "no signature for this";
    /// The input holds several signatures, and none was chosen.
    AmbiguousSignature: "ambiguous-signature", Error, "could mean several";
    /// A file cannot be read or written.
    Io: "io", Error, "cannot be opened";
    /// A file is not text in an encoding that can be told.
    Encoding: "encoding", Error, "not text";
    /// The input exceeds one of the stated limits.
    Limit: "limit", Error, "over the limit";
    /// A binary, dump, LLVM IR module or JSON document is cut short or inconsistent.
    Malformed: "malformed", Error, "reading stops at this";
    /// `rootsig.toml` or a `// rootsig:` comment is malformed, or has a key or value that is unknown.
    Config: "config", Error, "not a valid setting";
    /// A file on disk is not what would be written to it.
    Stale: "stale", Error, "out of date";
    /// A shader uses a register that no one range binds for its stage.
    Unbound: "unbound", BindingError, "not bound";
    /// A shader uses a root descriptor as a texture, a typed buffer or a buffer with a counter.
    NeedsTable: "needs-table", BindingError, "needs a table";
    /// A shader binds something, and a `DENY_` flag shuts its stage out.
    DeniedStage: "denied-stage", BindingError, "shut out";
    /// A shader indexes a descriptor heap, and the signature lacks the flag for that.
    NeedsHeapFlag: "needs-heap-flag", BindingError, "lacks the flag";
    /// The shaders of one pipeline have different signatures embedded.
    SignatureMismatch: "signature-mismatch", Error, "has another signature";
    /// A container does not record its bindings in a form that can be read.
    CannotVerify: "cannot-verify", Error, "cannot be verified";
    /// A shader's input or output cannot be given a place.
    Unpackable: "unpackable", Error, "cannot be packed";
    /// A pipeline could not be made from a shader with these root flags.
    PipelineFlags: "pipeline-flags", Lint(Warn), "has the wrong flags";
    /// None of the shaders uses a parameter.
    UnusedParameter: "unused-parameter", Advice, "never used";
    /// A parameter is visible to all stages, and only one uses it.
    WideVisibility: "wide-visibility", Advice, "visible to all stages";
    /// A container's digest does not match its contents.
    WrongDigest: "wrong-digest", Lint(Warn), "the digest";
    /// LLVM's dump, or a container's JSON, cannot hold the input exactly.
    LossyDump: "lossy-dump", Warning, "not kept exactly";
    /// Converting to an earlier version dropped flags.
    DroppedFlags: "dropped-flags", Note, "loses its flags";
    /// Decompiled text would be shorter under another `--compat`.
    DecompileOptions: "decompile-options", Note, "the signature";
    /// A global signature costs over 64 DWORDs.
    RootCost: "root-cost", Lint(Warn), "over the limit";
    /// A local signature's arguments take over 4,064 bytes.
    LocalSize: "local-size", Lint(Warn), "does not fit";
    /// A local signature has other root flags, or a visibility but `ALL`.
    LocalScope: "local-scope", Lint(Warn), "not for a local signature";
    /// A parameter is visible only to a stage that a `DENY_` flag shuts out.
    DeniedParameter: "denied-parameter", Lint(Warn), "no stage can use this";
    /// A table has no range, or constants number 0.
    EmptyParameter: "empty-parameter", Lint(Warn), "binds nothing";
    /// A sampler has a comparison function that its filter ignores.
    UnusedComparison: "unused-comparison", Lint(Warn), "has no effect";
    /// Samplers have settings that Direct3D refuses.
    SamplerState: "sampler-state", Lint(Warn), "Direct3D refuses this";
    /// Clang would read a number as octal, and get another value.
    LeadingZero: "leading-zero", Lint(Warn), "octal in Clang";
    /// DXC accepts something that LLVM refuses as wrong.
    DubiousInDxc: "dubious-in-dxc", Lint(Warn), "only DXC takes this";
    /// A string literal has an escape sequence that C does not define.
    UnknownEscape: "unknown-escape", Lint(Warn), "no such escape";
    /// A literal follows a signature's macro, and is not part of it.
    LostLine: "lost-line", Lint(Warn), "left out of the signature";
    /// An included file cannot be found.
    MissingInclude: "missing-include", Lint(Warn), "not found";
    /// A signature or generated code depends on the shader profile, and none was given.
    NeedsProfile: "needs-profile", Lint(Warn), "depends on the profile";
    /// DXC refuses this form.
    NotInDxc: "not-in-dxc", Lint(Allow), "not in DXC";
    /// Clang 22 refuses this form.
    NotInClang: "not-in-clang", Lint(Allow), "not in Clang";
    /// An unbounded range promises that all of its descriptors are set and static.
    UnboundedStatic: "unbounded-static", Lint(Allow), "static by default";
    /// The signature needs more than the chosen binding tier allows.
    BindingTier: "binding-tier", Lint(Warn), "over the tier's limit";
    /// A container's digest is zero.
    ZeroDigest: "zero-digest", Lint(Warn), "the digest";
    /// A signature is declared with a word that is nearly `RootSignature`, or a subobject's keyword.
    MisspeltKeyword: "misspelt-keyword", Lint(Warn), "not a keyword";
    /// A signature in a branch of an `#if` that is not taken has an error.
    UntakenBranch: "untaken-branch", Lint(Warn), "wrong if this branch is taken";
    /// A check found no signature that it could read.
    NothingChecked: "nothing-checked", Lint(Warn), "not checked";
    /// Root constants are fewer than the shader's buffer needs.
    TooFewConstants: "too-few-constants", Lint(Warn), "too small";
    /// An array in root constants is given an index that is no constant.
    IndexedConstants: "indexed-constants", Lint(Warn), "root constants";
    /// A static sampler's filter compares and the shader's sampler does not, or the reverse.
    SamplerKind: "sampler-kind", Lint(Warn), "the other kind of sampler";
    /// An entry point uses two resources that are declared in one register.
    SharedRegister: "shared-register", Lint(Warn), "in the same register";
    /// A library's export would get signatures that are in conflict, or one that cannot be given.
    WrongAssociation: "wrong-association", BindingError, "wrongly associated";
    /// A stage reads what the stage before it does not write, or writes in another place or type.
    StageMismatch: "stage-mismatch", Lint(Warn), "does not link";
    /// A payload or attributes are larger than their `RaytracingShaderConfig` allows.
    ShaderConfig: "shader-config", Lint(Warn), "too large";
    /// A hit group has a shader of the wrong kind in one of its slots.
    HitGroup: "hit-group", Lint(Warn), "the wrong kind of shader";
    /// The input has no shader of the name that was asked for.
    NoShader: "no-shader", Error, "no such shader";
    /// A compiled shader's reflection is cut short or inconsistent, so names or sizes are missing.
    UnreadableReflection: "unreadable-reflection", Warning, "cannot be read";
    /// Part of what a shader uses is unknown, and so is not verified.
    NotVerified: "not-verified", Lint(Warn), "not fully known";
    /// A pattern in `[[shaders]]` matches no file.
    UnmatchedPattern: "unmatched-pattern", Lint(Warn), "matches nothing";
    /// An entry point gets no signature, and so is not verified.
    UncheckedShader: "unchecked-shader", Lint(Allow), "gets no signature";
    /// An inferred signature has root descriptors, which have no size to check accesses against.
    UncheckedBounds: "unchecked-bounds", Advice, "has no size";
    /// A name has a suffix in generated code, since it is reserved there or would clash.
    Renamed: "renamed", Advice, "gets another name";
    /// A resource gets no index in generated code.
    Unnamed: "unnamed", Advice, "gets no index";
    /// A generated struct is right only if the shader is compiled without 16-bit types, or `-Zpr`.
    AssumedLayout: "assumed-layout", Advice, "laid out by default rules";
    /// A buffer cannot be laid out, so generated code has no struct for it.
    NoStruct: "no-struct", Lint(Warn), "cannot be laid out";
    /// Two signatures would get the same names in generated code.
    SameNames: "same-names", Lint(Warn), "has the same names";
    /// FXC refuses this form.
    NotInFxc: "not-in-fxc", Lint(Allow), "not in FXC";
    /// A macro that is taken as a signature expands to nothing.
    EmptyMacro: "empty-macro", Lint(Warn), "expands to nothing";
    /// A comment begins with `rootsig:`, and says nothing that is understood.
    UnknownDirective: "unknown-directive", Lint(Warn), "no such directive";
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
