target_sources(apsp_library PRIVATE twin_labels.c)
target_sources(apsp_library PRIVATE columns.c costs.c decimal_marks.c doubts.c header.c lookalikes.c
               names.c plain_rows.c reader.c rows.c sample.c vertices.c weight_choice.c)
