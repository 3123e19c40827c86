/* Writes a root signature that vkd3d serialized to standard output.
 *
 * Usage: vkd3d_serialize VERSION_WORD SEED
 * The seed chooses the signature, which is always valid. */

#define COBJMACROS
#include <stdio.h>
#include <stdlib.h>
#include <vkd3d_windows.h>
#include <vkd3d_d3d12.h>

/* Declared here because vkd3d.h needs Vulkan's headers. */
HRESULT vkd3d_serialize_versioned_root_signature(const D3D12_VERSIONED_ROOT_SIGNATURE_DESC *desc,
                                                 ID3DBlob **blob, ID3DBlob **error_blob);

enum { MOST = 6 };

static unsigned long long state;
/* A space for each binding keeps registers from overlapping. */
static unsigned next_space;

static unsigned below(unsigned limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33) % limit;
}

static unsigned data_flag(void) {
    return (1u << below(4)) & ~1u;
}

static void make_table(D3D12_ROOT_DESCRIPTOR_TABLE1 *table, D3D12_DESCRIPTOR_RANGE1 *ranges) {
    int has_samplers = below(4) == 0;
    table->NumDescriptorRanges = 1 + below(MOST);
    table->pDescriptorRanges = ranges;
    for (unsigned i = 0; i < table->NumDescriptorRanges; i++) {
        int is_unbounded = i + 1 == table->NumDescriptorRanges && below(2);
        ranges[i].RangeType = has_samplers ? D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER : below(3);
        ranges[i].NumDescriptors = is_unbounded ? ~0u : 1 + below(9);
        ranges[i].BaseShaderRegister = below(20);
        ranges[i].RegisterSpace = next_space++;
        ranges[i].Flags = has_samplers ? below(2) : data_flag();
        ranges[i].OffsetInDescriptorsFromTableStart = below(2) ? ~0u : below(100);
    }
}

static void make_parameter(D3D12_ROOT_PARAMETER1 *parameter, D3D12_DESCRIPTOR_RANGE1 *ranges) {
    parameter->ParameterType = below(5);
    parameter->ShaderVisibility = below(6);
    if (parameter->ParameterType == D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE) {
        make_table(&parameter->DescriptorTable, ranges);
    } else if (parameter->ParameterType == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS) {
        parameter->Constants.ShaderRegister = below(20);
        parameter->Constants.RegisterSpace = next_space++;
        parameter->Constants.Num32BitValues = 1 + below(8);
    } else {
        parameter->Descriptor.ShaderRegister = below(20);
        parameter->Descriptor.RegisterSpace = next_space++;
        parameter->Descriptor.Flags = data_flag();
    }
}

static void make_sampler(D3D12_STATIC_SAMPLER_DESC *sampler) {
    static const unsigned filters[] = {0x0, 0x14, 0x15, 0x54, 0x55, 0x95, 0x115, 0x1d5};
    sampler->Filter = filters[below(8)];
    sampler->AddressU = 1 + below(5);
    sampler->AddressV = 1 + below(5);
    sampler->AddressW = 1 + below(5);
    sampler->MipLODBias = below(200) / 7.0f - 16.0f;
    sampler->MaxAnisotropy = below(17);
    sampler->ComparisonFunc = 1 + below(8);
    sampler->BorderColor = below(3);
    sampler->MinLOD = below(10) / 3.0f;
    sampler->MaxLOD = below(2) ? 3.402823466e+38f : 4.0f + below(10) / 3.0f;
    sampler->ShaderRegister = below(16);
    sampler->RegisterSpace = next_space++;
    sampler->ShaderVisibility = below(6);
}

/* The same parameter in the structures of version 1.0, which have no flags. */
static void without_flags(const D3D12_ROOT_PARAMETER1 *from, D3D12_ROOT_PARAMETER *to,
                          D3D12_DESCRIPTOR_RANGE *ranges) {
    to->ParameterType = from->ParameterType;
    to->ShaderVisibility = from->ShaderVisibility;
    if (from->ParameterType == D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE) {
        to->DescriptorTable.NumDescriptorRanges = from->DescriptorTable.NumDescriptorRanges;
        to->DescriptorTable.pDescriptorRanges = ranges;
        for (unsigned i = 0; i < from->DescriptorTable.NumDescriptorRanges; i++) {
            const D3D12_DESCRIPTOR_RANGE1 *it = &from->DescriptorTable.pDescriptorRanges[i];
            ranges[i] = (D3D12_DESCRIPTOR_RANGE){it->RangeType, it->NumDescriptors,
                                                 it->BaseShaderRegister, it->RegisterSpace,
                                                 it->OffsetInDescriptorsFromTableStart};
        }
    } else if (from->ParameterType == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS) {
        to->Constants = from->Constants;
    } else {
        to->Descriptor.ShaderRegister = from->Descriptor.ShaderRegister;
        to->Descriptor.RegisterSpace = from->Descriptor.RegisterSpace;
    }
}

int main(int argc, char **argv) {
    static D3D12_ROOT_PARAMETER1 parameters[MOST];
    static D3D12_DESCRIPTOR_RANGE1 ranges[MOST][MOST];
    static D3D12_ROOT_PARAMETER old_parameters[MOST];
    static D3D12_DESCRIPTOR_RANGE old_ranges[MOST][MOST];
    static D3D12_STATIC_SAMPLER_DESC samplers[MOST];
    if (argc != 3) {
        fputs("usage: vkd3d_serialize VERSION_WORD SEED\n", stderr);
        return 2;
    }
    state = strtoull(argv[2], NULL, 10);

    unsigned count = below(MOST + 1), sampler_count = below(3), flags = below(0x80);
    for (unsigned i = 0; i < count; i++) {
        make_parameter(&parameters[i], ranges[i]);
        without_flags(&parameters[i], &old_parameters[i], old_ranges[i]);
    }
    for (unsigned i = 0; i < sampler_count; i++) {
        make_sampler(&samplers[i]);
    }

    D3D12_VERSIONED_ROOT_SIGNATURE_DESC desc = {.Version = atoi(argv[1])};
    if (desc.Version == D3D_ROOT_SIGNATURE_VERSION_1_0) {
        desc.Desc_1_0 =
            (D3D12_ROOT_SIGNATURE_DESC){count, old_parameters, sampler_count, samplers, flags};
    } else {
        desc.Desc_1_1 =
            (D3D12_ROOT_SIGNATURE_DESC1){count, parameters, sampler_count, samplers, flags};
    }
    ID3DBlob *blob;
    if (vkd3d_serialize_versioned_root_signature(&desc, &blob, NULL) < 0) {
        fputs("vkd3d refused the signature\n", stderr);
        return 1;
    }
    fwrite(ID3D10Blob_GetBufferPointer(blob), 1, ID3D10Blob_GetBufferSize(blob), stdout);
    return 0;
}
