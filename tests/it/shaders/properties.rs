//! What holds for generated shaders and interfaces.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::{any, prop_oneof};
use proptest::sample::{Index, select};
use rootsig::container::{Container, Digest, Part};
use rootsig::{Compat, Options};
use rootsig_dxil::Bindings;
use rootsig_dxil::io::{IoSignature, Layout};
use rootsig_dxil::pack::{Side, Strategy, interface_of};
use rootsig_dxil::psv::{Psv, StageInfo};
use rootsig_shader::{Placement, Shader, Verifier, infer};

use super::generate::{STAGES, check, interface, psv, resource, signature};
use super::{PIPELINE, container, embed, sample};
use crate::support::compile;

const LAYOUTS: [Layout; 2] = [Layout::Dxc, Layout::Llvm];
const STRATEGIES: [Strategy; 2] = [Strategy::PrefixStable, Strategy::Optimized];

fn for_each_psv(cases: u32, test: impl Fn(Psv)) {
    for version in 0..=4 {
        for (stage, layout) in STAGES.into_iter().flat_map(|it| LAYOUTS.map(|layout| (it, layout)))
        {
            check(cases, psv(version, stage, layout), &test);
        }
    }
}

#[test]
fn packed_elements_never_overlap() {
    check(600, interface(), |(interface, side)| {
        for strategy in STRATEGIES {
            let packed = interface.pack(side, strategy).unwrap();
            let mut taken = HashSet::new();
            for (element, place) in interface.side(side).iter().zip(&packed.places) {
                let Some((row, col)) = place.start() else { continue };
                for row in (u32::from(row)..).take(element.rows as usize) {
                    for col in col..col + element.cols {
                        assert!(row < 32 && col < 4, "{strategy:?}");
                        assert!(taken.insert((element.stream, row, col)), "{strategy:?}");
                    }
                }
            }
            assert_eq!(packed.rows_used, taken.iter().map(|it| it.1 + 1).max().unwrap_or(0));
        }
    });
}

#[test]
fn prefix_stable_places_stay_put_when_elements_are_appended() {
    check(300, (interface(), any::<Index>()), |((mut interface, side), cut)| {
        let all = interface.pack(side, Strategy::PrefixStable).unwrap().places;
        let kept = cut.index(all.len() + 1);
        interface.side_mut(side).truncate(kept);
        assert_eq!(interface.pack(side, Strategy::PrefixStable).unwrap().places, all[..kept]);
    });
}

#[test]
fn what_infer_prints_passes_verify_within_64_dwords() {
    let resources = prop_oneof![vec(resource(), 0..6), vec(resource(), 20..60)];
    let shader = (select(&STAGES[..]), resources, 0..4_u64);
    check(200, vec(shader, 1..6), |described| {
        let build = |(stage, resources, heaps): (_, _, u64)| {
            let mut psv = Psv::new(StageInfo::Other(stage));
            psv.resources = resources;
            let features = (heaps << 25).to_le_bytes();
            let parts = [(Psv::NAME, &psv.write().unwrap()[..]), (*b"SFI0", &features[..])];
            Bindings::of(&Container::parse(&container(&parts)).unwrap()).unwrap().module.shaders
        };
        let shaders: Vec<Shader> = described.into_iter().flat_map(build).collect();
        let inferred = infer(&shaders, Placement::default(), &Options::default()).unwrap();
        let text = inferred.signature.decompile(Compat::default()).unwrap();
        let signature = compile(&text);
        assert!(signature.layout().cost <= 64, "{text}");
        let mut verifier = Verifier::new(&signature);
        for shader in &shaders {
            let findings = verifier.check("it", shader);
            assert!(findings.is_empty(), "{text}: {findings:?}");
        }
    });
}

#[test]
fn psv_round_trips() {
    for_each_psv(8, |written| {
        let bytes = written.write().unwrap();
        let mut read =
            Psv::read(Part::new(Psv::NAME, &bytes), Some(written.stage.stage())).unwrap();
        assert_eq!(read.write().unwrap(), bytes);
        // Where both layouts give the same bytes, either is right.
        read.layout = written.layout;
        assert_eq!(read, written);
    });
}

#[test]
fn signatures_round_trip() {
    for layout in LAYOUTS {
        check(200, (signature(layout), any::<bool>()), |(mut written, unpadded)| {
            written.unpadded = unpadded;
            let bytes = written.write().unwrap();
            let read = IoSignature::read(Part::new(IoSignature::INPUT, &bytes)).unwrap();
            assert_eq!(read.write().unwrap(), bytes);
            assert_eq!(read.entries.len(), written.entries.len());
            assert!(written.entries.iter().all(|entry| read.entries.contains(entry)));
        });
    }
}

#[test]
fn every_truncation_of_a_part_is_an_error() {
    for_each_psv(1, |psv| {
        let (bytes, stage) = (psv.write().unwrap(), Some(psv.stage.stage()));
        for length in 0..bytes.len() {
            let error = Psv::read(Part::new(Psv::NAME, &bytes[..length]), stage).unwrap_err();
            assert!(error.to_string().contains("PSV0, at byte offset"), "{error}");
        }
    });
    check(20, signature(Layout::Dxc), |mut signature| {
        signature.unpadded = true;
        let bytes = signature.write().unwrap();
        for length in 0..bytes.len() {
            let part = Part::new(IoSignature::OUTPUT, &bytes[..length]);
            let error = IoSignature::read(part).unwrap_err();
            assert!(error.to_string().contains("OSG1, at byte offset"), "{error}");
        }
    });
}

#[test]
fn a_mutated_container_never_panics_and_keeps_its_parts_through_json() {
    let signature = compile(PIPELINE);
    let names = ["pipeline-vs", "library", "packing/hs-15", "packing/gs-2", "packing/ms-11"];
    for name in names {
        let whole = embed(&sample(&format!("{name}.dxil")), PIPELINE);
        // Without the large opaque parts, most mutations land in what is decoded.
        let mut parts = Container::parse(&whole).unwrap().parts;
        parts.retain(|part| !matches!(&part.name, b"DXIL" | b"STAT"));
        let original = Container::new(parts).to_bytes(Digest::Unsigned);
        let byte = prop_oneof![any::<u8>(), select(&[0, 1, 4, 0xFF][..])];
        check(300, vec((any::<Index>(), byte), 1..4), |mutations| {
            let mut bytes = original.clone();
            mutations.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
            let Ok(container) = Container::parse(&bytes) else { return };
            for shader in Bindings::of(&container).into_iter().flat_map(|it| it.module.shaders) {
                Verifier::new(&signature).check(name, &shader);
                drop(infer([&shader], Placement::default(), &Options::default()));
            }
            if let Ok(interface) = interface_of(&container) {
                drop(Side::ALL.map(|side| STRATEGIES.map(|it| interface.pack(side, it))));
            }
            drop(rootsig_dxil::subobjects(&container));
            if let Ok((json, _)) = rootsig_dxil::inspect(&bytes) {
                let rebuilt = rootsig_dxil::assemble(&json, Digest::Unsigned).unwrap();
                assert_eq!(rebuilt, container.to_bytes(Digest::Unsigned));
            }
        });
    }
}
