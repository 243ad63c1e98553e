# Writes `copyright` in the build folder, to say what this build holds.
set(igraph_terms "It was built without igraph, and holds none of its code.")
if(APSP_IGRAPH)
  set(igraph_terms [[
Its programs and libraries are linked with igraph, which is

    Copyright (C) The igraph development team

and licensed under the GNU General Public License, version 2 or (at your option)
any later version. These binaries, and programs linked with the library,
therefore fall under that licence when they are distributed.

On Debian systems its text is in /usr/share/common-licenses/GPL-2.]])
endif()

set(cuda_terms "It was built without CUDA, and holds none of NVIDIA's code.")
if(APSP_HAVE_CUDA)
  set(cuda_terms [[
It contains NVIDIA's CUDA runtime, which is under the terms of the CUDA
Toolkit's licence.]])
endif()

if(APSP_IGRAPH AND APSP_HAVE_CUDA)
  set(both_terms [[
 Those forbid any use that would put the runtime under an
open-source licence, so binaries that hold both it and igraph may not be
distributable. To pass apsp on, build it with -DAPSP_IGRAPH=OFF or with
-DAPSP_CUDA=OFF.]])
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/copyright.in copyright @ONLY)
