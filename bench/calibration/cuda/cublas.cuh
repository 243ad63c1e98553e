/* cuBLAS as a yardstick. It is loaded on demand, so that apsp builds and starts without it. */
#pragma once

#include <dlfcn.h>

#include "kernels/cuda/gpu.h"

/* Works on device memory and the calling thread's stream, and records failures in `error`. */
class Cublas
{
  public:
    /* Why nothing below may be called, or NULL. */
    const char *unavailable = nullptr;

    explicit Cublas(failure *error_) : error(error_)
    {
        static const char *const names[] = {"libcublas.so.13", "libcublas.so.12", "libcublas.so"};
        for (const char *name : names)
            if ((library = dlopen(name, RTLD_LAZY | RTLD_LOCAL)))
                break;
        if (!library)
            unavailable = "cuBLAS was not found";
        else if (call("cublasCreate_v2", &handle) ||
                 call("cublasSetStream_v2", handle, cudaStreamPerThread))
            unavailable = "cuBLAS would not start";
    }
    Cublas(const Cublas &) = delete;
    ~Cublas()
    {
        if (handle)
            call("cublasDestroy_v2", handle);
    }

    void dot(int count, const float *x, const float *y, float *result) const
    {
        require("cublasSetPointerMode_v2", SCALARS_ON_DEVICE);
        require("cublasSdot_v2", count, x, 1, y, 1, result);
    }

    /* Square, row-major matrices. cuBLAS is column-major, so it sees the transposes, which multiply
     * in the other order. */
    void multiply(int side, const float *left, const float *right, float *product) const
    {
        const float one = 1, zero = 0;
        require("cublasSetPointerMode_v2", SCALARS_ON_HOST);
        require("cublasSgemm_v2", NOT_TRANSPOSED, NOT_TRANSPOSED, side, side, side, &one, right,
                side, left, side, &zero, product, side);
    }

  private:
    /* From cuBLAS's binary interface, whose headers may be absent too. */
    static constexpr int NOT_TRANSPOSED = 0, SCALARS_ON_HOST = 0, SCALARS_ON_DEVICE = 1;
    static constexpr int NO_SUCH_FUNCTION = -1;

    /* The arguments must have exactly the types of the function's parameters. */
    template <typename... Arguments>
    int call(const char *name, Arguments... arguments) const
    {
        const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
        return function ? function(arguments...) : NO_SUCH_FUNCTION;
    }

    template <typename... Arguments>
    void require(const char *name, Arguments... arguments) const
    {
        if (const int status = call(name, handle, arguments...))
            record_failure(error, APSP_ERR_MACHINE, "%s failed with status %d", name, status);
    }

    failure *const error;
    void *library = nullptr; /* never closed: it is slow to load, and two benches use it */
    void *handle = nullptr;
};
