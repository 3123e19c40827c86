#include "gpu.hpp"

#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

void check(HRESULT result, const char *call) {
    if (FAILED(result)) {
        char code[16];
        std::snprintf(code, sizeof(code), "%#x", static_cast<unsigned>(result));
        throw std::runtime_error(std::string(call) + " failed with " + code);
    }
}

Gpu::Gpu() {
    void *object = nullptr;
    check(D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, __uuidof(ID3D12Device), &object),
          "D3D12CreateDevice");
    device.reset(static_cast<ID3D12Device *>(object));

    const auto type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    allocator = CREATE(ID3D12CommandAllocator, device->CreateCommandAllocator, type);
    list = CREATE(ID3D12GraphicsCommandList, device->CreateCommandList, 0, type, allocator.get(), nullptr);
}

Owned<ID3D12PipelineState> Gpu::pipeline(ID3D12RootSignature *signature, const char *shader_path) {
    std::ifstream file(shader_path, std::ios::binary);
    if (!file)
        throw std::runtime_error(std::string("cannot read ") + shader_path);
    const std::string shader(std::istreambuf_iterator<char>(file), {});

    D3D12_COMPUTE_PIPELINE_STATE_DESC description = {};
    description.pRootSignature = signature;
    description.CS = {shader.data(), shader.size()};
    return CREATE(ID3D12PipelineState, device->CreateComputePipelineState, &description);
}

Owned<ID3D12DescriptorHeap> Gpu::heap(UINT descriptors) {
    D3D12_DESCRIPTOR_HEAP_DESC description = {};
    description.Type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV;
    description.NumDescriptors = descriptors;
    description.Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE;
    return CREATE(ID3D12DescriptorHeap, device->CreateDescriptorHeap, &description);
}

D3D12_CPU_DESCRIPTOR_HANDLE Gpu::descriptor(ID3D12DescriptorHeap *heap, UINT offset) {
    const SIZE_T step = device->GetDescriptorHandleIncrementSize(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    return {heap->GetCPUDescriptorHandleForHeapStart().ptr + offset * step};
}

Owned<ID3D12Resource> Gpu::buffer(D3D12_HEAP_TYPE type, D3D12_RESOURCE_STATES state, std::size_t size) {
    D3D12_HEAP_PROPERTIES properties = {};
    properties.Type = type;

    D3D12_RESOURCE_DESC description = {};
    description.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER;
    description.Width = size;
    description.Height = 1;
    description.DepthOrArraySize = 1;
    description.MipLevels = 1;
    description.SampleDesc.Count = 1;
    description.Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR;
    if (type == D3D12_HEAP_TYPE_DEFAULT)
        description.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    return CREATE(ID3D12Resource, device->CreateCommittedResource, &properties, D3D12_HEAP_FLAG_NONE,
                  &description, state, nullptr);
}

Owned<ID3D12Resource> Gpu::readable_buffer(const void *data, std::size_t size) {
    auto upload = buffer(D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ, size);
    void *mapped = nullptr;
    check(upload->Map(0, nullptr, &mapped), "Map");
    std::memcpy(mapped, data, size);
    upload->Unmap(0, nullptr);
    return upload;
}

Owned<ID3D12Resource> Gpu::writable_buffer(std::size_t size) {
    return buffer(D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_UNORDERED_ACCESS, size);
}

void Gpu::finish(ID3D12Resource *written, void *data, std::size_t size) {
    D3D12_RESOURCE_BARRIER barrier = {};
    barrier.Transition.pResource = written;
    barrier.Transition.Subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES;
    barrier.Transition.StateBefore = D3D12_RESOURCE_STATE_UNORDERED_ACCESS;
    barrier.Transition.StateAfter = D3D12_RESOURCE_STATE_COPY_SOURCE;
    list->ResourceBarrier(1, &barrier);

    const auto copy = buffer(D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST, size);
    list->CopyBufferRegion(copy.get(), 0, written, 0, size);
    execute_and_wait();

    void *mapped = nullptr;
    check(copy->Map(0, nullptr, &mapped), "Map");
    std::memcpy(data, mapped, size);
    copy->Unmap(0, nullptr);
}

void Gpu::execute_and_wait() {
    const D3D12_COMMAND_QUEUE_DESC description = {};
    const auto queue = CREATE(ID3D12CommandQueue, device->CreateCommandQueue, &description);
    const auto fence = CREATE(ID3D12Fence, device->CreateFence, 0, D3D12_FENCE_FLAG_NONE);

    check(list->Close(), "Close");
    ID3D12CommandList *lists[] = {list.get()};
    queue->ExecuteCommandLists(1, lists);
    check(queue->Signal(fence.get(), 1), "Signal");
#ifdef _WIN32
    const HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    check(fence->SetEventOnCompletion(1, event), "SetEventOnCompletion");
    WaitForSingleObject(event, INFINITE);
    CloseHandle(event);
#else
    const HANDLE event = vkd3d_create_event();
    check(fence->SetEventOnCompletion(1, event), "SetEventOnCompletion");
    vkd3d_wait_event(event, VKD3D_INFINITE);
    vkd3d_destroy_event(event);
#endif
}
