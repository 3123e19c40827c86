/* Runs fixtures/direct3d/add.hlsl, bound by the blob, indices and offsets in "rs.h", which is from
 * `rootsig compile --emit c --prefix RS`. The signature has t0 and u0 in one table, and b0 in that
 * table or in the root. Exits with 1 if a sum is wrong. */
#include "d3d12.h"
#include "rs.h"

enum { ELEMENTS = 4, FLOATS = 4 * ELEMENTS, BUFFER_BYTES = 256, HEAP_SLOTS = 32 };

static const float input[FLOATS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static const float bias[4] = {100, 200, 300, 400};
static const float decoy[FLOATS] = {0};

static ID3D12Resource *new_buffer(D3D12_HEAP_TYPE type, D3D12_RESOURCE_STATES state)
{
    D3D12_HEAP_PROPERTIES heap = {.Type = type};
    D3D12_RESOURCE_DESC desc = {
        .Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
        .Width = BUFFER_BYTES,
        .Height = 1,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .SampleDesc = {.Count = 1},
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
        .Flags = type == D3D12_HEAP_TYPE_DEFAULT ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS : 0,
    };
    ID3D12Resource *buffer;
    MUST(ID3D12Device_CreateCommittedResource(device, &heap, 0, &desc, state, NULL,
                                              &IID_ID3D12Resource, (void **)&buffer));
    return buffer;
}

static ID3D12Resource *upload(const void *data, size_t size)
{
    ID3D12Resource *buffer = new_buffer(D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ);
    void *mapped;
    MUST(ID3D12Resource_Map(buffer, 0, NULL, &mapped));
    memcpy(mapped, data, size);
    ID3D12Resource_Unmap(buffer, 0, NULL);
    return buffer;
}

static D3D12_CPU_DESCRIPTOR_HANDLE slot(ID3D12DescriptorHeap *heap, unsigned int offset)
{
    D3D12_CPU_DESCRIPTOR_HANDLE handle = ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heap);
    handle.ptr += offset * ID3D12Device_GetDescriptorHandleIncrementSize(
                               device, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    return handle;
}

/* The table is the whole heap. Every slot but the right ones has the decoy. */
static ID3D12DescriptorHeap *fill_table(ID3D12Resource *target)
{
    ID3D12DescriptorHeap *heap;
    D3D12_DESCRIPTOR_HEAP_DESC desc = {
        .Type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
        .NumDescriptors = HEAP_SLOTS,
        .Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE,
    };
    MUST(ID3D12Device_CreateDescriptorHeap(device, &desc, &IID_ID3D12DescriptorHeap, (void **)&heap));

    D3D12_SHADER_RESOURCE_VIEW_DESC srv = {
        .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
        .ViewDimension = D3D12_SRV_DIMENSION_BUFFER,
        .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
        .Buffer = {.NumElements = ELEMENTS},
    };
    ID3D12Resource *zeros = upload(decoy, sizeof(decoy));
    for (unsigned int offset = 0; offset < HEAP_SLOTS; offset++)
        ID3D12Device_CreateShaderResourceView(device, zeros, &srv, slot(heap, offset));
    ID3D12Device_CreateShaderResourceView(device, upload(input, sizeof(input)), &srv,
                                          slot(heap, RS_T0_OFFSET));

    D3D12_UNORDERED_ACCESS_VIEW_DESC uav = {
        .Format = srv.Format,
        .ViewDimension = D3D12_UAV_DIMENSION_BUFFER,
        .Buffer = {.NumElements = ELEMENTS},
    };
    ID3D12Device_CreateUnorderedAccessView(device, target, NULL, &uav, slot(heap, RS_U0_OFFSET));
#ifdef RS_B0_OFFSET
    D3D12_CONSTANT_BUFFER_VIEW_DESC cbv = {
        .BufferLocation = ID3D12Resource_GetGPUVirtualAddress(upload(bias, sizeof(bias))),
        .SizeInBytes = BUFFER_BYTES,
    };
    ID3D12Device_CreateConstantBufferView(device, &cbv, slot(heap, RS_B0_OFFSET));
#endif
    return heap;
}

/* A list that is open, with the shader and the signature set. */
static ID3D12GraphicsCommandList *begin(const char *shader)
{
    D3D12_COMPUTE_PIPELINE_STATE_DESC pipeline = {0};
    size_t size;
    pipeline.CS.pShaderBytecode = read_file(shader, &size);
    pipeline.CS.BytecodeLength = size;
    MUST(ID3D12Device_CreateRootSignature(device, 0, RS_BLOB, RS_BLOB_SIZE, &IID_ID3D12RootSignature,
                                          (void **)&pipeline.pRootSignature));
    ID3D12PipelineState *state;
    MUST(ID3D12Device_CreateComputePipelineState(device, &pipeline, &IID_ID3D12PipelineState,
                                                 (void **)&state));
    ID3D12CommandAllocator *allocator;
    MUST(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT,
                                             &IID_ID3D12CommandAllocator, (void **)&allocator));
    ID3D12GraphicsCommandList *list;
    MUST(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator, state,
                                        &IID_ID3D12GraphicsCommandList, (void **)&list));
    ID3D12GraphicsCommandList_SetComputeRootSignature(list, pipeline.pRootSignature);
    return list;
}

