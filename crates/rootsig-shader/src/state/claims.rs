//! Resolves associations: of all the signatures that are meant for an export, which one it gets.

use std::collections::{HashMap, HashSet};

use super::signature::{Owner, Signature};
use crate::library::{HitGroup, Library, Scope};
use crate::module::Shader;

/// How a signature came to be meant for an export. A later way overrides an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A subobject that no association names.
    Declared,
    LibraryDefault,
    LibraryExplicit,
    ProgramDefault,
    ProgramExplicit,
}

/// The signature with the best claim on an export.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    rank: Rank,
    pub signature: usize,
    /// A different signature with as good a claim.
    pub rival: Option<usize>,
}

impl Claim {
    pub fn is_default(self) -> bool {
        matches!(self.rank, Rank::Declared | Rank::LibraryDefault | Rank::ProgramDefault)
    }
}

pub(super) struct Claims<'a> {
    signatures: &'a [Signature],
    hit_groups: HashMap<&'a str, &'a HitGroup>,
    /// By the export's name, or under `None` for a default.
    best: HashMap<(Option<&'a str>, Scope), Claim>,
}

impl<'a> Claims<'a> {
    pub fn new(library: &'a Library, signatures: &'a [Signature]) -> Self {
        let hit_groups = library.hit_groups.iter().map(|it| (&*it.name, it)).collect();
        let mut claims = Self { signatures, hit_groups, best: HashMap::new() };
        let associated: HashSet<&str> =
            library.associations.iter().map(|it| &*it.subobject).collect();
        let mut declared = HashMap::new();
        for (number, signature) in signatures.iter().enumerate() {
            let name = signature.name();
            match &signature.owner {
                Owner::Program(exports) => claims.associate(number, exports),
                Owner::Library if associated.contains(name) => drop(declared.insert(name, number)),
                Owner::Library => {
                    claims.stake(
                        None,
                        Claim { rank: Rank::Declared, signature: number, rival: None },
                    );
                }
            }
        }
        for association in &library.associations {
            if let Some(&number) = declared.get(&*association.subobject) {
                claims.associate(number, &association.exports);
            }
        }
        claims
    }

    fn associate(&mut self, signature: usize, exports: &'a [String]) {
        let rank = match (&self.signatures[signature].owner, exports) {
            (Owner::Library, []) => Rank::LibraryDefault,
            (Owner::Library, _) => Rank::LibraryExplicit,
            (Owner::Program(_), []) => Rank::ProgramDefault,
            (Owner::Program(_), _) => Rank::ProgramExplicit,
        };
        let claim = Claim { rank, signature, rival: None };
        if exports.is_empty() {
            self.stake(None, claim);
        }
        for export in exports {
            self.stake(Some(export), claim);
            // What a hit group gets, each of its shaders gets.
            let group = self.hit_groups.get(&**export).copied();
            for shader in group.into_iter().flat_map(HitGroup::shaders) {
                self.stake(Some(shader), claim);
            }
        }
    }

    fn stake(&mut self, export: Option<&'a str>, claim: Claim) {
        let signature = &self.signatures[claim.signature];
        let best = self.best.entry((export, signature.scope)).or_insert(claim);
        if claim.rank > best.rank {
            *best = claim;
        } else if claim.rank == best.rank
            && signature.definition != self.signatures[best.signature].definition
        {
            best.rival.get_or_insert(claim.signature);
        }
    }

    /// The best claim on an export that a default can reach.
    pub fn on_name(&self, name: &str, scope: Scope) -> Option<Claim> {
        let claims = [Some(name), None].map(|export| self.best.get(&(export, scope)).copied());
        claims.into_iter().flatten().max_by_key(|claim| claim.rank)
    }

    pub fn on_shader(&self, shader: &Shader, scope: Scope) -> Option<Claim> {
        let name = shader.name.as_deref().unwrap_or_default();
        // A default goes only where it makes sense, and a local one needs a record.
        if scope == Scope::Local && shader.stage.is_some_and(|stage| stage.record_kind().is_none())
        {
            return self.best.get(&(Some(name), scope)).copied();
        }
        self.on_name(name, scope)
    }

    /// A hit group has what its shaders have.
    pub fn on_group(&self, group: &HitGroup, scope: Scope) -> Option<Claim> {
        group.shaders().chain([&*group.name]).find_map(|name| self.on_name(name, scope))
    }
}
