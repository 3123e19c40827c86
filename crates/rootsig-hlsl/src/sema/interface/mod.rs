//! A graphics stage's inputs and outputs: which signature each parameter is in.

mod signature;

use rootsig_shader::pack::{Interface, Side};
use rootsig_shader::{Io, Stage};
use signature::Signature;

use super::bindings::IoDeclarations;
use super::types::Resolver;
use crate::ast::symbol::Symbol;
use crate::ast::{Function, Topology, Trouble};
use crate::preprocess::trace::Trace;

const INPUT_PATCH: Symbol = Symbol::of("InputPatch");
const OUTPUT_PATCH: Symbol = Symbol::of("OutputPatch");
const STREAMS: [Symbol; 3] =
    [Symbol::of("PointStream"), Symbol::of("LineStream"), Symbol::of("TriangleStream")];

/// Those of the resolver's function, as a shader of this stage.
pub(super) fn read(resolver: Resolver, trace: &Trace, stage: Stage) -> (Io, IoDeclarations) {
    let sides = Side::ALL.map(|side| Signature::new(trace, stage, side));
    let mut reader = Reader { stage, sides };
    if let Some(function) = resolver.index.item(resolver.item).function() {
        reader.entry_point(resolver, function);
    }
    let has_default_packing = resolver.target.is_dxc() && !trace.options.packs_optimized;
    let mut io = Io::default();
    io.is_from_fxc = !resolver.target.is_dxc();
    let mut interface = Interface::new(stage);
    let locations = reader.sides.map(|mut signature| {
        let side = signature.side;
        *interface.side_mut(side) = std::mem::take(&mut signature.elements);
        if has_default_packing || !signature.is_packed() {
            signature.place(&interface);
        }
        (io[side].known, io[side].unknown) = (signature.varyings, signature.unknown);
        signature.locations
    });
    (io, IoDeclarations { interface, locations })
}

struct Reader<'a> {
    stage: Stage,
    sides: [Signature<'a>; 3],
}

impl<'a> Reader<'a> {
    fn side(&mut self, side: Side) -> &mut Signature<'a> {
        &mut self.sides[side as usize]
    }

    fn entry_point(&mut self, resolver: Resolver, function: &Function) {
        if !has_all_parameters(function) {
            return self.sides.iter_mut().for_each(|it| it.add_unknown(None));
        }
        let mut streams = 0..;
        for varying in &function.varyings {
            let name = varying.type_name.name.symbol;
            let (input, output) = match (self.stage, varying.topology) {
                (_, Some(Topology::Other)) => continue,
                (Stage::Mesh, Some(Topology::Primitives)) => (None, Some(Side::PatchOrPrimitive)),
                (Stage::Mesh, _) => (None, Some(Side::Output)),
                (Stage::Geometry, _) if STREAMS.contains(&name) => {
                    self.side(Side::Output).stream = streams.next().unwrap_or(u8::MAX);
                    (None, Some(Side::Output))
                }
                (Stage::Domain, _) if name != OUTPUT_PATCH => {
                    (Some(Side::PatchOrPrimitive), Some(Side::Output))
                }
                _ => (Some(Side::Input), Some(Side::Output)),
            };
            let sides = [input.filter(|_| varying.is_input), output.filter(|_| varying.is_output)];
            for side in sides.into_iter().flatten() {
                self.side(side).add_parameter(resolver, varying);
            }
        }
        if function.attributes.has_clip_planes {
            // The compiler adds them after `SV_Position`, which moves the rest.
            let outputs = self.side(Side::Output);
            outputs.add_unknown(Some("SV_ClipDistance"));
            outputs.placeable = Some(0);
        }
        if self.stage == Stage::Hull && self.patch_constants(resolver, function).is_none() {
            self.side(Side::PatchOrPrimitive).add_unknown(None);
        }
    }

    fn patch_constants(&mut self, resolver: Resolver, hull: &Function) -> Option<()> {
        let index = resolver.index;
        let named = index.named(hull.patch_function?);
        let mut bodies =
            named.filter_map(|id| Some((id, index.item(id).function().filter(|it| it.has_body)?)));
        let (id, function) =
            bodies.next().filter(|it| bodies.next().is_none() && has_all_parameters(it.1))?;
        for varying in function.varyings.iter().filter(|it| it.is_output) {
            self.side(Side::PatchOrPrimitive).add_parameter(resolver.at(id), varying);
        }
        Some(())
    }
}

fn has_all_parameters(function: &Function) -> bool {
    function.varyings.len() > *function.arity.end()
        && !matches!(function.mentions.trouble, Some((Trouble::Unreadable, _)))
}
