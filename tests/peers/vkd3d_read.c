/* Prints what vkd3d's deserializer reads from each blob that is named, on a line of its own. */
#include <stdio.h>
#include <string.h>
#include <vkd3d_shader.h>

static unsigned int bits(float value)
{
    unsigned int word;
    memcpy(&word, &value, sizeof(word));
    return word;
}

static void print_parameter(const struct vkd3d_shader_root_parameter1 *p, int is_converted)
{
    if (p->parameter_type == VKD3D_SHADER_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE) {
        for (unsigned int i = 0; i < p->u.descriptor_table.descriptor_range_count; i++) {
            const struct vkd3d_shader_descriptor_range1 *r = &p->u.descriptor_table.descriptor_ranges[i];
            /* Converting from 1.0, vkd3d marks even a sampler range's data as volatile. */
            unsigned int flags = r->flags;
            if (is_converted && r->range_type == VKD3D_SHADER_DESCRIPTOR_TYPE_SAMPLER)
                flags &= ~VKD3D_SHADER_DESCRIPTOR_RANGE_FLAG_DATA_VOLATILE;
            printf("range[%u, %u, %u, %u, %u, %u]", r->range_type, r->base_shader_register,
                   r->register_space, r->descriptor_count, r->descriptor_table_offset, flags);
        }
        printf("table[%u]", p->shader_visibility);
    } else if (p->parameter_type == VKD3D_SHADER_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS) {
        printf("constants[%u, %u, %u, %u]", p->u.constants.shader_register,
               p->u.constants.register_space, p->u.constants.value_count, p->shader_visibility);
    } else {
        printf("descriptor[%u, %u, %u, %u, %u]", p->parameter_type, p->u.descriptor.shader_register,
               p->u.descriptor.register_space, p->u.descriptor.flags, p->shader_visibility);
    }
}

static void print_sampler(const struct vkd3d_shader_static_sampler_desc *s)
{
    printf("sampler[%u, %u, %u, %u, %u, %u, %u, %u, %u, %u, %u, %u, %u]", s->shader_register,
           s->register_space, s->shader_visibility, s->filter, s->address_u, s->address_v,
           s->address_w, bits(s->mip_lod_bias), s->max_anisotropy, s->comparison_func,
           s->border_colour, bits(s->min_lod), bits(s->max_lod));
}

int main(int count, char **paths)
{
    static char bytes[1 << 16];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file)
            return 2;
        struct vkd3d_shader_code blob = {bytes, fread(bytes, 1, sizeof(bytes), file)};
        fclose(file);

        struct vkd3d_shader_versioned_root_signature_desc read, converted;
        if (vkd3d_shader_parse_root_signature(&blob, &read, NULL) < 0)
            return 1;
        if (read.version == VKD3D_SHADER_ROOT_SIGNATURE_VERSION_1_1)
            converted = read;
        else if (vkd3d_shader_convert_root_signature(&converted, VKD3D_SHADER_ROOT_SIGNATURE_VERSION_1_1, &read) < 0)
            return 1;

        const struct vkd3d_shader_root_signature_desc1 *desc = &converted.u.v_1_1;
        printf("flags[%u]", desc->flags);
        for (unsigned int j = 0; j < desc->parameter_count; j++)
            print_parameter(&desc->parameters[j], read.version != converted.version);
        for (unsigned int j = 0; j < desc->static_sampler_count; j++)
            print_sampler(&desc->static_samplers[j]);
        puts("");
    }
    return 0;
}
