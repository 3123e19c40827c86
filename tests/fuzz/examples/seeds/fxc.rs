//! Shaders of each of FXC's models and stages, since the fixtures have only one.

use crate::container;
use crate::write_fxc::{self as fxc, Model, Rdef, instruction, program, range, shader, single};

const FLOAT4: u32 = 0x5555;

pub fn shaders() -> Vec<Vec<u8>> {
    let inputs = [fxc::words(&[1, 8, 32, 0, 0, 3, 0, 0xF]), b"POS\0".to_vec()].concat();
    let in_model = |model| {
        let [pixel, compute, vertex] =
            [fxc::PIXEL, fxc::COMPUTE, fxc::VERTEX].map(|it| program(it, model, &code(model)));
        [
            shader(&pixel, Some(&reflection(model))),
            shader(&compute, None),
            container(&[(*b"ISGN", &inputs), (*b"SHDR", &vertex)]),
        ]
    };
    [0x40, 0x41, 0x50, 0x51].into_iter().flat_map(in_model).collect()
}

fn code(model: Model) -> Vec<Vec<u32>> {
    let declare = |opcode, register, more: &[u32]| match model {
        0x51 => range(opcode, register, [register, register + 1, 0], more),
        _ => single(opcode, register, more),
    };
    let immediate_constant_buffer = vec![53 | 3 << 11, 6, 0, 0, 0, 0];
    let append_to_u2 = instruction(178, &[2 << 20 | 3 << 25, 0, 2, 1 << 20, 1, 1 << 20, 2]);
    vec![
        immediate_constant_buffer,
        declare(fxc::CBUFFER, 0, &[6]),
        declare(fxc::CBUFFER, 2, &[2]),
        declare(fxc::SAMPLER, 0, &[]),
        declare(fxc::COMPARISON_SAMPLER, 2, &[]),
        declare(fxc::TEXTURE_2D, 1, &[FLOAT4]),
        declare(fxc::RAW, 4, &[]),
        declare(fxc::RW_TEXTURE_3D, 0, &[FLOAT4]),
        declare(fxc::RW_STRUCTURED, 2, &[12]),
        append_to_u2,
    ]
}

fn reflection(model: Model) -> Vec<u8> {
    let mut rdef = Rdef::new(model);
    let [matrix, pairs, float3] =
        [[3, 4, 4, 0], [1, 1, 2, 2], [1, 1, 3, 0]].map(|it| rdef.floats(it));
    let light = rdef.structure("Light", 2, &[("colour", float3, 0), ("direction", float3, 16)]);
    rdef.buffer("Frame", &[("view", matrix, 0, 64), ("taps", pairs, 64, 24)]);
    rdef.buffer("lights", &[("lights", light, 0, 60)]);
    for (name, input_type, register) in
        [("Frame", 0, 0), ("lights", 0, 2), ("planes", 2, 1), ("shadow", 3, 2), ("target", 4, 0)]
    {
        rdef.binding(name, input_type, [register, 2, 0]);
    }
    rdef.finish()
}
