//! The short way from one compiled shader's bytes to a verdict.
//!
//! For libraries, names and members, use [`Bindings`] and the `rootsig-shader` crate.

use std::marker::PhantomData;

use rootsig::container::Container;
use rootsig::diagnostic::Diagnostic;
use rootsig::{Error, Options, RootSignature};

use crate::bindings::Bindings;
use crate::codes::Stage;
use crate::error::cannot_verify;

/// A compiled graphics or compute shader, as far as a root signature is concerned.
#[derive(Clone, Debug)]
pub struct Shader(rootsig_shader::Shader);

impl Shader {
    /// Reads a container. It fails with `cannot-verify` on a library, and where the bindings are
    /// not recorded.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let mut module = Bindings::of(&Container::parse(bytes)?)?.module;
        match module.shaders.pop() {
            Some(shader) if module.library.is_none() => Ok(Self(shader)),
            _ => Err(cannot_verify(
                "this is a library, \
                 whose functions are bound by global and local signatures together",
            )),
        }
    }

    /// The shader's stage.
    pub fn stage(&self) -> Stage {
        self.0.stage.map_or(Stage::COMPUTE, Stage::of_model)
    }
}

/// Holds shaders against one signature. Diagnostics point into the signature's input.
pub struct Verifier<'a> {
    verifier: rootsig_shader::Verifier,
    signature: PhantomData<&'a RootSignature>,
}

impl<'a> Verifier<'a> {
    /// A verifier that has seen no shader.
    pub fn new(signature: &'a RootSignature) -> Self {
        Self { verifier: rootsig_shader::Verifier::new(signature), signature: PhantomData }
    }

    /// Every way in which the signature does not fit a shader. Messages call the shader `name`.
    pub fn check(&mut self, name: &str, shader: &Shader) -> Vec<Diagnostic> {
        self.verifier.check(name, &shader.0).into_iter().map(|it| it.diagnostic).collect()
    }

    /// Notes on the parameters that none of the shaders so far has used, or only one stage.
    pub fn notes(&self) -> Vec<Diagnostic> {
        self.verifier.notes()
    }
}

/// A signature that all of the shaders pass [verification](Verifier) with, within 64 DWORDs.
///
/// It is [`rootsig_shader::infer`]'s, with buffers placed as they are by default.
pub fn infer<'a>(
    shaders: impl IntoIterator<Item = &'a Shader>,
    options: &Options,
) -> Result<RootSignature, Error> {
    let shaders = shaders.into_iter().map(|shader| &shader.0);
    Ok(rootsig_shader::infer(shaders, Default::default(), options)?.signature)
}
