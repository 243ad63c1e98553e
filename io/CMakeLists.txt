target_sources(apsp_library PRIVATE
  other_formats.c
  results/compact_lookup.c results/compact_reader.c results/compact_writer.c results/result_cells.c
  results/journal.c results/pair_spool.c read_at.c results/result_csv.c
  results/result_format.c results/result_pairs.c results/result_reader.c results/result_writer.c
  writers/block_writer.c csv_field.c writers/staged_file.c writers/text_writer.c)
add_subdirectory(readers)
