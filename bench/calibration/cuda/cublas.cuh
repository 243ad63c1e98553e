/* cuBLAS as a yardstick. It is loaded on demand, so that apsp builds and starts without it. */
#pragma once

#include "kernels/cuda/gpu.h"

/* Works on device memory and the calling thread's stream, and records failures in `error`. */
class Cublas
{
  public:
    explicit Cublas(failure *error);
    Cublas(const Cublas &) = delete;
    ~Cublas();

    /* Why nothing below may be called, or NULL. */
    const char *unavailable = nullptr;

    void dot(int count, const float *x, const float *y, float *result) const;

    /* Square, row-major matrices. */
    void multiply(int side, const float *left, const float *right, float *product) const;

  private:
    template <typename... Arguments>
    int call(const char *name, Arguments... arguments) const;
    template <typename... Arguments>
    void require(const char *name, Arguments... arguments) const;

    failure *const error;
    void *const library;
    void *handle = nullptr;
};