static void bind(ID3D12GraphicsCommandList *list, ID3D12DescriptorHeap *heap)
{
    ID3D12GraphicsCommandList_SetDescriptorHeaps(list, 1, &heap);
    ID3D12GraphicsCommandList_SetComputeRootDescriptorTable(
        list, RS_TABLE_T0_INDEX, ID3D12DescriptorHeap_GetGPUDescriptorHandleForHeapStart(heap));
#if defined RS_B0_INDEX && defined RS_B0_COUNT
    ID3D12GraphicsCommandList_SetComputeRoot32BitConstants(list, RS_B0_INDEX, RS_B0_COUNT, bias, 0);
#elif defined RS_B0_INDEX
    ID3D12GraphicsCommandList_SetComputeRootConstantBufferView(
        list, RS_B0_INDEX, ID3D12Resource_GetGPUVirtualAddress(upload(bias, sizeof(bias))));
#endif
}

static ID3D12Resource *read_back(ID3D12GraphicsCommandList *list, ID3D12Resource *target)
{
    ID3D12Resource *copy = new_buffer(D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST);
    D3D12_RESOURCE_BARRIER barrier = {
        .Transition = {
            .pResource = target,
            .Subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
            .StateBefore = D3D12_RESOURCE_STATE_UNORDERED_ACCESS,
            .StateAfter = D3D12_RESOURCE_STATE_COPY_SOURCE,
        },
    };
    ID3D12GraphicsCommandList_ResourceBarrier(list, 1, &barrier);
    ID3D12GraphicsCommandList_CopyBufferRegion(list, copy, 0, target, 0, BUFFER_BYTES);
    return copy;
}

static void execute_and_wait(ID3D12GraphicsCommandList *list)
{
    D3D12_COMMAND_QUEUE_DESC desc = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    ID3D12CommandQueue *queue;
    ID3D12Fence *fence;
    MUST(ID3D12Device_CreateCommandQueue(device, &desc, &IID_ID3D12CommandQueue, (void **)&queue));
    MUST(ID3D12Device_CreateFence(device, 0, 0, &IID_ID3D12Fence, (void **)&fence));
    MUST(ID3D12GraphicsCommandList_Close(list));
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&list);
    MUST(ID3D12CommandQueue_Signal(queue, fence, 1));
    HANDLE event = vkd3d_create_event();
    MUST(ID3D12Fence_SetEventOnCompletion(fence, 1, event));
    vkd3d_wait_event(event, VKD3D_INFINITE);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    open_device();
    ID3D12Resource *target = new_buffer(D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
    ID3D12GraphicsCommandList *list = begin(argv[1]);
    bind(list, fill_table(target));
    ID3D12GraphicsCommandList_Dispatch(list, ELEMENTS, 1, 1);
    ID3D12Resource *sums = read_back(list, target);
    execute_and_wait(list);

    float *sum;
    int right = 0;
    MUST(ID3D12Resource_Map(sums, 0, NULL, (void **)&sum));
    for (int i = 0; i < FLOATS; i++)
        right += sum[i] == input[i] + bias[i % 4];
    printf("%d of %d sums are right\n", right, FLOATS);
    return right != FLOATS;
}
