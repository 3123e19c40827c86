/* A Direct3D 12 device from vkd3d, for the programs beside this file. */
#define COBJMACROS
#define INITGUID
#define WIDL_C_INLINE_WRAPPERS
#include <vkd3d_utils.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Status 1 is a program's verdict, so a call that should have worked ends it with 2. */
#define MUST(call)                                                     \
    do {                                                               \
        HRESULT result = (call);                                       \
        if (FAILED(result)) {                                          \
            fprintf(stderr, "%s: %#x\n", #call, (unsigned int)result); \
            exit(2);                                                   \
        }                                                              \
    } while (0)

static ID3D12Device *device;

static void open_device(void)
{
    MUST(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device));
}

/* The bytes are good until the next call. */
static const void *read_file(const char *path, size_t *size)
{
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(2);
    }
    *size = fread(bytes, 1, sizeof(bytes), file);
    fclose(file);
    return bytes;
}
