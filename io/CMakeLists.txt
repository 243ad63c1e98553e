target_sources(apsp_library PRIVATE result_format.c result_reader.c result_writer.c
               staged_file.c text_writer.c)
add_subdirectory(readers)
