//! What every target for a reader of compiled shaders asserts.

use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::Source;
use rootsig_dxil::{Bindings, Summary};
use rootsig_shader::{Module, Placement, StateObject, Verifier};

/// The parts of one name in a seed that is a container, or else the input itself as that part.
/// So any compiled shader is a seed, and mutations need not keep its header right.
pub fn part(name: [u8; 4], input: &[u8]) -> Part<'_> {
    let inner = Container::parse(input).ok().and_then(|container| container.part(name));
    Part::new(name, inner.map_or(input, |part| part.data))
}

/// Reads a container of these parts. What is read must be fit to show, verify and infer from.
pub fn check(parts: Vec<Part>) -> Option<Bindings> {
    let bytes = Container::new(parts).to_bytes(Digest::Unsigned);
    let container = Container::parse(&bytes).ok()?;
    let summary = match Summary::of(&container) {
        Ok(summary) => summary,
        Err(error) => {
            crate::render(error.locate(&Source::opaque("input.cso")));
            return None;
        }
    };
    assert!(!summary.to_string().contains('\x1b'));
    let bindings = Bindings::of(&container).ok()?;
    assert!(bindings.warnings().iter().all(|it| it.message.contains("at byte offset")));
    assert!(bindings.module.to_json().ends_with('}'));
    check_inference(&bindings.module);
    check_state_object(&container, &bindings.module);
    Some(bindings)
}

fn check_inference(module: &Module) {
    let mut placement = Placement::default();
    placement.root_constants = true;
    let Ok(inferred) = rootsig_shader::infer(&module.shaders, placement, &Default::default())
    else {
        return;
    };
    assert!(inferred.signature.layout().cost <= 64);
    let mut verifier = Verifier::new(&inferred.signature);
    for shader in &module.shaders {
        assert_eq!(verifier.check("input.cso", shader), []);
    }
}

fn check_state_object(container: &Container, module: &Module) {
    let (Some(library), Ok(subobjects)) = (&module.library, rootsig_dxil::subobjects(container))
    else {
        return;
    };
    let mut state = StateObject::new(module);
    for (subobject, declared) in subobjects.iter().zip(&library.signatures) {
        assert_eq!(subobject.name, declared.name);
        if let Ok(signature) = rootsig::read::part(subobject.rts0, &Default::default()) {
            state.declare(&declared.name, declared.scope, &signature);
        }
    }
    let source = Source::opaque("input.cso");
    crate::render(state.verify("input.cso").into_iter().map(|it| it.diagnostic.locate(&source)));
    let overview = state.explain();
    assert!(!overview.to_string().contains('\x1b') && overview.to_json().ends_with('}'));
}
