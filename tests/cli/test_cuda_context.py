"""A call of the library leaves the caller's CUDA context, and so its device, as it found it."""

import ctypes as c
import unittest

from harness import BUILD, ProgramTest, has_gpu


@unittest.skipUnless(has_gpu(), "no GPU")
class Context(ProgramTest):
    def solve_on_the_gpu(self):
        library = c.CDLL(str(BUILD / "libapsp.so"))
        options, graph = c.c_void_p(), c.c_void_p()
        path = bytes(self.folder / self.generate("road", 300))
        statuses = [
            library.apsp_options_create(c.byref(options), None),
            library.apsp_options_set(options, b"device", b"cuda", None),
            library.apsp_graph_read(path, options, c.byref(graph), None),
            library.apsp_solve_to_file(graph, options, 0, bytes(self.folder / "d.bin"), None),
        ]
        self.assertEqual(statuses, [0] * 4)
        library.apsp_graph_free(graph)
        library.apsp_options_free(options)

    def test_none_and_then_the_callers_own(self):
        driver = c.CDLL("libcuda.so.1")
        own, current = c.c_void_p(), c.c_void_p()
        self.assertEqual(driver.cuInit(0), 0)
        for _ in range(2):
            self.solve_on_the_gpu()
            self.assertEqual(driver.cuCtxGetCurrent(c.byref(current)), 0)
            self.assertEqual(current.value, own.value)
            self.assertEqual(driver.cuCtxCreate_v2(c.byref(own), 0, 0), 0)


if __name__ == "__main__":
    unittest.main(verbosity=2)
