//! What a shader is read with.

use std::path::PathBuf;
use std::str::FromStr;

use rootsig::ParseOptionError;
use rootsig_shader::{MatrixOrder, Stage};

/// What a compiler is told beside the source, as far as that changes what the source means.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Folders to search after those of the including files.
    pub include_dirs: Vec<PathBuf>,
    /// Macros, each `NAME` or `NAME=VALUE` as in a C compiler's `-D`.
    pub defines: Vec<String>,
    /// The profile that `__SHADER_TARGET_*` describe.
    pub profile: Option<Profile>,
    /// The compiler that is asked for. [`is_fxc`](Self::is_fxc) says whose rules apply.
    pub compiler: Compiler,
    /// Whether the operands of `##` are expanded before they are joined, as FXC always does.
    pub expands_pasted_arguments: bool,
    /// Whether `#line` leaves `__LINE__` and `__FILE__` alone.
    pub ignores_line_directives: bool,
    /// `-Zpr` or `-Zpc`. With neither, matrices are assumed to be column-major.
    pub matrix_order: Option<MatrixOrder>,
    /// `-enable-16bit-types`. Without it they are assumed only if the shader names one.
    pub enables_16_bit_types: bool,
    /// `-HV`: the year that `__HLSL_VERSION` gives, if it is not DXC's default.
    pub language_version: Option<u32>,
    /// `-auto-binding-space`: the space of resources that name neither a register nor a space.
    pub auto_binding_space: Option<u32>,
    /// `-flegacy-resource-reservation`: whether an unused resource keeps its register from others.
    pub reserves_unused_registers: bool,
    /// `-pack-optimized`, under which the rows of inputs and outputs are not stated.
    pub packs_optimized: bool,
}

impl Options {
    /// Whether source is read by FXC's rules: because [`compiler`](Self::compiler) says so, or
    /// because the profile is of model 5 or below, which only FXC compiles.
    pub fn is_fxc(&self) -> bool {
        self.compiler == Compiler::Fxc || self.profile.is_some_and(|profile| profile.major <= 5)
    }

    /// The macros by which DXC tells of its arguments.
    pub(crate) fn argument_macros(&self) -> String {
        let version = self.language_version.unwrap_or(2021);
        let narrow =
            if self.enables_16_bit_types { "#define __HLSL_ENABLE_16_BIT 1\n" } else { "" };
        format!("#define __HLSL_VERSION {version}\n{narrow}")
    }

    pub(crate) fn expands_before_pasting(&self) -> bool {
        self.expands_pasted_arguments || self.is_fxc()
    }
}

/// A shader compiler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compiler {
    /// DXC, which predefines its version, the language's and the profile.
    #[default]
    Dxc,
    /// FXC, whose preprocessor is older and has other rules.
    Fxc,
}

/// A shader profile, such as `cs_6_6`, or a model alone, such as `6_6`. Get one by parsing its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    stage: Option<Stage>,
    major: u32,
    minor: u32,
}

/// Each profile's prefix, with its stage and DXC's number for that.
const STAGES: [(&str, Stage, u32); 9] = [
    ("ps", Stage::Pixel, 0),
    ("vs", Stage::Vertex, 1),
    ("gs", Stage::Geometry, 2),
    ("hs", Stage::Hull, 3),
    ("ds", Stage::Domain, 4),
    ("cs", Stage::Compute, 5),
    ("lib", Stage::Library, 6),
    ("ms", Stage::Mesh, 13),
    ("as", Stage::Amplification, 14),
];

/// The stage of the profiles that begin so.
pub(crate) fn stage_of_prefix(prefix: &str) -> Option<Stage> {
    STAGES.iter().find(|(known, ..)| *known == prefix).map(|&(_, stage, _)| stage)
}

/// What DXC defines whatever the profile. It descends from Clang 3.7.
pub(crate) const PREDEFINED: &str = "\
#define __hlsl_dx_compiler 1
#define __llvm__ 1
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 0
#define __DXC_VERSION_COMMITS 0
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
";

/// The macros that describe a profile, each with whether its value is a guess. What the profile
/// leaves open is as under DXC's `-T rootsig_1_1`.
pub(crate) fn target_macros(profile: Option<Profile>) -> [(String, bool); 2] {
    let stage = profile.and_then(Profile::stage);
    let number = STAGES.iter().find(|it| Some(it.1) == stage).map_or(16, |it| it.2);
    let (major, minor) = profile.map_or((0, 0), Profile::model);
    let model =
        format!("#define __SHADER_TARGET_MAJOR {major}\n#define __SHADER_TARGET_MINOR {minor}\n");
    [
        (format!("#define __SHADER_TARGET_STAGE {number}\n"), stage.is_none()),
        (model, profile.is_none()),
    ]
}

impl Profile {
    /// The stage, unless this is a model alone.
    pub fn stage(self) -> Option<Stage> {
        self.stage
    }

    /// The shader model's major and minor version.
    pub fn model(self) -> (u32, u32) {
        (self.major, self.minor)
    }

    /// The same model's profile for a stage.
    pub fn with_stage(self, stage: Stage) -> Self {
        Self { stage: Some(stage), ..self }
    }
}

impl FromStr for Profile {
    type Err = ParseOptionError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (stage, major, minor) = match name.split('_').collect::<Vec<_>>()[..] {
                [major, minor] => (None, major, minor),
                [stage, major, minor] => {
                    (Some(stage_of_prefix(&stage.to_ascii_lowercase())?), major, minor)
                }
                _ => return None,
            };
            // DXC numbers the offline library profile, `lib_6_x`, 15.
            let minor = if minor == "x" { 15 } else { minor.parse().ok()? };
            Some(Self { stage, major: major.parse().ok()?, minor })
        };
        parse().ok_or_else(|| {
            let forms = ["STAGE_MAJOR_MINOR, as in cs_6_6", "MAJOR_MINOR, as in 6_6"];
            ParseOptionError::new("profile", name, forms)
        })
    }
}
