//! The signatures in a state object.

use std::collections::HashMap;
use std::ops::Deref;

use rootsig::{Description, RootSignature};

use crate::library::Scope;
use crate::verify::Slots;

/// Who put a signature there.
#[derive(Debug)]
pub(super) enum Owner {
    Library,
    /// The program, for these exports or by default.
    Program(Vec<String>),
}

#[derive(Debug)]
pub(super) struct Signature {
    pub description: Description,
    pub slots: Slots,
    pub scope: Scope,
    pub owner: Owner,
    /// The number of the first that has the same bytes. Such twins are never in conflict.
    pub definition: usize,
}

impl Signature {
    pub fn name(&self) -> &str {
        self.slots.name.as_deref().unwrap_or_default()
    }
}

/// Dereferences to the signatures, by number.
#[derive(Debug, Default)]
pub(super) struct Signatures {
    list: Vec<Signature>,
    definitions: HashMap<Vec<u8>, usize>,
}

impl Signatures {
    pub fn add(&mut self, name: &str, scope: Scope, signature: &RootSignature, owner: Owner) {
        let number = self.list.len();
        let definition = *self.definitions.entry(signature.rts0()).or_insert(number);
        let slots = Slots::new(signature, number, Some(name));
        self.list.push(Signature {
            description: Description::clone(signature),
            slots,
            scope,
            owner,
            definition,
        });
    }
}

impl Deref for Signatures {
    type Target = [Signature];

    fn deref(&self) -> &[Signature] {
        &self.list
    }
}
