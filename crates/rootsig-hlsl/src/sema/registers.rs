//! What a declaration's `register` annotations come to. Each compiler heeds different ones.

use rootsig::ResourceKind;
use rootsig_shader::{ROW_BYTES, Stage};

use super::target::Dialect;
use super::types::Resolver;
use crate::ast::{Register, Storage};

/// What a declaration asks for. The compiler chooses the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Asked {
    pub register: Option<u32>,
    pub space: Option<u32>,
}

/// What the resolver's item asks for its resources of one kind, unless that is not understood.
/// `is_held` says that they are in a struct or, for DXC, in a `cbuffer`.
pub(super) fn asked(
    resolver: Resolver,
    kind: ResourceKind,
    is_held: bool,
    stage: Option<Stage>,
) -> Option<Asked> {
    let item = resolver.index.item(resolver.item);
    let mut registers = item.registers().iter();
    registers.clone().all(|it| it.is_understood).then_some(())?;
    let has_letter = |it: &&Register| it.letter() == Some(kind.letter());
    let chosen = match resolver.target.dialect {
        Dialect::Dxc if is_held => {
            let register = registers.rfind(has_letter).and_then(Register::number);
            return Some(Asked { register, space: Some(0) });
        }
        // Whatever their profiles and letters, each overrides those before it.
        Dialect::Dxc => {
            return Some(registers.fold(Asked::default(), |before, it| Asked {
                register: it.number().or(before.register),
                space: it.space.or(it.slot.and(Some(0))),
            }));
        }
        Dialect::Fxc50 => for_profile(resolver, kind.letter(), stage)?,
        // It gives a struct's resources one range, which is not theirs.
        Dialect::Fxc51 if is_held => return None,
        Dialect::Fxc51 => registers.next(),
    };
    let Some(chosen) = chosen else { return Some(Asked::default()) };
    let ignores_subscript = resolver.target.dialect == Dialect::Fxc50 && item.variable().is_none();
    let register = if ignores_subscript { chosen.number() } else { subscripted(resolver, chosen) };
    Some(Asked { register: Some(register?), space: chosen.space })
}

/// The offset that the resolver's variable asks for in its buffer, unless that is not understood.
pub(super) fn offset(resolver: Resolver, stage: Option<Stage>) -> Option<Option<u32>> {
    let variable = resolver.index.item(resolver.item).variable()?;
    if variable.storage != Storage::Uniform {
        return Some(variable.annotations.offset);
    }
    let registers = &variable.annotations.registers;
    if registers.is_empty() || resolver.variable_type().is_object() {
        return Some(None);
    }
    registers.iter().all(|it| it.is_understood).then_some(())?;
    let row = match resolver.target.is_dxc() {
        // DXC takes any letter for `c`, even that of a struct's resources.
        true => registers.last()?.number()?,
        false => match for_profile(resolver, 'c', stage)? {
            Some(register) => subscripted(resolver, register)?,
            None => return Some(None),
        },
    };
    row.checked_mul(ROW_BYTES).map(Some)
}

/// FXC's choice among the annotations with this letter. `None` if it takes an unknown stage to tell.
fn for_profile<'a>(
    resolver: Resolver<'a>,
    letter: char,
    stage: Option<Stage>,
) -> Option<Option<&'a Register>> {
    let registers = resolver.index.item(resolver.item).registers().iter();
    let mut registers = registers.filter(|it| it.letter() == Some(letter));
    if stage.is_none() && registers.clone().any(|it| it.stage.is_some()) {
        return None;
    }
    Some(registers.find(|it| {
        it.stage.is_none_or(|own| Some(own) == stage)
            && it.model.is_none_or(|own| Some(own) == resolver.target.model)
    }))
}

/// FXC takes `t2[3]` for `t5`, and DXC for `t2`.
fn subscripted(resolver: Resolver, register: &Register) -> Option<u32> {
    let index = register.subscript.as_ref().map_or(Some(0), |it| resolver.value(it)?.to_u32());
    register.number()?.checked_add(index?)
}
