# Apart from apsp_library, so that only the program needs libpng.
find_package(PNG 1.6.29 REQUIRED)
add_library(apsp_picture STATIC axis.c canvas.c font.c glyphs.c heat_map.c legend.c overview.c
            palette.c ticks.c)
target_link_libraries(apsp_picture PUBLIC apsp_library PRIVATE PNG::PNG)
