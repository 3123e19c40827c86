//! The reader of DXIL's metadata.
#![no_main]

use rootsig::container::Part;
use rootsig_dxil::ResourceType;
use rootsig_dxil::psv::{Psv, Resource, StageInfo};
use rootsig_fuzz::shaders::{check, part};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut psv = Psv::new(StageInfo::Compute {});
    let views = [ResourceType::SRV_TYPED, ResourceType::UAV_TYPED];
    for resource_type in [ResourceType::CBV, ResourceType::SAMPLER].into_iter().chain(views) {
        psv.resources.extend((0..4).map(|it| Resource::new(resource_type, 0, it, it)));
    }
    let written = psv.write().unwrap();
    let bindings = check(vec![Part::new(Psv::NAME, &written), part(*b"STAT", bytes)]);

    // Whatever the reflection says, the registers are PSV0's.
    let module = bindings.expect("reflection costs no verdict").module;
    let registers = module.shaders[0].resources.iter().map(|it| it.registers());
    assert!(registers.eq(psv.resources.iter().map(Resource::registers)));
});
