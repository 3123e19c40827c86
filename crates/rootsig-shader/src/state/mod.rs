//! A library in a state object: which signatures each export gets, and whether they fit.
//!
//! The rules are those of Raytracing.md and WorkGraphs.md in microsoft/DirectX-Specs.

mod check;
mod claims;
mod explain;
mod export;
mod rays;
mod signature;
mod unverified;

use rootsig::RootSignature;

pub use explain::Overview;
pub use export::Export;

use crate::finding::Finding;
use crate::library::Scope;
use crate::module::{Module, Shader};
use claims::Claims;
use signature::{Owner, Signatures};

/// A module's shaders, with the signatures that it declares and those that a program adds.
///
/// Signatures are numbered from 0, in the order in which they are added.
///
/// ```
/// use rootsig::ResourceKind;
/// use rootsig_shader::{Module, Resource, Scope, Shader, Shape, Stage, StateObject};
///
/// let mut miss = Shader::new(Some(Stage::Miss));
/// miss.name = Some("background".to_owned());
/// miss.resources.push(Resource::new(ResourceKind::Cbv, Shape::ConstantBuffer, 0).into());
/// let module = Module::new(vec![miss], Some(Default::default()));
///
/// let sky = rootsig::compile("RootFlags(LOCAL_ROOT_SIGNATURE), CBV(b0)", &Default::default())?;
/// let mut state = StateObject::new(&module);
/// state.associate("sky", Scope::Local, &sky, &["background".to_owned()]);
/// assert_eq!(state.exports()[0].local, Some(0));
/// assert_eq!(state.verify("rays.dxil"), []);
/// # Ok::<(), rootsig::Error>(())
/// ```
#[derive(Debug)]
pub struct StateObject<'a> {
    module: &'a Module,
    signatures: Signatures,
}

impl<'a> StateObject<'a> {
    /// A state object with no signatures yet.
    pub fn new(module: &'a Module) -> Self {
        Self { module, signatures: Signatures::default() }
    }

    /// Adds one of the library's own signatures, under the name that its associations use.
    pub fn declare(&mut self, name: &str, scope: Scope, signature: &RootSignature) {
        self.signatures.add(name, scope, signature, Owner::Library);
    }

    /// Adds a signature that the program associates with these functions and hit groups, or by
    /// default if there are none. It overrides the library's own. Messages call it `name`.
    pub fn associate(
        &mut self,
        name: &str,
        scope: Scope,
        signature: &RootSignature,
        exports: &[String],
    ) {
        self.signatures.add(name, scope, signature, Owner::Program(exports.to_vec()));
    }

    /// Each shader and then each hit group. Of signatures in conflict, the first is given.
    pub fn exports(&self) -> Vec<Export<'a>> {
        export::all(self.module, &self.claims())
    }

    /// Each export's signatures and record, and each signature's layout.
    pub fn explain(&self) -> Overview<'_> {
        Overview::new(self.exports(), &self.signatures)
    }

    /// The mistakes in associating alone: conflicts, and signatures of the wrong scope.
    pub fn check_associations(&self) -> Vec<Finding> {
        check::associations(self.module, &self.signatures, &self.claims())
    }

    /// The mistakes that no signature has a part in: a payload or attributes that are larger than
    /// their shader config allows, and a shader of the wrong kind in a hit group.
    pub fn check_ray_tracing(&self) -> Vec<Finding> {
        rays::check(self.module)
    }

    /// Every reason why the state object could not be made or would misbehave, and notes on what
    /// could not be checked or is unused. Messages call the module's file `file`.
    pub fn verify(&self, file: &str) -> Vec<Finding> {
        let mut findings = self.check_associations();
        let gaps = unverified::notes(file, self.module);
        let (errors, unused) = check::shaders(file, self.module, &self.signatures, &self.claims());
        findings.extend(errors);
        // A parameter may seem unused only because a shader was left out, or does not fit.
        let has_errors = findings.iter().any(|it| it.diagnostic.is_error());
        let is_whole = gaps.is_empty() && !has_errors && !self.module.is_partial;
        findings.extend(if is_whole { unused } else { gaps });
        findings.extend(self.check_ray_tracing());
        findings
    }

    /// The shaders, with only the resources that their local signatures leave to a global one.
    pub fn global_needs(&self) -> Vec<Shader> {
        let claims = self.claims();
        let without_local = |shader: &Shader| {
            let mut rest = shader.clone();
            if let Some(claim) = claims.on_shader(shader, Scope::Local) {
                let local = &self.signatures[claim.signature].slots;
                rest.resources.retain(|it| {
                    it.registers().is_none()
                        || it.required().any(|run| local.holding(shader, run).is_none())
                });
            }
            rest
        };
        self.module.shaders.iter().map(without_local).collect()
    }

    fn claims(&self) -> Claims<'_> {
        Claims::new(self.module.subobjects(), &self.signatures)
    }
}
