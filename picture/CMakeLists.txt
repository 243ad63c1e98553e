# Apart from apsp_library, so that only the program needs libpng and holds the font.
find_package(PNG 1.6.29 REQUIRED)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
find_file(APSP_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font that the program holds"
          PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)
add_library(apsp_picture STATIC axis.c canvas.c font.c heat_map.c legend.c overview.c palette.c
            ticks.c)
target_include_directories(apsp_picture SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(apsp_picture PUBLIC apsp_library PRIVATE PNG::PNG)
set_source_files_properties(font.c PROPERTIES COMPILE_DEFINITIONS APSP_FONT="${APSP_FONT}"
                            OBJECT_DEPENDS ${APSP_FONT})
