target_sources(apsp_library PRIVATE result_format.c result_reader.c result_writer.c
               staged_file.c text_writer.c
               block_writer.c csv_field.c result_csv.c result_pairs.c)
add_subdirectory(readers)
