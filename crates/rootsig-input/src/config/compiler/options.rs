//! Every option of DXC 1.10 and FXC, with what it means here.

#![allow(missing_docs, reason = "the tables below say which option each name is")]

use rootsig::container::Part;
use rootsig::text::{count, quote};

/// What an option does to a run.
#[derive(Clone, Copy)]
pub enum Meaning {
    Switch(Switch),
    /// It has a value: joined to it, after a `:`, or in the next argument.
    Valued(Valued),
    /// It has this many values, and changes what source means.
    Source(usize, SourceOption),
    /// It has this many values, and bears only on compiling shaders.
    Idle(usize),
    /// It has this many values, and asks for an extra that rootsig cannot give.
    Unmet(usize, &'static str),
    /// It asks for a job that rootsig cannot do, in place of the usual one.
    Refused(&'static str),
}

#[derive(Clone, Copy)]
pub enum Switch {
    Help,
    Version,
    DenyWarnings,
    AllowWarnings,
    AllowUnknownOptions,
    WriteDepfile,
    PrintDependencies,
    PrintHeaders,
    SkipValidation,
    Extract,
    Strip(&'static [[u8; 4]]),
}

#[derive(Clone, Copy)]
pub enum Valued {
    Profile,
    ForcedVersion,
    Entry,
    Warning,
    DiagnosticsFormat,
    Encoding,
    Object,
    Header,
    Variable,
    Errors,
    Depfile,
    SignatureOutput,
    SetSignature,
    VerifySignature,
    SetPrivate,
    GetPrivate,
}

#[derive(Clone, Copy, Debug)]
pub enum SourceOption {
    Define,
    Include,
    RootSignatureDefine,
    HlslVersion,
    OldLanguage,
    SixteenBitTypes,
    RowMajor,
    ColumnMajor,
    AutoBindingSpace,
    LegacyResourceReservation,
    PackOptimized,
    LegacyMacroExpansion,
    IgnoreLineDirectives,
    Spirv,
    SpirvTarget,
}

pub const PRIVATE: [u8; 4] = *b"PRIV";
/// DXC's part, and FXC's two.
const DEBUG: &[[u8; 4]] = &[*b"ILDB", *b"SDBG", *b"SPDB"];
const REFLECTION: &[[u8; 4]] = &[*b"STAT", *b"RDEF"];

const SWITCHES: &[(&str, Switch)] = &[
    ("?", Switch::Help),
    ("help", Switch::Help),
    ("help-hidden", Switch::Help),
    ("version", Switch::Version),
    ("WX", Switch::DenyWarnings),
    ("Werror", Switch::DenyWarnings),
    ("no-warnings", Switch::AllowWarnings),
    ("w", Switch::AllowWarnings),
    ("Qunused-arguments", Switch::AllowUnknownOptions),
    ("MD", Switch::WriteDepfile),
    ("M", Switch::PrintDependencies),
    ("H", Switch::PrintHeaders),
    ("Vi", Switch::PrintHeaders),
    ("Vd", Switch::SkipValidation),
    ("extractrootsignature", Switch::Extract),
    ("Qstrip_rootsignature", Switch::Strip(&[Part::RTS0])),
    ("Qstrip_debug", Switch::Strip(DEBUG)),
    ("Qstrip_priv", Switch::Strip(&[PRIVATE])),
    ("Qstrip_reflect", Switch::Strip(REFLECTION)),
];

const VALUED: &[(&str, Valued)] = &[
    ("T", Valued::Profile),
    ("force-rootsig-ver", Valued::ForcedVersion),
    ("force_rootsig_ver", Valued::ForcedVersion),
    ("E", Valued::Entry),
    ("Wno-", Valued::Warning),
    ("fdiagnostics-format=", Valued::DiagnosticsFormat),
    ("encoding", Valued::Encoding),
    ("Fo", Valued::Object),
    ("Fh", Valued::Header),
    ("Vn", Valued::Variable),
    ("Fe", Valued::Errors),
    ("MF", Valued::Depfile),
    ("Frs", Valued::SignatureOutput),
    ("setrootsignature", Valued::SetSignature),
    ("verifyrootsignature", Valued::VerifySignature),
    ("setprivate", Valued::SetPrivate),
    ("getprivate", Valued::GetPrivate),
];

const SOURCE: &[(&str, usize, SourceOption)] = &[
    ("D", 1, SourceOption::Define),
    ("I", 1, SourceOption::Include),
    ("rootsig-define", 1, SourceOption::RootSignatureDefine),
    ("HV", 1, SourceOption::HlslVersion),
    ("Gec", 0, SourceOption::OldLanguage),
    ("enable-16bit-types", 0, SourceOption::SixteenBitTypes),
    ("Zpr", 0, SourceOption::RowMajor),
    ("Zpc", 0, SourceOption::ColumnMajor),
    ("auto-binding-space", 1, SourceOption::AutoBindingSpace),
    ("flegacy-resource-reservation", 0, SourceOption::LegacyResourceReservation),
    ("pack-optimized", 0, SourceOption::PackOptimized),
    ("pack_optimized", 0, SourceOption::PackOptimized),
    ("flegacy-macro-expansion", 0, SourceOption::LegacyMacroExpansion),
    ("ignore-line-directives", 0, SourceOption::IgnoreLineDirectives),
    ("spirv", 0, SourceOption::Spirv),
    ("fspv-target-env=", 1, SourceOption::SpirvTarget),
];

/// Names between blanks, with the meaning that they share.
const GROUPS: &[(&str, Meaning)] = &[
    (
        "O0 O1 O2 O3 Od Op Zi Zs Zss Zsb Gpp Gfa Gfp Ges Gis Gch Gdp Cc Ni No Lx d v verbose \
         nologo dumpbin all-warnings metal mergeUAVs matchUAVs Qembed_debug Qpdb_in_private \
         Qsource_in_debug_module Qkeep_reflect_in_dxil not_use_legacy_cbuf_load \
         export-shaders-only ignore-opt-semdefs preserve-intermediate-values skip-serialization \
         print-before-all print-after-all enable_unbounded_descriptor_tables res-may-alias \
         res_may_alias all-resources-bound all_resources_bound pack-prefix-stable \
         pack_prefix_stable",
        Meaning::Idle(0),
    ),
    (
        "validator-version default-linkage exports denorm \
         opt-disable opt-enable memdep-block-scan-limit import-binding-table binding-table-define \
         external external-fn precise-output print-before print-after ignore-semdef \
         override-semdef fspv-max-id shtemplate Fi Oconfig=",
        Meaning::Idle(1),
    ),
    (
        "opt-select fvk-b-shift fvk-s-shift fvk-t-shift fvk-u-shift fvk-bind-globals \
         fvk-bind-resource-heap fvk-bind-sampler-heap fvk-bind-counter-heap",
        Meaning::Idle(2),
    ),
    ("fvk-bind-register vkbr", Meaning::Idle(4)),
    ("Fc Fx", Meaning::Unmet(1, "writes no listing")),
    ("Fd", Meaning::Unmet(1, "writes no debug information")),
    ("Fre", Meaning::Unmet(1, "writes no reflection")),
    ("Fsh", Meaning::Unmet(1, "writes no shader hash")),
    ("Fl", Meaning::Unmet(1, "writes no library")),
    ("compress", Meaning::Unmet(0, "compresses nothing")),
    ("Qstrip_reflect_from_dxil", Meaning::Unmet(0, "leaves a shader's bitcode as it is")),
    ("P Po", Meaning::Refused("write preprocessed text")),
    ("ast-dump ast-dump-implicit Odump", Meaning::Refused("show a shader compiler's workings")),
    ("verify verify=", Meaning::Refused("test a shader compiler's diagnostics")),
    ("link recompile", Meaning::Refused("build shaders")),
    ("decompress", Meaning::Refused("decompress shaders")),
    (
        "unchanged skip-fn-body skip-static global-extern-by-default keep-user-macro \
         extract-entry-uniforms remove-unused-globals remove-unused-functions line-directive \
         decl-global-cb",
        Meaning::Refused("rewrite HLSL"),
    ),
];

/// How the names begin of whole families of idle options without a separate value.
const IDLE_FAMILIES: [&str; 5] = ["W", "f", "enable-", "disable-", "no-legacy-"];

/// An option as it was given.
pub struct Found<'a> {
    pub meaning: Meaning,
    /// The value that is in the same argument, if one is.
    pub joined: Option<&'a str>,
}

impl Meaning {
    fn values(self) -> usize {
        match self {
            Self::Switch(_) | Self::Refused(_) => 0,
            Self::Valued(_) => 1,
            Self::Source(values, _) | Self::Idle(values) | Self::Unmet(values, _) => values,
        }
    }
}

impl<'a> Found<'a> {
    /// Takes all of its values, and gives the first. `given` is its own argument.
    pub fn take_value<T: From<&'a str> + Default>(
        &self,
        given: &str,
        mut next: impl FnMut() -> Option<T>,
    ) -> Result<T, String> {
        let wanted = self.meaning.values();
        let mut first = self.joined.map(T::from);
        for _ in usize::from(first.is_some())..wanted {
            let needs = if wanted == 1 { "a value".to_owned() } else { count(wanted, "value") };
            first.get_or_insert(next().ok_or_else(|| format!("{} needs {needs}", quote(given)))?);
        }
        Ok(first.unwrap_or_default())
    }
}

fn all() -> impl Iterator<Item = (&'static str, Meaning)> {
    let switches = SWITCHES.iter().map(|&(name, switch)| (name, Meaning::Switch(switch)));
    let valued = VALUED.iter().map(|&(name, valued)| (name, Meaning::Valued(valued)));
    let source = SOURCE.iter().map(|&(name, values, it)| (name, Meaning::Source(values, it)));
    let grouped = GROUPS
        .iter()
        .flat_map(|&(names, meaning)| names.split(' ').map(move |name| (name, meaning)));
    switches.chain(valued).chain(source).chain(grouped)
}

/// The option that an argument is, without its `-` or `/`. The longest name that fits wins.
pub fn find(argument: &str) -> Option<Found<'_>> {
    let fits = |&(name, meaning): &(&str, Meaning)| {
        let may_join = name.ends_with('=') || meaning.values() == 1;
        argument == name || may_join && argument.starts_with(name)
    };
    let Some((name, meaning)) = all().filter(fits).max_by_key(|(name, _)| name.len()) else {
        let is_idle =
            !argument.contains(['/', '.']) || argument.starts_with('f') && argument.contains('=');
        let is_in_family = IDLE_FAMILIES.iter().any(|family| argument.starts_with(family));
        return (is_idle && is_in_family)
            .then_some(Found { meaning: Meaning::Idle(0), joined: None });
    };
    Some(found(name, meaning, argument))
}

/// The same for a whole name in the wrong letter case.
pub fn find_in_any_case(argument: &str) -> Option<Found<'_>> {
    let given = argument.split(':').next()?;
    let (name, meaning) = all().find(|(name, _)| name.eq_ignore_ascii_case(given))?;
    Some(found(name, meaning, argument))
}

fn found<'a>(name: &str, meaning: Meaning, argument: &'a str) -> Found<'a> {
    let rest = &argument[name.len()..];
    let value = rest.strip_prefix(':').unwrap_or(rest);
    let is_joined = !value.is_empty() || name.ends_with(['=', '-']);
    Found { meaning, joined: is_joined.then_some(value) }
}

/// An argument without its `-`, `--` or `/`, if it has one.
pub fn name_in(argument: &str) -> Option<&str> {
    argument.strip_prefix("--").or_else(|| argument.strip_prefix(['-', '/']))
}

/// The message for an argument that is no option.
pub fn unknown(given: &str) -> String {
    let names = all().map(|(name, _)| (name, name));
    let meant = rootsig::text::nearest(given.trim_start_matches(['-', '/']), names);
    let advice = meant.map_or(String::new(), |name| format!("; did you mean `-{name}`?"));
    format!("unknown option {}{advice}", quote(given))
}
