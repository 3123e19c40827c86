//! What a shader needs of the global signature's flags.

use rootsig::RootFlags;
use rootsig::diagnostic::{Code, Diagnostic, Span};

use super::slots::Slots;
use crate::finding::Finding;
use crate::module::Shader;

pub(super) fn check(file: &str, shader: &Shader, global: Option<&Slots>) -> Vec<Finding> {
    let flags = global.map_or(RootFlags::empty(), |slots| slots.flags);
    let mut findings = Vec::new();
    let finding = |code: Code, title: &str, problem: String| {
        at_flags(global, code, title, format!("{} {problem}", shader.subject(file)))
    };
    let lack = |code: Code, need: &str, missing_flags: RootFlags| {
        let title = format!("a shader that {need} needs a root flag");
        Finding {
            missing_flags,
            ..finding(code, &title, format!("{need}; {}", add(global, missing_flags)))
        }
    };

    let denial = shader.stage.map_or(RootFlags::empty(), |it| flags & it.visibility().deny_flag());
    if !denial.is_empty()
        && let Some(resource) = shader.resources.iter().find(|it| it.required().next().is_some())
    {
        let used = resource.mention(resource.registers());
        let problem = format!("uses {used}, but `{denial}` shuts it out; remove the flag");
        findings.push(finding(
            Code::DeniedStage,
            "the root flags deny this stage its resources",
            problem,
        ));
    }
    let missing = shader.heap_flags - flags;
    if !missing.is_empty() {
        findings.push(lack(Code::NeedsHeapFlag, "indexes a descriptor heap", missing));
    }
    let input_layout = RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT;
    if shader.reads_vertex_buffers
        && !flags.intersects(input_layout | RootFlags::LOCAL_ROOT_SIGNATURE)
    {
        findings.push(lack(Code::PipelineFlags, "reads vertex buffers", input_layout));
    }
    findings
}

/// For a shader outside a state object, where a local signature has no place.
pub(super) fn refuse_local(file: &str, shader: &Shader, slots: &Slots) -> Option<Finding> {
    slots.flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE).then(|| {
        let message = format!(
            "{} needs a global signature, and this one is local; remove `LOCAL_ROOT_SIGNATURE`",
            shader.subject(file)
        );
        at_flags(
            Some(slots),
            Code::PipelineFlags,
            "a pipeline cannot have a local signature",
            message,
        )
    })
}

/// Advice to add flags.
fn add(global: Option<&Slots>, flags: RootFlags) -> String {
    let Some(slots) = global else {
        return format!("give it a global signature with `RootFlags({flags})`");
    };
    match (slots.flags_span, &slots.name) {
        (Some(_), None) => format!("add `{flags}` to `RootFlags`"),
        (Some(_), Some(_)) => format!("add `{flags}` to `RootFlags` in {}", slots.mention()),
        (None, None) => format!("add `RootFlags({flags})`"),
        (None, Some(_)) => format!("add `RootFlags({flags})` to {}", slots.mention()),
    }
}

fn at_flags(global: Option<&Slots>, code: Code, title: &str, message: String) -> Finding {
    let diagnostic = match global.map(|slots| slots.flags_span) {
        Some(Some(span)) => Diagnostic::new(code, span, message).with_caption("the flags"),
        Some(None) => Diagnostic::new(code, Span::at(0), message).with_caption("in this signature"),
        None => Diagnostic::new(code, Span::WHOLE, message),
    };
    Finding::new(diagnostic.with_title(title), global.map(|slots| slots.number))
}
