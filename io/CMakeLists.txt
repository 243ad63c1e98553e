target_sources(apsp_library PRIVATE block_writer.c csv_field.c journal.c other_formats.c pair_spool.c
               read_at.c result_csv.c result_format.c result_pairs.c result_reader.c result_writer.c
               staged_file.c text_writer.c)
add_subdirectory(readers)
