// Choose MaterialRS above the picture to see its shader record.
GlobalRootSignature SceneRS = { "DescriptorTable(UAV(u0)), SRV(t0)" };
LocalRootSignature MaterialRS = {
    "RootConstants(num32BitConstants = 3, b0, space = 1), SRV(t0, space = 1)"
};
TriangleHitGroup Surface = { "", "Hit" };
SubobjectToExportsAssociation SurfaceUsesMaterial = { "MaterialRS", "Surface" };

RWTexture2D<float4> image : register(u0);
RaytracingAccelerationStructure scene : register(t0);
cbuffer Material : register(b0, space1) { float3 colour; };
StructuredBuffer<float> shades : register(t0, space1);

struct Payload { float3 colour; };

[shader("raygeneration")]
void Generate() {
    uint2 pixel = DispatchRaysIndex().xy;
    RayDesc ray = { float3(pixel, 0), 0, float3(0, 0, 1), 1000 };
    Payload payload = { float3(0, 0, 0) };
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
    image[pixel] = float4(payload.colour, 1);
}

[shader("closesthit")]
void Hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.colour = colour * shades[PrimitiveIndex()];
}
