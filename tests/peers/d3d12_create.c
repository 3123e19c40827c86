/* Gives each blob that is named to CreateRootSignature, and prints the names of those refused. */
#include "d3d12.h"

int main(int argc, char **argv)
{
    open_device();
    for (int i = 1; i < argc; i++) {
        size_t size;
        const void *blob = read_file(argv[i], &size);
        ID3D12RootSignature *signature;
        if (FAILED(ID3D12Device_CreateRootSignature(device, 0, blob, size, &IID_ID3D12RootSignature,
                                                    (void **)&signature)))
            puts(argv[i]);
        else
            ID3D12RootSignature_Release(signature);
    }
    return 0;
}
