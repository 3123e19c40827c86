// The Direct3D 12 that any compute program needs. Nothing here has to do with rootsig.
#pragma once

// Makes GCC call methods that return a struct as Microsoft's compiler does.
#define WIDL_EXPLICIT_AGGREGATE_RETURNS
#ifdef _WIN32
#include <d3d12.h>
#else
#define NOMINMAX
#include <vkd3d_utils.h>
#endif

#include <cstddef>
#include <memory>

// Throws if a call failed.
void check(HRESULT result, const char *call);

struct Release {
    void operator()(IUnknown *object) const { object->Release(); }
};

template <class T> using Owned = std::unique_ptr<T, Release>;

// Calls a function that makes a T, with these arguments and the two that ask for one.
#define CREATE(T, function, ...)                                       \
    [&] {                                                              \
        void *object = nullptr;                                        \
        check(function(__VA_ARGS__, __uuidof(T), &object), #function); \
        return Owned<T>(static_cast<T *>(object));                     \
    }()

// A device, with one command list that is open until `finish`.
struct Gpu {
    Gpu();

    Owned<ID3D12PipelineState> pipeline(ID3D12RootSignature *signature, const char *shader_path);
    Owned<ID3D12DescriptorHeap> heap(UINT descriptors);
    D3D12_CPU_DESCRIPTOR_HANDLE descriptor(ID3D12DescriptorHeap *heap, UINT offset);
    Owned<ID3D12Resource> readable_buffer(const void *data, std::size_t size);
    Owned<ID3D12Resource> writable_buffer(std::size_t size);

    // Runs the list, and copies out what it left in a writable buffer.
    void finish(ID3D12Resource *written, void *data, std::size_t size);

    Owned<ID3D12Device> device;
    Owned<ID3D12CommandAllocator> allocator;
    Owned<ID3D12GraphicsCommandList> list;

private:
    Owned<ID3D12Resource> buffer(D3D12_HEAP_TYPE type, D3D12_RESOURCE_STATES state, std::size_t size);
    void execute_and_wait();
};
