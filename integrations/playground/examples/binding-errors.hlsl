// The signature is valid, but the shader has outgrown it.
#define MATERIAL_RS \
    "RootConstants(num32BitConstants = 4, b0), " \
    "DescriptorTable(SRV(t0, numDescriptors = 2)), " \
    "StaticSampler(s0)"

cbuffer Material : register(b0) { float4 tint; float gloss; };
Texture2D albedo : register(t0);
Texture2D normals : register(t1);
Texture2D emissive : register(t2);
SamplerState wrap : register(s0);

[RootSignature(MATERIAL_RS)]
float4 main(float2 uv : TEXCOORD) : SV_Target {
    float light = normals.Sample(wrap, uv).z * gloss;
    float4 lit = albedo.Sample(wrap, uv) * tint * light;
    return lit + emissive.Sample(wrap, uv);
}
