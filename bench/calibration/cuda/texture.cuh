/* Device memory as the texture units see it. Constructors record their failures in `error`. */
#pragma once

#include "kernels/cuda/runtime.cuh"

/* A read-only view of linear memory. */
template <typename Texel>
struct Texture {
    cudaTextureObject_t object = 0;

    Texture(void *data, size_t bytes, failure *error)
    {
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear.devPtr = data;
        resource.res.linear.desc = cudaCreateChannelDesc<Texel>();
        resource.res.linear.sizeInBytes = bytes;
        cudaTextureDesc sampling = {};
        sampling.readMode = cudaReadModeElementType;
        check(cudaCreateTextureObject(&object, &resource, &sampling, nullptr), "making a texture",
              error);
    }
    Texture(const Texture &) = delete;
    ~Texture()
    {
        if (object)
            cudaDestroyTextureObject(object);
    }
};

/* A writable two-dimensional array in the card's own layout. */
template <typename Texel>
struct Surface {
    cudaSurfaceObject_t object = 0;

    Surface(size_t width, size_t height, failure *error)
        : row_bytes(width * sizeof(Texel)), rows(height)
    {
        const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
        if (check(cudaMallocArray(&array, &format, width, height, cudaArraySurfaceLoadStore),
                  "allocating a surface", error))
            return;
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = array;
        check(cudaCreateSurfaceObject(&object, &resource), "making a surface", error);
    }
    Surface(const Surface &) = delete;
    ~Surface()
    {
        if (object)
            cudaDestroySurfaceObject(object);
        if (array)
            cudaFreeArray(array);
    }

    apsp_status copy_from(const void *device_rows, failure *error) const
    {
        return check(cudaMemcpy2DToArrayAsync(array, 0, 0, device_rows, row_bytes, row_bytes, rows,
                                              cudaMemcpyDeviceToDevice),
                     "filling a surface", error);
    }

    apsp_status copy_to(void *device_rows, failure *error) const
    {
        return check(cudaMemcpy2DFromArrayAsync(device_rows, row_bytes, array, 0, 0, row_bytes,
                                                rows, cudaMemcpyDeviceToDevice),
                     "reading a surface", error);
    }

  private:
    cudaArray_t array = nullptr;
    const size_t row_bytes, rows;
};
