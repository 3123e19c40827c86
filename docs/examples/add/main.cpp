// Adds a bias to some vectors on the GPU. All that begins with `add::` is generated from add.hlsl, so
// no index, offset or layout is written twice.

#include <cstdio>
#include <exception>

#include "add.hpp"
#include "gpu.hpp"

constexpr UINT vectors = 3;
constexpr float input[vectors][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};

// One table holds both buffers. If that changes, this program is stale.
static_assert(add::root_table::source == add::root_table::target);

static Owned<ID3D12DescriptorHeap> make_table(Gpu &gpu, ID3D12Resource *source, ID3D12Resource *target) {
    auto table = gpu.heap(add::table_size::source);

    D3D12_SHADER_RESOURCE_VIEW_DESC srv = {};
    srv.Format = DXGI_FORMAT_R32G32B32A32_FLOAT;
    srv.ViewDimension = D3D12_SRV_DIMENSION_BUFFER;
    srv.Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING;
    srv.Buffer.NumElements = vectors;
    gpu.device->CreateShaderResourceView(source, &srv, gpu.descriptor(table.get(), add::offset::source));

    D3D12_UNORDERED_ACCESS_VIEW_DESC uav = {};
    uav.Format = srv.Format;
    uav.ViewDimension = D3D12_UAV_DIMENSION_BUFFER;
    uav.Buffer.NumElements = vectors;
    gpu.device->CreateUnorderedAccessView(target, nullptr, &uav, gpu.descriptor(table.get(), add::offset::target));
    return table;
}

static void run() {
    Gpu gpu;
    const auto signature =
        CREATE(ID3D12RootSignature, gpu.device->CreateRootSignature, 0, add::blob, sizeof(add::blob));
    const auto pipeline = gpu.pipeline(signature.get(), SHADER_PATH);
    const auto source = gpu.readable_buffer(input, sizeof(input));
    const auto target = gpu.writable_buffer(sizeof(input));
    const auto table = make_table(gpu, source.get(), target.get());

    add::Pass pass = {};
    pass.bias[0] = 100;
    pass.bias[3] = 0.5f;

    ID3D12DescriptorHeap *heaps[] = {table.get()};
    gpu.list->SetDescriptorHeaps(1, heaps);
    gpu.list->SetPipelineState(pipeline.get());
    gpu.list->SetComputeRootSignature(signature.get());
    gpu.list->SetComputeRoot32BitConstants(add::root_constants::Pass, sizeof(pass) / 4, &pass, 0);
    gpu.list->SetComputeRootDescriptorTable(add::root_table::source, table->GetGPUDescriptorHandleForHeapStart());
    gpu.list->Dispatch(vectors, 1, 1);

    float sums[vectors][4];
    gpu.finish(target.get(), sums, sizeof(sums));
    for (const auto &sum : sums)
        std::printf("%g %g %g %g\n", sum[0], sum[1], sum[2], sum[3]);
}

int main() {
    try {
        run();
    } catch (const std::exception &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
