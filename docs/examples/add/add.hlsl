#include "signature.hlsli"

Buffer<float4> source : register(t0);
RWBuffer<float4> target : register(u0);
cbuffer Pass : register(b0) { float4 bias; };

[RootSignature(ADD_RS)]
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    target[id.x] = source.Load(id.x) + bias;
}
